"""Looking through the catalog that the warm index holds."""

from collections.abc import Sequence
from dataclasses import dataclass

from assetmatch.api.ready import Ready
from assetmatch.api.search import search
from assetmatch.catalogs.model import Table
from assetmatch.intake.model import Filter
from assetmatch.matcher.lookup import Found
from assetmatch.workspace.errors import BadInput


@dataclass(frozen=True)
class Page:
    tables: list[Found]
    more: bool


def find_tables(
    ready: Ready, query: str, filters: Sequence[Filter], limit: int, offset: int, delisted: bool
) -> Page:
    """With no query, in the catalog's order."""
    end, index = offset + limit, ready.opened.index
    if query.strip():
        found = search(ready.opened, query, filters, end + 1, delisted)
        return Page(found[offset:end], len(found) > end)
    ready.check(filters)
    rows = index.allowed(filters, delisted).nonzero()[0].tolist()
    tables = map(index.table, rows[offset:end])
    return Page(
        [Found(t.id, t.label, 0, False, (), t.layer, t.period, t.domain) for t in tables], len(rows) > end
    )


def get_table(ready: Ready, id: str) -> Table:
    if id not in ready.opened.index.rows:
        raise BadInput("unknown_table", f"The catalog has no table '{id}'.")
    return ready.opened.index.table_by_id(id)
