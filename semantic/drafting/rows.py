"""What names cannot tell a draft, and a table's rows can. Each answer is None if they cannot be read."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import groupby

from assetmatch.catalogs.model import Table
from assetmatch.semantic.compiler.dialects import DIALECTS, Dialect
from assetmatch.semantic.engines import Warehouse, connect, engine_of
from assetmatch.semantic.intent import Value
from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.folder import Workspace

_SAMPLE = 1000
_MOST_SORTED = 200_000

Group = list[dict[str, Value]]


class Rows:
    def __init__(self, warehouse: Warehouse | None = None, dialect: Dialect = DIALECTS["duckdb"]) -> None:
        self._warehouse, self._dialect, self._name = warehouse, dialect, dialect.identifier
        self._results: dict[str, list[tuple[Value, ...]]] = {}

    def missing(self, table: Table, columns: Sequence[str]) -> dict[str, int] | None:
        """For each column, how many rows have no value."""
        counts = ", ".join(f"COUNT(*) - COUNT({self._name(one)})" for one in columns)
        found = self._first(f"SELECT COUNT(*), {counts} FROM {self._table(table)}")
        return (
            {one: int(n or 0) for one, n in zip(columns, found[1:], strict=True)}
            if found and found[0]
            else None
        )

    def come_again(self, table: Table, identity: Sequence[str], day: str) -> bool | None:
        """Whether most things that have a row on the last day but one also have one on the last."""
        rows, day, key = self._table(table), self._name(day), ", ".join(map(self._name, identity))
        last = f"(SELECT MAX({day}) FROM {rows})"
        before = f"(SELECT MAX({day}) FROM {rows} WHERE {day} < {last})"
        days = f"MIN({day}) AS first_day, MAX({day}) AS last_day"
        things = f"SELECT {days} FROM {rows} WHERE {day} >= {before} GROUP BY {key}"
        found = self._first(
            f"SELECT COUNT(*), COUNT(CASE WHEN last_day > first_day THEN 1 END) FROM ({things}) AS things "
            f"WHERE first_day = {before}"
        )
        return 2 * int(found[1] or 0) >= int(found[0]) if found and found[0] else None

    def are_fractions(self, table: Table, column: str) -> bool | None:
        name = self._name(column)
        sample = f"SELECT {name} FROM {self._table(table)} WHERE {name} <> 0 LIMIT {_SAMPLE}"
        found = self._first(f"SELECT MAX(ABS({name})), MIN(ABS({name})) FROM ({sample}) AS some_rows")
        return float(found[0]) <= 1 and float(found[1] or 0) < 1 if found and found[0] else None

    def greatest(self, table: Table, column: str) -> Value:
        found = self._first(f"SELECT MAX({self._name(column)}) FROM {self._table(table)}")
        return found[0] if found else None

    def groups(
        self, table: Table, by: Sequence[str], columns: Sequence[str], order: str = ""
    ) -> list[Group] | None:
        """A sample of the rows, with those together that have the same values in `by`."""
        sorted_by = [*by, *filter(None, [order])]
        names = list(dict.fromkeys([*sorted_by, *columns]))
        known = " AND ".join(f"{self._name(one)} IS NOT NULL" for one in sorted_by)
        some = f"SELECT {', '.join(map(self._name, names))} FROM {self._table(table)} WHERE {known}"
        found = self._all(
            f"SELECT * FROM ({some} LIMIT {_MOST_SORTED}) AS some_rows "
            f"ORDER BY {', '.join(map(self._name, dict.fromkeys(sorted_by)))} LIMIT {_SAMPLE}"
        )
        rows = (dict(zip(names, row, strict=True)) for row in found)
        return [list(group) for _, group in groupby(rows, lambda row: [row[one] for one in by])] or None

    def _table(self, table: Table) -> str:
        return ".".join(map(self._name, filter(None, (*table.database.split("."), table.name))))

    def _first(self, sql: str) -> tuple[Value, ...] | None:
        return next(iter(self._all(sql)), None)

    def _all(self, sql: str) -> list[tuple[Value, ...]]:
        if self._warehouse and sql not in self._results:
            self._results[sql] = []
            with suppress(Unavailable):  # A catalog may describe tables that this warehouse does not have.
                self._results[sql] = list(self._warehouse.select(sql).rows)
        return self._results.get(sql, [])


@contextmanager
def warehouse_rows(workspace: Workspace) -> Iterator[Rows]:
    """Those of the warehouse that a drafted model uses."""
    with ExitStack() as stack:
        try:
            warehouse = stack.enter_context(connect(workspace, "default"))
        except Unavailable:
            warehouse = None
        yield Rows(warehouse, DIALECTS[engine_of(workspace, "default")])
