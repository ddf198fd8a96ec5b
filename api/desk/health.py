"""How a desk is doing. It never waits for the matching queue."""

from dataclasses import dataclass
from importlib.metadata import version
from typing import Literal

from assetmatch.api import replica
from assetmatch.api.desk import conversations, tasks
from assetmatch.api.desk.polled_readiness import polled_blockers
from assetmatch.api.desk.service import Desk
from assetmatch.api.problems import relative
from assetmatch.api.users import User
from assetmatch.matcher.judges.record import State
from assetmatch.matcher.results import JudgeNote
from assetmatch.semantic.access import visibility_of
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import CANDIDATES, CATALOG, RUN

_VERSION = version("assetmatch")
# A workspace need have no model, and the next search rebuilds its index.
_NO_FAULTS = ("nothing_published", "stale_index")
_OF_THE_WAREHOUSE = ("warehouse_unreachable", "warehouse_empty", "table_missing")


@dataclass(frozen=True)
class Health:
    status: Literal["ok", "loading", "degraded"]
    degraded: tuple[str, ...]
    version: str
    catalog: str | None
    tables: int
    gate: State | None
    judge: JudgeNote | None
    waiting: int
    raw_sql: bool
    max_upload_bytes: int
    warehouses: tuple[str, ...]
    """Those of `degraded` that say that a warehouse cannot be reached, lacks tables or is empty."""


def health(desk: Desk, user: User) -> Health:
    """Of models, only those that the user may see are looked at.

    Of runs, only their own last one is, since its notes can quote them.
    """
    workspace, warm = desk.workspace, desk.warm
    loaded, problems, catalog = warm.loaded, dict(warm.problems), None
    try:
        catalog = workspace.shelf(CATALOG).peek()
    except BadInput as error:
        problems["index"] = error.message
    stale = bool(catalog) and not warm.is_fresh()
    if stale and not (warm.loading or desk.matching.waiting):
        desk.warm_up()
    degraded = [*problems.values(), *(loaded.opened.degraded if loaded else ()), *replica.problems(workspace)]
    summary = catalog.manifest.summary if catalog else {}
    degraded += [f"The catalog lacks {one['where']}: {one['why']}" for one in summary.get("skipped", ())]
    if loaded and loaded.standing.state == "unreviewed":
        degraded.append("The judge has no calibration that passes, so answers are not reviewed.")
    for last in conversations.history(workspace, user, 1):
        shelf = workspace.shelf(RUN if last.judged else CANDIDATES)
        if last.run and (shelf.folder / last.run).is_dir():
            degraded += shelf.peek(last.run).manifest.degraded
    blockers = [one for one in polled_blockers(workspace, user.principal) if one.rule not in _NO_FAULTS]
    degraded += [one.message for one in blockers]
    degraded += map(str, visibility_of(workspace, user.principal).own_faults())
    return Health(
        "degraded" if degraded else "loading" if stale else "ok",
        tuple(dict.fromkeys(relative(workspace, one) for one in degraded)),
        _VERSION,
        catalog.id if catalog else None,
        summary.get("tables", 0),
        loaded.standing.state if loaded else None,
        loaded.standing.note if loaded else None,
        desk.matching.waiting + desk.queries.waiting + len(tasks.waiting(workspace)),
        workspace.config.semantic.raw_sql,
        workspace.config.server.max_upload_bytes,
        tuple(relative(workspace, one.message) for one in blockers if one.rule in _OF_THE_WAREHOUSE),
    )
