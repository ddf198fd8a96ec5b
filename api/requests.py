"""The draft that a call to `run` or `match` is about."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from assetmatch.api import drafts
from assetmatch.intake.model import Filter, Requirement
from assetmatch.intake.stored import read_requirements
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import CATALOG, DRAFT, Workspace


def check_request(
    workspace: Workspace,
    inputs: Sequence[Path],
    texts: Sequence[str],
    draft: str | None,
    has_catalog: bool = False,
) -> None:
    """Before anything is written."""
    if not (has_catalog or workspace.shelf(CATALOG).ids()):
        raise BadInput(
            "no_catalog",
            "This workspace has no catalog. Add --catalog FILE to "
            "`run`, or run `assetmatch ingest FILE` first. "
            "To try the example, run `assetmatch init --example retail` in an empty folder.",
        )
    if bool(inputs or texts) == bool(draft):
        problem = (
            "Give INPUT or --from, not both."
            if draft
            else "Give a requirement: a file, a folder, - or --text."
        )
        raise BadInput("no_input", problem)
    for path in inputs:
        if len(inputs) == 1 and str(path) != "-" and not path.exists():
            raise BadInput("unreadable_file", f"{path}: No such file or directory. Check the path.")


def draft_for(
    workspace: Workspace,
    inputs: Sequence[Path],
    texts: Sequence[str],
    draft: str | None,
    filters: Sequence[Filter] = (),
) -> drafts.Parsed:
    """Of the inputs, or else a stored one.

    `filters` take the place of what a requirement says of their facet.
    """
    if inputs or texts:
        parsed = drafts.parse(workspace, inputs, texts)
    else:
        artifact = workspace.shelf(DRAFT).open(draft)
        parsed = drafts.Parsed(artifact, read_requirements(artifact), [], [])

    def filtered(requirement: Requirement) -> Requirement:
        kept = (
            old
            for old in requirement.filters
            if old.exclude or all(old.facet != new.facet for new in filters)
        )
        return replace(requirement, filters=(*kept, *filters))

    return drafts.correct(workspace, parsed, [*map(filtered, parsed.requirements)]) if filters else parsed
