"""A query as SQL text: one flat SELECT where that will do, and otherwise a CTE for each step."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from assetmatch.semantic.compiler.dialects import DIALECTS, PORTABLE, Dialect
from assetmatch.semantic.compiler.expressions import Expressions
from assetmatch.semantic.compiler.names import Names
from assetmatch.semantic.compiler.query import (
    Aggregate,
    Column,
    Constant,
    Fact,
    Group,
    Measure,
    Order,
    Output,
    Query,
    Table,
    Test,
    Total,
    Value,
    walk,
)
from assetmatch.semantic.compiler.tables import Tables, conditions

_QUOTED = re.compile(r'["`]([^"`]+)["`]')
_COUNTS = ("count", "count_distinct")


def compile_query(query: Query, dialect: str) -> str:
    """A dialect that sqlglot knows, and `DIALECTS` lacks, is transpiled from DuckDB's."""
    if dialect not in DIALECTS:
        return _transpiled(_Statement(query, PORTABLE).sql(), dialect, pretty=True)
    return _Statement(query, DIALECTS[dialect]).sql()


def compile_value(value: Value, dialect: str) -> str:
    """One expression with unqualified columns, for showing. A measure is shown by its name."""
    if dialect not in DIALECTS:
        return _transpiled(Expressions(PORTABLE).value(value), dialect, pretty=False)
    return Expressions(DIALECTS[dialect]).value(value)


def _transpiled(sql: str, dialect: str, pretty: bool) -> str:
    import sqlglot

    return sqlglot.transpile(sql, read="duckdb", write=dialect, pretty=pretty)[0]


class _Rows(Struct):
    """All that follows a SELECT list, and how values are written there."""

    write: Expressions
    clauses: list[str]
    keyword: str = "WHERE"
    """What a test on these rows follows."""
    groups: Sequence[str] = ()

    def select(self, columns: Iterable[tuple[str, str]], tests: Sequence[Test] = ()) -> list[str]:
        selected = list(columns)
        shown = [sql if _is_named(sql, name) else f"{sql} AS {name}" for sql, name in selected]
        lines = [*_listed(shown), *self.clauses]
        if self.groups:
            values = [sql for sql, _ in selected] if self.write.dialect.groups_by_position else []
            # A long expression is easier to read, and to edit, if it stands only once.
            keys = (
                str(values.index(sql) + 1) if sql in values and " " in sql else sql for sql in self.groups
            )
            lines.append(f"GROUP BY {', '.join(keys)}")
        return [*lines, *conditions(self.keyword, self.write.tests(tests))]


