"""Finding what a workspace has stored, by what a user would type."""

import re
from dataclasses import replace

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.stored import read_tables
from assetmatch.intake.model import Requirement
from assetmatch.intake.stored import read_requirements
from assetmatch.matcher.index.labels import name_key, names_of
from assetmatch.matcher.judges.record import CALIBRATION_FILE, Calibration
from assetmatch.matcher.results import Run
from assetmatch.matcher.runs import read_run
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import (
    CALIBRATION,
    CANDIDATES,
    CATALOG,
    DRAFT,
    KINDS,
    RELEASE,
    RUN,
    Workspace,
)
from assetmatch.workspace.store import Manifest

_KINDS = {kind.name: kind for kind in KINDS}
_ARTIFACT = re.compile(rf"(?P<kind>{'|'.join(_KINDS)})?[ /:-]?(?P<id>\d+)?")


def find(
    workspace: Workspace, what: str, requirement: str | None = None
) -> Run | Table | Calibration | list[Requirement] | Manifest:
    """`what` is a table's name, a run's id, or a kind of artifact with or without an id."""
    if not (match := _ARTIFACT.fullmatch(what)):
        return find_table(workspace, what.removeprefix("table "))
    kind = _KINDS[match["kind"] or RUN.name]
    artifact = workspace.shelf(kind).open(match["id"])
    if kind in (RUN, CANDIDATES, RELEASE):
        run = read_run(artifact)
        results = tuple(result for result in run.results if requirement in (None, result.id))
        if not results:
            ids = [result.id for result in run.results[:50]]
            raise BadInput(
                "which_requirement", f"{kind.name} {artifact.id} has no requirement '{requirement}'.", ids
            )
        return replace(run, results=results, demand=() if requirement else run.demand)
    if kind == CALIBRATION:
        return artifact.read(CALIBRATION_FILE, Calibration)
    return read_requirements(artifact) if kind == DRAFT else artifact.manifest


def find_table(workspace: Workspace, name: str) -> Table:
    tables = read_tables(workspace.shelf(CATALOG).open())
    found = [t for t in tables if t.id == name] or [t for t in tables if name_key(name) in names_of(t)]
    if len(found) == 1:
        return found[0]
    ids = [table.id for table in found]
    problem = (
        f"could be {' or '.join(ids[:4])}. Give the id"
        if ids
        else "is no table or artifact. Try `assetmatch search`"
    )
    raise BadInput("unknown_table", f"'{name}' {problem}.", ids)
