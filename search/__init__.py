"""Encoders, the reranker, and lexical and vector indexes."""

import assetmatch.workspace  # noqa: F401 (it turns telemetry off)