class _Statement:
    def __init__(self, query: Query, dialect: Dialect) -> None:
        self._query, self._dialect = query, dialect
        self._ctes: list[str] = []
        self._cte_names: Names | None = None
        self._inner: dict[int, str] = {}

    def sql(self) -> str:
        labels = [self._dialect.label(one.name) for one in self._query.outputs]
        select = "\n".join(self._select(self._query, labels))
        return "WITH " + ",\n".join(self._ctes) + "\n" + select if self._ctes else select

    def _select(self, query: Query, labels: Sequence[str]) -> list[str]:
        ranks = query.limit is not None and bool(query.limit_within)
        has_totals = any(isinstance(one, Total) for one in walk(query.outputs, query.having, query.order))
        rows, having = self._rows(query), query.having
        if has_totals and (having or ranks):
            # A total is of all the rows, so it is worked out before any is cut.
            rows = self._step("with_totals", query, rows)
        if ranks:
            rank = f"RANK() {rows.write.over(query.limit_within, query.order)}"
            rows = self._step("ranked", query, rows, tests=having, rank=rank)
            having = ()
        values = [rows.write.value(one.value) for one in query.outputs]
        lines = rows.select(zip(values, labels, strict=True), having)
        if order := self._order(query, rows, values, labels):
            lines.append(f"ORDER BY {', '.join(order)}")
        if query.limit is not None and not ranks:
            lines.append(f"LIMIT {query.limit}")
        return lines

    def _order(self, query: Query, rows: _Rows, values: list[str], labels: Sequence[str]) -> list[str]:
        # PostgreSQL cuts a name at 63 bytes, so two long ones may be one there.
        spelled = [label.strip(self._dialect.quote).lower().encode()[:60] for label in labels]
        named = {
            sql: label
            for sql, label, spelling in zip(values, labels, spelled, strict=True)
            if spelled.count(spelling) == 1
        }
        keys: dict[str, str] = {}
        for one in (*map(Order, query.limit_within), *query.order):
            if not isinstance(one.value, Constant):
                sql = rows.write.value(one.value)
                # MySQL does not know a grouped expression again inside another.
                value = (
                    f"MIN({sql})" if rows.keyword == "HAVING" and _is_worked_out(one.value, query) else sql
                )
                keys.setdefault(sql, rows.write.sorted(value, one.descending, named.get(sql, sql)))
        return list(keys.values())

    def _rows(self, query: Query) -> _Rows:
        fact = query.facts[0]
        if len(query.facts) > 1:
            return self._aligned(query)
        if _reuses_a_worked_out_group(query):
            columns = self._column_names(query, _parts(fact))
            return self._read(self._fact(query, fact, columns), columns)
        return self._pass(query, fact)

    def _pass(self, query: Query, fact: Fact) -> _Rows:
        """One pass over a fact's rows, with its groups and measures written in place."""
        labels = [one.name for one in query.outputs if not _is_own_name(one, fact)]
        if len(query.facts) > 1 or query.limit_within or query.having:
            labels += [name for name, _ in fact.measures]
        also = (query.outputs, query.having, query.order, query.limit_within)
        write = Tables(self._dialect, fact, also, labels, self._named)
        clauses = write.clauses()
        groups = [write.value(one) for one in fact.groups]
        write.known |= {Group(position): sql for position, sql in enumerate(groups)}
        write.known |= {Measure(name): write.value(measure) for name, measure in fact.measures}
        keys = [sql for one, sql in zip(fact.groups, groups, strict=True) if not isinstance(one, Constant)]
        if fact.groups or fact.measures:
            return _Rows(write, clauses, "HAVING", list(dict.fromkeys(keys)))
        return _Rows(write, clauses, "  AND" if fact.where or fact.sources[0].pins else "WHERE")

    def _fact(self, query: Query, fact: Fact, columns: dict[Value, str]) -> str:
        rows = self._pass(query, fact)
        select = rows.select((rows.write.value(one), columns[one]) for one in _parts(fact))
        return self._cte(f"{fact.sources[0].name}_totals", select)

    def _aligned(self, query: Query) -> _Rows:
        """Stacked and grouped again, not joined: a NULL group stays one, and no fact multiplies another."""
        facts = query.facts
        groups = [Group(position) for position in range(len(facts[0].groups))]
        measures = {Measure(name): measure for fact in facts for name, measure in fact.measures}
        columns = self._column_names(query, [*groups, *measures])
        names = [self._fact(query, fact, columns) for fact in facts]
        if not groups:
            joined = [f"FROM {names[0]}", *(f"CROSS JOIN {name}" for name in names[1:])]
            return _Rows(Expressions(self._dialect, columns), joined)
        marks = not all(fact.adds_groups for fact in facts)
        stacked = []
        for fact, name in zip(facts, names, strict=True):
            own = [columns[group] for group in groups]
            for number, (other, other_name) in enumerate(zip(facts, names, strict=True)):
                for measure_name, measure in other.measures:
                    column = columns[Measure(measure_name)]
                    needs_type = self._dialect.types_nulls and fact is facts[0] and number > 1
                    null = _typed_null(measure, column, other_name) if needs_type else "NULL"
                    own.append(column if other is fact else f"{null} AS {column}")
            if marks:
                own.append(f"{int(fact.adds_groups)} AS is_shown")
            stacked += ["UNION ALL", f"SELECT {', '.join(own)} FROM {name}"]
        clauses = [f"FROM {self._cte('stacked', stacked[1:])}"]
        clauses.append(f"GROUP BY {', '.join(columns[group] for group in groups)}")
        if marks:
            clauses.append("HAVING MAX(is_shown) = 1")
        merged = [(columns[group], columns[group]) for group in groups]
        for key, measure in measures.items():
            greatest = f"MAX({columns[key]})"
            merged.append((f"COALESCE({greatest}, 0)" if _counts(measure) else greatest, columns[key]))
        select = _Rows(Expressions(self._dialect), clauses).select(merged)
        return self._read(self._cte("combined", select), columns)

    def _step(
        self, wish: str, query: Query, rows: _Rows, tests: Sequence[Test] = (), rank: str = ""
    ) -> _Rows:
        """A CTE of all that the rest of the query reads."""
        kinds = (Column, Group, Measure, Total)
        later = walk(
            query.outputs, query.order, query.limit_within, () if rank else query.having, stop=(Total,)
        )
        columns = self._column_names(query, [one for one in later if isinstance(one, kinds)])
        selected = [(rows.write.value(value), name) for value, name in columns.items()]
        if rank:
            selected.append((rank, "rank_in_group"))
        read = self._read(self._cte(wish, rows.select(selected, tests)), columns)
        if rank:
            read.clauses.append(f"WHERE rank_in_group <= {query.limit}")
        return read

    def _read(self, cte: str, columns: dict[Value, str]) -> _Rows:
        return _Rows(Expressions(self._dialect, columns), [f"FROM {cte}"])

    def _column_names(self, query: Query, values: Iterable[Value]) -> dict[Value, str]:
        """A value that is shown has its output's name, and no other value has that name."""
        shown = {one.value: one.name for one in reversed(query.outputs)}
        outputs = Names(self._dialect, ("is_shown", "rank_in_group"))
        others = Names(self._dialect, ("is_shown", "rank_in_group", *(one.name for one in query.outputs)))
        return {
            value: outputs.new(shown[value]) if value in shown else others.new(_wish(value, query))
            for value in dict.fromkeys(values)
        }

    def _named(self, query: Query, wish: str) -> str:
        if id(query) not in self._inner:
            select = self._select(query, [self._dialect.plain(one.name) for one in query.outputs])
            self._inner[id(query)] = self._cte(wish, select)
        return self._inner[id(query)]

    def _cte(self, wish: str, lines: Sequence[str]) -> str:
        if not self._cte_names:
            # A CTE would hide a table of its name.
            tables = [one for one in walk(self._query) if isinstance(one, Table)]
            taken = [name[-1] for one in tables for name in one.names]
            taken += [word for one in tables for word in _QUOTED.findall(one.sql)]
            self._cte_names = Names(self._dialect, taken)
        name = self._cte_names.new(wish)
        # Indents whole clauses only: a text value may hold a line break.
        self._ctes.append("\n".join([f"{name} AS (", *(f"  {line}" for line in lines), ")"]))
        return name


