import assetmatch.workspace  # noqa: F401 (it turns telemetry off)
