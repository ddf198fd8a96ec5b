"""Looking through the catalog."""

from collections.abc import Sequence
from dataclasses import dataclass

from assetmatch.api.desk.service import Desk
from assetmatch.api.ready import Ready
from assetmatch.api.search import search_catalog
from assetmatch.catalogs.model import Table
from assetmatch.intake.model import Filter
from assetmatch.matcher.lookup import Found
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace


@dataclass(frozen=True)
class Page:
    tables: list[Found]
    more: bool


async def find_tables(
    desk: Desk, query: str, filters: Sequence[Filter], limit: int, offset: int, delisted: bool
) -> Page:
    """With no query, in the catalog's order. The replica is searched off the matching thread."""
    end = offset + limit

    def searched(workspace: Workspace, ready: Ready | None = None) -> Page:
        index = (lambda: ready.opened) if ready else None
        found = search_catalog(workspace, query, filters, end + 1, delisted, index=index).tables
        return Page(found[offset:end], len(found) > end)

    def listed(_: Workspace, ready: Ready) -> Page:
        ready.check(filters)
        rows = ready.opened.index.allowed(filters, delisted).nonzero()[0]
        tables = map(ready.opened.index.table, rows[offset:end].tolist())
        found = [Found(t.id, t.label, 0, False, (), t.layer, t.period, t.domain) for t in tables]
        return Page(found, len(rows) > end)

    if not query.strip():
        return await desk.with_index(listed)
    return await (desk.with_warehouse if desk.workspace.config.scale.replica_url_env else desk.with_index)(
        searched
    )


def get_table(ready: Ready, id: str) -> Table:
    if id not in ready.opened.index.rows:
        raise BadInput("unknown_table", f"The catalog has no table '{id}'.")
    return ready.opened.index.table_by_id(id)
