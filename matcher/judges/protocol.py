"""What a judge is given and what it returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from assetmatch.catalogs.model import Table
from assetmatch.intake.model import Requirement
from assetmatch.matcher.results import Candidate, Label


@dataclass(frozen=True, slots=True)
class Verdict:
    label: Label
    reason: str
    confidence: float = 1.0


@dataclass(frozen=True, slots=True)
class Review:
    verdicts: tuple[Verdict, ...]
    """One for each candidate, in their order."""
    literal: str
    """What the judge said, word for word, for the audit trail."""
    terms: tuple[str, ...] = ()
    """Search terms that it suggests. This is the only advice that a judge can give."""


class Judge(Protocol):
    """Built with the workspace's `Config`, and the `Thresholds` for a judge that reads the scorer's
    chances.
    """

    fingerprint: str
    """Changes with anything that could change its verdicts: model, weights, prompt and rules."""
    depth: int
    """How many of the best candidates it is shown."""

    def review(self, requirement: Requirement, candidates: Sequence[tuple[Candidate, Table]]) -> Review:
        """Raises `Unavailable` when it cannot give a verdict for every candidate."""
