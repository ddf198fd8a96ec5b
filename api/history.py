"""Ingesting the team's past requests."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from assetmatch.calibrate.gold import read_gold
from assetmatch.calibrate.names import TableNames
from assetmatch.catalogs.protocol import Skipped
from assetmatch.catalogs.stored import read_tables
from assetmatch.matcher.index.past import PAST_REQUESTS, PastRequest
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import CATALOG, HISTORY, Workspace
from assetmatch.workspace.store import digest, write_lines


@dataclass(frozen=True)
class IngestedHistory:
    version: str
    requests: int
    joins: int
    skipped: tuple[Skipped, ...]


def ingest_history(workspace: Workspace, sources: Sequence[Path], *, add: bool = False) -> IngestedHistory:
    names = TableNames(read_tables(workspace.shelf(CATALOG).open()))
    gold, shelf = read_gold(sources, names, workspace.config.inputs), workspace.shelf(HISTORY)
    new = [
        PastRequest(q.id, q.text, q.tables, q.fields, q.joins)
        for q in gold.questions
        if q.tables and not q.gap
    ]
    if not new:
        cause = (
            ": ".join(gold.problems[0])
            if gold.problems
            else f"{sources[0]} holds no request with its tables or SQL."
        )
        raise BadInput("bad_history", f"No past request could be used. {cause}")
    # Two `--add`s at once must not each build on the history that the other replaces.
    with FileLock(workspace.state / "history.lock"):
        before = shelf.open().read_lines(PAST_REQUESTS, PastRequest) if add and shelf.ids() else []
        past = list(dict.fromkeys([*before, *new]))
        inputs = {"content": digest(past)}
        artifact = shelf.reuse(inputs) or shelf.add(
            lambda folder: write_lines(folder / PAST_REQUESTS, past), inputs, summary={"requests": len(past)}
        )
    joins = len({frozenset(pair) for entry in past for pair in entry.joins})
    return IngestedHistory(
        artifact.id, len(past), joins, tuple(Skipped(*problem) for problem in gold.problems)
    )
