"""Whether the joins of a run's plan, whose keys were only inferred, each lead to one row."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from assetmatch.semantic.compiler import query as sql
from assetmatch.semantic.compiler.sql import compile_query
from assetmatch.semantic.engines import Warehouse
from assetmatch.workspace.errors import Refused


def check_joins(warehouse: Warehouse, query: sql.Query, engine: str, children: Collection[str]) -> None:
    """Raises `Refused` if a total would count some rows twice.

    `children` are the ids of the tables of which the plan says that a row meets several.
    """
    for source, table in dict.fromkeys(_joined(query)):
        keys = tuple(own for _, own in source.on)
        known = tuple(sql.Not(sql.IsNull(key)) for key in keys)
        rows = sql.Fact((replace(source, on=()),), known, keys, (("n", sql.Aggregate("count")),))
        several = sql.Compare(">", sql.Measure("n"), sql.Constant(1))
        repeats = sql.Query((rows,), (sql.Output("n", sql.Measure("n")),), (several,), limit=1)
        if table not in children and warehouse.select(compile_query(repeats, engine)).rows:
            names = ", ".join(one.name for one in sql.walk(*keys) if isinstance(one, sql.Column))
            message = f"{table} has several rows with the same {names}, so totals would be too high."
            raise Refused("key_not_unique", message)


def _joined(query: sql.Query) -> Iterator[tuple[sql.Source, str]]:
    """Not a version that is chosen by another table's time, since its key is meant to repeat."""
    for fact in sql.walk(query):
        if isinstance(fact, sql.Fact) and any(
            one.function in ("sum", "avg", "count") for _, one in fact.measures
        ):
            for source in fact.sources[1:]:
                read = {one.source for one in sql.walk(source.pins) if isinstance(one, sql.Column)}
                if source.on and isinstance(source.table, sql.Table) and read <= {source.name}:
                    yield source, source.table.id
