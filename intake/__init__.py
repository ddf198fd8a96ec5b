"""From documents and screenshots to requirements."""

import assetmatch.workspace  # noqa: F401 (it turns telemetry off)