def _listed(columns: Sequence[str]) -> list[str]:
    if len(columns) < 2:
        return [f"SELECT {columns[0] if columns else '*'}"]
    return ["SELECT", *(f"  {one}," for one in columns[:-1]), f"  {columns[-1]}"]


def _parts(fact: Fact) -> list[Value]:
    return [*map(Group, range(len(fact.groups))), *(Measure(name) for name, _ in fact.measures)]


def _counts(measure: Value) -> bool:
    return isinstance(measure, Aggregate) and measure.function in _COUNTS


def _typed_null(measure: Value, column: str, cte: str) -> str:
    """A small integer widens to any number. A least or greatest value, or a modeller's, may be no number."""
    if isinstance(measure, Aggregate) and measure.function in ("min", "max", "written"):
        return f"(SELECT {column} FROM {cte} LIMIT 0)"
    return "CAST(NULL AS SMALLINT)"


def _wish(value: Value, query: Query) -> str:
    match value:
        case Column():
            return value.member[-1] if value.member else value.name
        case Measure():
            return value.name
        case Group():
            return _wish(query.facts[0].groups[value.position], query)
        case Total():
            return f"total_{_wish(value.value, query)}"
    return "value"


def _is_own_name(output: Output, fact: Fact) -> bool:
    value = fact.groups[output.value.position] if isinstance(output.value, Group) else output.value
    return (
        isinstance(value, Column)
        and not value.member
        and not value.sql
        and value.name.lower() == output.name.lower()
    )


def _reuses_a_worked_out_group(query: Query) -> bool:
    """MySQL and BigQuery know a grouped expression again only where it stands alone in the SELECT."""
    shown = [one.value for one in query.outputs]
    elsewhere: list[Value] = [value for value in shown if not isinstance(value, Group)]
    elsewhere += [one.value for one in query.order if query.limit_within or one.value not in shown]
    used = walk(*elsewhere, query.having, query.limit_within)
    return any(_is_worked_out(one, query) for one in used)


def _is_worked_out(node: object, query: Query) -> bool:
    if not isinstance(node, Group):
        return False
    group = query.facts[0].groups[node.position]
    return not (isinstance(group, Column) and group.is_bare)


def _is_named(sql: str, name: str) -> bool:
    table, _, column = sql.rpartition(".")
    return sql == name or (column == name and table.isidentifier())
