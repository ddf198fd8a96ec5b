"""What names cannot tell a draft, and a table's rows can. Each answer is None if they cannot be read."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from assetmatch.catalogs.model import Table
from assetmatch.semantic.compiler.dialects import DIALECTS, Dialect
from assetmatch.semantic.engines import Warehouse, connect, engine_of
from assetmatch.semantic.intent import Value
from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.folder import Workspace

_SAMPLE = 1000


class Rows:
    def __init__(self, warehouse: Warehouse | None = None, dialect: Dialect = DIALECTS["duckdb"]) -> None:
        self._warehouse, self._dialect, self._name = warehouse, dialect, dialect.identifier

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

    def _table(self, table: Table) -> str:
        return ".".join(map(self._name, filter(None, (*table.database.split("."), table.name))))

    def _first(self, sql: str) -> tuple[Value, ...] | None:
        with suppress(Unavailable):  # A catalog may describe tables that this warehouse does not have.
            return self._warehouse.select(sql).rows[0] if self._warehouse else None
        return None


@contextmanager
def warehouse_rows(workspace: Workspace) -> Iterator[Rows]:
    """Those of the warehouse that a drafted model uses."""
    with ExitStack() as stack:
        try:
            warehouse = stack.enter_context(connect(workspace, "default"))
        except Unavailable:
            warehouse = None
        yield Rows(warehouse, DIALECTS[engine_of(workspace, "default")])
