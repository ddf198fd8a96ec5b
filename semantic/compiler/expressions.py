"""Values and tests as SQL."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal

from assetmatch.semantic.compiler.dialects import Dialect, Scalar
from assetmatch.semantic.compiler.query import (
    Aggregate,
    AllOf,
    Among,
    AnyOf,
    Arithmetic,
    Call,
    Column,
    Compare,
    Constant,
    Contains,
    DatePart,
    Decoded,
    Elapsed,
    Exists,
    Fragment,
    Group,
    IsNull,
    Latest,
    Measure,
    Not,
    Order,
    Period,
    Same,
    Test,
    Time,
    Total,
    Valid,
    Value,
    Within,
)
from assetmatch.semantic.compiler.times import TimeColumn

_OPPOSITE = {"=": "<>", "<>": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2}
_SECONDS = {"hour": 3600, "minute": 60, "second": 1}
_READERS: dict[str, Callable[[str], Scalar]] = {
    "number": Decimal,
    "date": date.fromisoformat,
    "timestamp": datetime.fromisoformat,
}


class Expressions:
    """Writes what needs no table. `known` has the SQL of groups, measures and what a CTE has worked out."""

    def __init__(self, dialect: Dialect, known: Mapping[Value, str] | None = None) -> None:
        self.dialect = dialect
        self.known = dict(known or {})

    def value(self, value: Value) -> str:
        match value:
            case Column() | Group() | Measure() | Total() if value in self.known:
                return self.known[value]
            case Column():
                return self._column(value)
            case Constant(str(text), str(kind)):
                return self.dialect.literal(_READERS[kind](text))
            case Fragment():
                return self._fragment(value)
            case Constant():
                return self.dialect.literal(value.value)
            case Aggregate():
                return self._aggregate(value)
            case Arithmetic():
                return self._arithmetic(value)
            case Period():
                return self.time(value.time).period(value.unit, value.months, value.days)
            case DatePart():
                return self._date_part(value)
            case Elapsed():
                return self._elapsed(value)
            case Decoded():
                return self._decoded(value)
            case Call():
                return self._call(value)
            case Total():
                return f"SUM({self.value(value.value)}) {self.over(value.within)}"
            case Measure():
                return self.dialect.label(value.name)
            case Group():
                return f"group_{value.position + 1}"

    def test(self, test: Test) -> str:
        """Fit to stand beside AND."""
        return " AND ".join(self.tests([test])) or "1 = 1"

    def tests(self, tests: Iterable[Test]) -> list[str]:
        """The conditions that must all hold."""
        return list(dict.fromkeys(sql for test in tests for sql in self._conditions(test)))

    def time(self, time: Time) -> TimeColumn:
        return TimeColumn(self.value(time.column), time.format, self.dialect, time.zone)

    def over(self, within: Sequence[Value], order: Sequence[Order] = ()) -> str:
        clauses = []
        if within:
            clauses.append(f"PARTITION BY {', '.join(map(self.value, within))}")
        if order:
            keys = (self.sorted(self.value(one.value), one.descending) for one in order)
            clauses.append(f"ORDER BY {', '.join(keys)}")
        return f"OVER ({' '.join(clauses)})"

    def sorted(self, sql: str, descending: bool, name: str = "") -> str:
        template = self.dialect.descending if descending else self.dialect.ascending
        return template.format(value=sql, key=name or sql)

    def alias(self, source: str) -> str:
        """Empty where columns need no qualifier."""
        return ""

    def subquery(self, test: Latest | Exists) -> str:
        """With no tables at hand, it is only hinted at."""
        if isinstance(test, Exists):
            return f"EXISTS ({', '.join(self.dialect.plain(one.name) for one in test.sources)})"
        return f"{self.value(test.column)} = MAX({self.value(test.column)})"

    def _column(self, column: Column) -> str:
        dialect, alias = self.dialect, self.alias(column.source)
        if column.sql:
            return column.sql.format_map(defaultdict(lambda: alias))
        sql = f"{alias}.{dialect.plain(column.name)}" if alias else dialect.plain(column.name)
        for name in column.member:
            path = dialect.literal(f'$."{name}"')
            sql = dialect.member.format(sql, name=dialect.plain(name), text=dialect.literal(name), path=path)
        return sql

    def _fragment(self, fragment: Fragment) -> str:
        slots = {slot: self.alias(source) for slot, source in fragment.sources}
        for slot, value in fragment.values:
            sql = self.value(value)
            slots[slot] = sql if sql.isidentifier() else f"({sql})"
        return fragment.sql.format_map(slots)

    def _aggregate(self, aggregate: Aggregate) -> str:
        argument = aggregate.argument
        if argument and aggregate.function == "written":
            return self.value(argument)
        if argument is None:
            sql = "1" if aggregate.where else "*"
        elif aggregate.function == "avg" and self.dialect.rounds_averages:
            sql = self.dialect.fraction.format(self.value(argument))
        else:
            sql = self.value(argument)
        if aggregate.where:
            sql = f"CASE WHEN {self.test(aggregate.where)} THEN {sql} END"
        if aggregate.function == "count_distinct":
            return f"COUNT(DISTINCT {sql})"
        return f"{aggregate.function.upper()}({sql})"

    def _arithmetic(self, value: Arithmetic) -> str:
        binding = _BINDING[value.operator]
        left, right = self._operand(value.left, binding), self._operand(value.right, binding + 1)
        if value.operator != "/":
            return f"{left} {value.operator} {right}"
        if not (isinstance(value.right, Constant) and value.right.value):
            right = f"NULLIF({self.value(value.right)}, 0)"
        return f"{self.dialect.fraction.format(left)} / {right}"

    def _operand(self, value: Value, binding: int) -> str:
        sql = self.value(value)
        if isinstance(value, Arithmetic):
            return f"({sql})" if _BINDING[value.operator] < binding else sql
        return f"({sql})" if isinstance(value, Period | Fragment) else sql

    def _date_part(self, value: DatePart) -> str:
        time = self.time(value.time)
        if value.part == "weekday":
            return self.dialect.weekday.format(time.day())
        sql = time.moment() if value.part == "hour" or time.has_time_of_day else time.day()
        return self.dialect.date_part.format(sql, part=value.part.upper())

    def _elapsed(self, value: Elapsed) -> str:
        dialect, start, end = self.dialect, self.time(value.start), value.end and self.time(value.end)
        if value.unit == "day":
            return dialect.days_between.format(start.day(), end.day() if end else "CURRENT_DATE")
        seconds = dialect.seconds_between.format(start.moment(), end.moment() if end else dialect.now)
        if value.unit == "second":
            return seconds
        return f"({dialect.fraction.format(seconds)} / {_SECONDS[value.unit]})"

    def _decoded(self, value: Decoded) -> str:
        column, literal = self.value(value.column), self.dialect.literal
        if not value.meanings:
            return column
        cases = " ".join(f"WHEN {self.value(code)} THEN {literal(text)}" for code, text in value.meanings)
        return f"CASE {column} {cases} ELSE {self.dialect.text(column)} END"

    def _call(self, call: Call) -> str:
        arguments = ", ".join(map(self.value, call.arguments))
        match call.function:
            case "number":
                return self.dialect.number.format(arguments)
            case "text":
                return self.dialect.text(arguments)
            case "words":
                return self.dialect.words.format(arguments)
        return f"{call.function.upper()}({arguments})"

    def _conditions(self, test: Test) -> list[str]:
        match test:
            case Compare("=" | "<>" as operator, left, Constant(None)):
                return [f"{self.value(left)} IS {'NULL' if operator == '=' else 'NOT NULL'}"]
            case Compare():
                return [f"{self.value(test.left)} {test.operator} {self.value(test.right)}"]
            case Same():
                return [f"({self.dialect.same.format(self.value(test.left), self.value(test.right))})"]
            case Fragment():
                return [self._fragment(test)]
            case Among():
                return [self._among(test, negated=False)]
            case Contains():
                return [self._contains(test)]
            case IsNull():
                return [f"{self.value(test.value)} IS NULL"]
            case Within():
                return self.time(test.time).within(test.window)
            case Valid():
                return self._valid(test)
            case Not():
                return [self._not(test.test)]
            case AllOf():
                return self.tests(test.tests)
            case AnyOf():
                return [self._any(test.tests)]
            case Latest() | Exists():
                return [self.subquery(test)]

    def _any(self, tests: Sequence[Test]) -> str:
        each = [self.tests([one]) for one in tests]
        sql = [one[0] if len(one) == 1 else f"({' AND '.join(one) or '1 = 1'})" for one in each]
        return sql[0] if len(sql) == 1 else f"({' OR '.join(sql) or '1 = 0'})"

    def _among(self, test: Among, negated: bool) -> str:
        """A test and its negation split the rows between them: leaving out AIR keeps rows with no value."""
        value = self.value(test.value)
        known = [self.value(one) for one in test.constants if one.value is not None]
        has_null = len(known) < len(test.constants)
        if not known and has_null:
            return f"{value} IS NOT NULL" if negated else f"{value} IS NULL"
        if not known:
            return "1 = 1" if negated else "1 = 0"
        if len(known) == 1:
            sql = f"{value} {'<>' if negated else '='} {known[0]}"
        else:
            sql = f"{value} {'NOT IN' if negated else 'IN'} ({', '.join(known)})"
        return f"({sql} OR {value} IS NULL)" if negated != has_null else sql

    def _contains(self, test: Contains) -> str:
        """In either case of letters, since MySQL cannot tell them apart."""
        value, text = self.value(test.value), test.text.lower()
        if text != test.text.upper():
            value = f"LOWER({value})"
        if set(text) & set("%_\\"):
            return f"{self.dialect.position.format(text=value, part=self.dialect.literal(text))} > 0"
        return f"{value} LIKE {self.dialect.literal(f'%{text}%')}"

    def _not(self, test: Test) -> str:
        match test:
            case IsNull(value) | Compare("=", value, Constant(None)):
                return f"{self.value(value)} IS NOT NULL"
            case Among():
                return self._among(test, negated=True)
            case Compare(operator, left, Constant() as right) if right.value is not None:
                sql = self.value(left)
                return f"({sql} {_OPPOSITE[operator]} {self.value(right)} OR {sql} IS NULL)"
            case Exists():
                return f"NOT {self.subquery(test)}"
            case Not():
                return self.test(test.test)
        return f"NOT COALESCE({self.test(test)}, FALSE)"

    def _valid(self, test: Valid) -> list[str]:
        end = self.time(test.end)
        is_last_day = test.at and not test.end_is_next_start and not end.has_time_of_day
        open_ends = [self._against(end, ">=" if is_last_day else ">", test.at), f"{end.sql} IS NULL"]
        if end.blank:
            open_ends.append(f"{end.sql} = {end.blank}")
        started = [self._against(self.time(test.start), "<=", test.at)] if test.start else []
        return [*started, f"({' OR '.join(open_ends)})"]

    def _against(self, time: TimeColumn, operator: str, at: Time | None) -> str:
        """Days are compared as they are stored, since an open end such as 9999-99-99 is no date."""
        if time.has_time_of_day:
            return f"{time.moment()} {operator} {self.time(at).moment() if at else self.dialect.now}"
        return f"{time.comparable} {operator} {time.stored(self.time(at).day() if at else 'CURRENT_DATE')}"
