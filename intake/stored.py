"""The draft artifact."""

from collections.abc import Sequence
from pathlib import Path

from assetmatch.intake.model import Requirement, Skipped
from assetmatch.workspace.store import Artifact, write_lines

REQUIREMENTS = "requirements.jsonl"
SKIPPED = "skipped.jsonl"


def write_draft(folder: Path, requirements: Sequence[Requirement], skipped: Sequence[Skipped]) -> None:
    write_lines(folder / REQUIREMENTS, requirements)
    write_lines(folder / SKIPPED, skipped)


def read_requirements(draft: Artifact) -> list[Requirement]:
    return draft.read_lines(REQUIREMENTS, Requirement)


def read_skipped(draft: Artifact) -> list[Skipped]:
    return draft.read_lines(SKIPPED, Skipped)
