"""The command line: each command reads its options, calls the API and renders the answer."""

import assetmatch.workspace  # noqa: F401 (it turns telemetry off)
