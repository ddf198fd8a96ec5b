"""From a reviewed model to a number that can be trusted."""

import assetmatch.workspace  # noqa: F401 (it turns telemetry off)
from assetmatch.semantic.access import Principal, local_user
from assetmatch.semantic.published import PublishedMetric, metrics_for

__all__ = ["Principal", "PublishedMetric", "local_user", "metrics_for"]
