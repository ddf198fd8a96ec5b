"""Freezing a run as a release."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from assetmatch.api import replica
from assetmatch.api.reports import write_reports
from assetmatch.catalogs.stored import TablesById
from assetmatch.matcher.gate import RED, YELLOW, Submission, findings
from assetmatch.matcher.runs import read_run
from assetmatch.workspace.errors import Refused
from assetmatch.workspace.folder import CATALOG, RELEASE, RUN, Workspace


@dataclass(frozen=True)
class Published:
    release: str
    run: str
    path: str
    checksum: str
    approved_by: str
    yellow: tuple[str, ...]


def publish(workspace: Workspace, run: str | None = None, approved_by: str = "") -> Published:
    """Raises `Refused`, with every red, unless the gate is green."""
    artifact, approved_by = workspace.shelf(RUN).open(run), approved_by.strip()
    tables = TablesById(workspace.shelf(CATALOG).open())
    submission = Submission(read_run(artifact), tables, approved_by)
    if reds := findings(RED, submission):
        lines = [f"Run {artifact.id} cannot be published:", *(f"- {message}" for _, message in reds)]
        raise Refused(reds[0][0], "\n".join(lines))
    yellow = tuple(message for _, message in findings(YELLOW, submission))

    def write(folder: Path) -> None:
        for name in artifact.manifest.files:
            shutil.copyfile(artifact.path / name, folder / name)
        write_reports(workspace, submission.run, folder)

    shelf, inputs = workspace.shelf(RELEASE), {"run": artifact.manifest.checksum, "approved_by": approved_by}
    facts = {
        "run": artifact.id,
        "run_created": artifact.manifest.created,
        "approved_by": approved_by,
        "yellow": yellow,
    }
    release = shelf.reuse(inputs) or shelf.add(write, inputs, summary=artifact.manifest.summary | facts)
    yellow += tuple(f"The release stands. {problem}" for problem in replica.problems(workspace))
    return Published(
        release.id, artifact.id, str(release.path), release.manifest.checksum, approved_by, yellow
    )
