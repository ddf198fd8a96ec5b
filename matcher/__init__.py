"""From a requirement to a judged plan."""

import assetmatch.workspace  # noqa: F401 (it turns telemetry off)
