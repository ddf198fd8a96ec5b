"""Who approved which definition, and when. One file a model, only ever added to."""

from collections.abc import Iterable
from pathlib import Path

import msgspec
from filelock import FileLock

from assetmatch.semantic.ontology.loading import MODELS
from assetmatch.semantic.ontology.parts import Parts
from assetmatch.semantic.release import Approval
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import replacing
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.store import write_lines
from assetmatch.workspace.untracked import make_untracked


class Recorded(Approval, frozen=True, omit_defaults=True):
    parts: Parts = msgspec.field(default_factory=dict)
    """What was approved, to show the next reviewer what has changed."""

    @property
    def approval(self) -> Approval:
        return Approval(self.definition, self.digest, self.by, self.at)


def read_approvals(workspace: Workspace, model: str) -> list[Recorded]:
    """Oldest first."""
    path = _path(workspace, model)
    approvals = []
    for number, line in enumerate(path.read_bytes().splitlines() if path.exists() else [], start=1):
        try:
            approvals += [msgspec.json.decode(line, type=Recorded)] if line.strip() else []
        except msgspec.DecodeError as error:
            message = f"{path}, line {number}: {error}. Restore the line, or remove it and approve again."
            raise BadInput("bad_approval", message) from None
    return approvals


def add_approvals(workspace: Workspace, model: str, approvals: Iterable[Recorded]) -> None:
    make_untracked(workspace.state)
    with FileLock(workspace.state / "approvals.lock"), replacing(_path(workspace, model)) as aside:
        write_lines(aside, [*read_approvals(workspace, model), *approvals])


def _path(workspace: Workspace, model: str) -> Path:
    return workspace.root / MODELS / "approvals" / f"{model}.jsonl"
