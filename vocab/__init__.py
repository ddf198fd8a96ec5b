"""Normalising and segmenting text, and the vocabularies."""

import assetmatch.workspace  # noqa: F401 (it turns telemetry off)
