"""Gold sets, Cohen's kappa, fitting and evaluation."""

import assetmatch.workspace  # noqa: F401 (it turns telemetry off)
