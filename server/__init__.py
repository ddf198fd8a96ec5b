"""REST, MCP and the web page, over the same calls as the command line."""

import assetmatch.workspace  # noqa: F401 (it turns telemetry off)
