"""The separate list of assets that are already ordered."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.readers.findings import table_id
from assetmatch.catalogs.readers.sheets.cells import flag
from assetmatch.catalogs.readers.sheets.headers import Columns, Headers
from assetmatch.catalogs.readers.sheets.records import identify
from assetmatch.vocab.normalise import normalise
from assetmatch.workspace.config import Config
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.grid import Grid, read_grids

_MOST_TITLE_ROWS = 20


def read_ordered(path: Path, tables: Sequence[Table], config: Config) -> tuple[set[str], list[str]]:
    """The ids that the list names, by id, name or title, and a warning for each row that names none."""
    named: dict[str, set[str]] = defaultdict(set)
    for table in tables:
        for name in filter(None, (table.name, table.title, *table.shards)):
            named[normalise(name)].add(table.id)
            named[normalise(table_id(table.database, name))].add(table.id)
    named |= {normalise(table.id): {table.id} for table in tables}
    unqualified = {table.id for table in tables if not table.database}
    ids: set[str] = set()
    warnings = []
    for grid in (grid for grid in read_grids(path, config.inputs) if not grid.hidden):
        first, columns = _header(grid, Headers(config.catalog.headers))
        for number, row in enumerate(grid.rows[first:], start=first):
            facts = {role: row[at[0]] for role, at in columns.items() if row[at[0]]}
            if not any(row) or flag(facts.get("ordered", "")) is False:
                continue
            id, database, name = identify(facts)
            found = named.get(normalise(id)) or named.get(normalise(table_id(database, name)))
            found = found or named.get(normalise(name), set()) & unqualified
            if len(found) == 1:
                ids |= found
            else:
                problem = "is in several databases. Say which" if found else "is not in the catalog"
                warnings.append(f"{path}, {grid.place(number, 0)}: the ordered asset '{id}' {problem}.")
    if warnings and not ids:
        raise BadInput(
            "bad_ordered_list",
            f"{warnings[0]} No row names a table of the catalog. "
            "Give the columns 库名 and 表英文名, or an id a line.",
        )
    return ids, warnings


def _header(grid: Grid, headers: Headers) -> tuple[int, Columns]:
    """The first row of data, and the columns. Without a header, the first column holds ids."""
    for at, row in enumerate(grid.rows[:_MOST_TITLE_ROWS]):
        columns = headers.columns(row, "table")
        if columns.keys() & {"id", "name", "title"}:
            return at + 1, columns
        if list(columns) == ["ordered"] and len(row) == 1:
            return at + 1, {"name": [0]}
    return 0, {"name": [0]}
