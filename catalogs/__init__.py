"""The table model, catalog readers, diffs and the example catalogs."""

import assetmatch.workspace  # noqa: F401 (it turns telemetry off)
