"""The cut-offs that turn chances into decisions."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

WEIGHTS = Path(__file__).parent / "weights"
THRESHOLDS_FILE = "thresholds.json"


@dataclass(frozen=True, slots=True)
class Thresholds:
    relevant: float
    partial: float
    """The chances from which the judge gives each of those verdicts."""
    field: float
    """From which a field is in the plan for a sentence."""
    lacks_subject: float
    """From which a requirement is unsupported."""
    lacks_any: float
    """From which a sentence is only partly served."""
    rerank_weight: float
    """How far a logit of the cross-encoder moves the log-odds of a plan."""


@cache
def shipped_thresholds() -> Thresholds:
    return msgspec.json.decode((WEIGHTS / THRESHOLDS_FILE).read_bytes(), type=Thresholds)
