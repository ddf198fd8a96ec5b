"""The FROM, joins and WHERE of one fact, and the subqueries in its tests."""

from collections.abc import Callable, Collection, Sequence

from assetmatch.intake.spec.calendar import Window
from assetmatch.semantic.compiler.dialects import Dialect
from assetmatch.semantic.compiler.expressions import Expressions
from assetmatch.semantic.compiler.names import Names
from assetmatch.semantic.compiler.query import (
    Column,
    Exists,
    Fact,
    Latest,
    Period,
    Query,
    Source,
    Table,
    Test,
    Within,
    walk,
)


class Tables(Expressions):
    """Writes expressions over a fact's sources.

    `also` is whatever else reads them. `labels` are the names in the SELECT, which some engines would
    take for a column or a table of the same name. `named` makes a CTE of a query, and gives its name.
    """

    def __init__(
        self,
        dialect: Dialect,
        fact: Fact,
        also: tuple[object, ...],
        labels: Collection[str],
        named: Callable[[Query, str], str],
    ) -> None:
        super().__init__(dialect)
        self._fact, self._named = fact, named
        nodes = list(walk(fact.sources, fact.where, fact.groups, fact.measures, also, stop=(Query,)))
        self._sources = {one.name: one for one in nodes if isinstance(one, Source)}
        self._columns = [one for one in nodes if isinstance(one, Column)]
        shadowed = {label.lower() for label in labels}
        self._qualifies = (
            len(self._sources) > 1
            or any(one.name.lower() in shadowed for one in self._columns)
            or any(isinstance(one, Table) and one.sql for one in nodes)
        )
        aliases = Names(dialect, shadowed)
        self._aliases = {name: aliases.new(name) for name in self._sources}

    def clauses(self) -> list[str]:
        first, *joined = self._fact.sources
        lines = [f"FROM {self._aliased(first)}", *map(self._join, joined)]
        return [*lines, *conditions("WHERE", self.tests((*first.pins, *self._fact.where)))]

    def alias(self, source: str) -> str:
        return self._aliases[source] if self._qualifies else ""

    def subquery(self, test: Latest | Exists) -> str:
        return self._latest(test) if isinstance(test, Latest) else self._exists(test)

    def _join(self, source: Source) -> str:
        table, pins = self._aliased(source), source.pins
        if not self.dialect.has_subqueries_in_on and (inside := [p for p in pins if isinstance(p, Latest)]):
            pins = tuple(pin for pin in pins if pin not in inside)
            table = f"(SELECT * FROM {table}{self._where(inside)}) AS {self._aliases[source.name]}"
        if source.joined_first:
            table = f"({' '.join([table, *map(self._join, source.joined_first)])})"
        on = [*self._equalities(source), *self.tests(pins)]
        if not on:
            return f"CROSS JOIN {table}"
        return f"{'JOIN' if source.required else 'LEFT JOIN'} {table} ON {' AND '.join(on)}"

    def _equalities(self, source: Source) -> list[str]:
        return [f"{self.value(earlier)} = {self.value(own)}" for earlier, own in source.on]

    def _where(self, tests: Sequence[Test], also: Sequence[str] = ()) -> str:
        found = [*also, *self.tests(tests)]
        return f" WHERE {' AND '.join(found)}" if found else ""

    def _aliased(self, source: Source) -> str:
        table, alias = self._table(source), self._aliases[source.name]
        if table == alias or not (self._qualifies or table.endswith(")")):
            return table
        return f"{table} AS {alias}"

    def _table(self, source: Source) -> str:
        if not isinstance(source.table, Table):
            return self._named(source.table, source.name)
        if source.table.sql:
            return source.table.sql
        plain = self.dialect.plain
        names = [".".join(plain(part) for part in name if part) for name in source.table.names]
        if len(names) == 1:
            return names[0]
        # By name, since the shards' columns may stand in different orders.
        read = dict.fromkeys(plain(one.name) for one in self._columns if one.source == source.name)
        selects = (f"SELECT {', '.join(read) or '1 AS one'} FROM {name}" for name in names)
        return "(" + "\n  UNION ALL ".join(selects) + ")"

    def _exists(self, test: Exists) -> str:
        first, *joined = test.sources
        tables = " ".join([self._aliased(first), *map(self._join, joined)])
        where = self._where((*first.pins, *test.where), self._equalities(first))
        return f"EXISTS (SELECT 1 FROM {tables}{where})"

    def _latest(self, test: Latest) -> str:
        column, time = self.value(test.column), test.time
        own = self._sources[test.column.source]
        if not time or not (test.window or test.per):
            bare = self.dialect.plain(test.column.name)
            table = self._table(own)
            return (
                f"{column} = (SELECT MAX({bare}) FROM {table}{' AS shards' if table.endswith(')') else ''})"
            )
        tables = self._aliased(own)
        if (calendar := self._sources[time.column.source]) is not own:
            tables += f" JOIN {self._aliased(calendar)} ON {' AND '.join(self._between(own, calendar))}"
        select = f"SELECT MAX({column}) FROM {tables}{self._where([Within(time, test.window or Window())])}"
        if test.per:
            return f"{column} IN ({select} GROUP BY {self.value(Period(time, test.per))})"
        return f"{column} = ({select})"

    def _between(self, one: Source, other: Source) -> list[str]:
        return [
            f"{self.value(earlier)} = {self.value(own)}"
            for earlier, own in (*one.on, *other.on)
            if {c.source for c in walk(earlier, own) if isinstance(c, Column)} == {one.name, other.name}
        ]


def conditions(keyword: str, tests: Sequence[str]) -> list[str]:
    """A clause with a line for each condition, or nothing."""
    return [f"{keyword} {tests[0]}", *(f"  AND {one}" for one in tests[1:])] if tests else []
