"""The draft artifact."""

from assetmatch.intake.model import Requirement
from assetmatch.workspace.store import Artifact

REQUIREMENTS = "requirements.jsonl"


def read_requirements(draft: Artifact) -> list[Requirement]:
    return draft.read_lines(REQUIREMENTS, Requirement)
