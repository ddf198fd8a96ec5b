"""The ways in which a table can serve a wanted name, listed in `RULES`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from assetmatch.intake.spec.label_spans import ONE_DAY, TO_DATE, Span
from assetmatch.matcher.fields import names
from assetmatch.matcher.fields.agreement import Comparer, Setting
from assetmatch.matcher.fields.names import (
    COUNT,
    DATE,
    ID,
    MONTH,
    NAME,
    PEOPLE,
    TIME,
    TIMES,
    YEAR,
    Name,
    Part,
)
from assetmatch.matcher.fields.profile import Column, Profile, is_reporting_date
from assetmatch.matcher.index.labels import name_key
from assetmatch.matcher.index.traits import value_type

_FROM_TIME = {
    DATE: "CAST({0} AS DATE)",
    MONTH: "DATE_TRUNC('month', CAST({0} AS DATE))",
    YEAR: "YEAR(CAST({0} AS DATE))",
}
_ADDITIVE = (names.AMOUNT, COUNT, TIMES, names.PIECES)


@dataclass(frozen=True, slots=True)
class Proof:
    strength: float
    why: str
    """A key of `wording`."""
    positions: tuple[int, ...]
    expression: str = ""
    """SQL over `{0}`, `{1}` and so on, for a derived field."""
    aggregates: bool = False
    additive: bool = False
    """A direct value that may be summed."""
    unsummable: bool = False
    """A stored count of people, or a rate, which is right only at its table's own grain."""


@dataclass(frozen=True, slots=True)
class Ask:
    label: str
    name: Name
    window: Span | None
    """The requirement's own, which holds for a name that states none."""
    table: Profile
    setting: Setting
    comparer: Comparer

    def columns(self) -> Iterator[Column]:
        return self.table.named(self.label.isascii())

    def agreement(self, wanted: Sequence[Part], field: Sequence[Part], head: str = "") -> float:
        return self.comparer.agreement(wanted, field, head or self.name.head, self.setting)

    def is_about(self, parts: Sequence[Part]) -> bool:
        return not self.comparer.unmatched(parts, self.setting.table)


def same_name(ask: Ask) -> Iterator[Proof]:
    """A column's own name counts whatever its comment says, and however its words are parted."""
    label = name_key(ask.label)
    for column in ask.table.columns:
        if label in (name_key(column.field.title), name_key(column.field.name)):
            yield Proof(1.01, "same", (column.position,), additive=_is_additive(column))


def same_meaning(ask: Ask) -> Iterator[Proof]:
    for column in ask.columns():
        if ask.comparer.same_head(ask.name, column.name):
            head = names.PIECES if column.name.head == names.PIECES else ask.name.head
            strength = ask.agreement(ask.name.qualifiers, column.name.qualifiers, head)
            if strength and (proof := _measured(ask, column, strength)):
                yield proof


def entity_by_name(ask: Ask) -> Iterator[Proof]:
    """门店 is served by 门店名称 or, failing that, 门店ID; and 省份名称 by a text field called 省份."""
    wanted = ask.name
    for column in ask.columns():
        name = column.name
        if not wanted.head.startswith("#") and name.head in (NAME, ID) and not wanted.aggregation:
            strength = ask.agreement(wanted.parts, name.qualifiers, NAME)
            why, weight = ("synonym", 0.95) if name.head == NAME else ("identifies", 0.6)
        elif wanted.head in (NAME, ID) and name.head[0] != "#" and _spelled_out(wanted, column):
            strength, why, weight = ask.agreement(wanted.qualifiers, name.parts) == 1, "synonym", 0.85
        else:
            continue
        if strength:
            yield Proof(strength * weight, why, (column.position,))


def part_of_time(ask: Ask) -> Iterator[Proof]:
    wanted = ask.name
    if wanted.head not in (TIME, *_FROM_TIME) or wanted.aggregation:
        return
    found = [
        (column, strength)
        for column in ask.columns()
        if column.name.head in (DATE, TIME)
        and column.name.head != wanted.head
        and not column.name.aggregation
        if (strength := ask.agreement(wanted.qualifiers, column.name.qualifiers))
    ]
    if ask.table.date and is_reporting_date(Name((*wanted.qualifiers, Part("", DATE)))):
        found.append((ask.table.date, 1))
    for column, strength in found:
        if wanted.head == TIME or (wanted.head == DATE and column.name.head != TIME):
            yield Proof(
                0.8 * strength, "table_date" if column == ask.table.date else "synonym", (column.position,)
            )
        else:
            yield Proof(0.8 * strength, "from_time", (column.position,), _FROM_TIME[wanted.head])


def distinct_count(ask: Ask) -> Iterator[Proof]:
    """下单人数 from a user id in a table of orders; 订单数 from 订单号."""
    wanted = ask.name
    if wanted.head not in (COUNT, PEOPLE) or wanted.aggregation not in (None, "SUM"):
        return
    user = Part("用户", ask.comparer.names.user)
    for counted in [wanted.qualifiers] + [(*wanted.qualifiers, user)] * (wanted.head == PEOPLE):
        for column in ask.columns():
            entity = column.name.qualifiers or ask.setting.subjects[:1]
            if column.name.head == ID and counted and entity and ask.comparer.same(counted[-1], entity[-1]):
                is_people = counted[-1] == user or ask.comparer.same_head(
                    Name((*counted, Part("", COUNT))), wanted
                )
                if is_people and (strength := ask.agreement(counted[:-1], entity[:-1], "of an entity")):
                    yield from _aggregate(ask, "COUNT(DISTINCT {})", column, 0.75 * strength, "distinct")


def row_count(ask: Ask) -> Iterator[Proof]:
    """支付次数 from a table with a row a payment."""
    wanted, table = ask.name, ask.table
    if wanted.head in (COUNT, TIMES) and wanted.aggregation in (None, "SUM") and not table.is_summary:
        is_row = wanted.qualifiers and not ask.comparer.unmatched(wanted.qualifiers[-1:], table.subjects)
        if is_row and ask.is_about(wanted.qualifiers):
            keys = [c for c in table.columns if c.field.primary_key] or [
                c for c in table.columns if c.name.head == ID
            ]
            for column in keys[:1]:
                yield from _aggregate(ask, "COUNT({})", column, 0.7, "rows")


def daily_mean(ask: Ask) -> Iterator[Proof]:
    """日均销售额 is the total over the number of days."""
    wanted, date = ask.name, ask.table.date
    if date and len(wanted.parts) > 1 and wanted.parts[0].text == "日均" and wanted.window in (None, TO_DATE):
        for total in same_meaning(replace(ask, name=Name(wanted.parts[1:], None, None), window=None)):
            if total.additive:
                expression = "1.0 * SUM({0}) / NULLIF(COUNT(DISTINCT CAST({1} AS DATE)), 0)"
                yield Proof(
                    0.75 * total.strength, "aggregated", (*total.positions, date.position), expression, True
                )
    elif len(wanted.parts) > 1 and wanted.parts[0].text == "日均" and (days := _days(wanted.window)):
        for total in same_meaning(replace(ask, name=replace(wanted, parts=wanted.parts[1:]))):
            expression = f"1.0 * {total.expression or '{0}'} / {days}"
            if (
                total.aggregates
                or next(c for c in ask.columns() if c.position == total.positions[0]).name.head in _ADDITIVE
            ):
                yield replace(
                    total,
                    strength=0.9 * total.strength,
                    why="over_window",
                    expression=expression,
                    additive=False,
                )


def at_milestone(ask: Ask) -> Iterator[Proof]:
    """签收订单数 counts the orders that have a 签收时间, in a table with a row an order."""
    wanted = ask.name
    if wanted.head not in _ADDITIVE or wanted.window or ask.table.is_summary:
        return
    for column in ask.columns():
        state = column.name.qualifiers if column.name.head in (DATE, TIME) else ()
        size = len(state)
        if 0 < size < len(wanted.parts) - 1 and ask.agreement(wanted.parts[:size], state) == 1:
            rest = replace(ask, name=Name(wanted.parts[size:], None, "SUM"), window=None)
            for proof in (*same_meaning(rest), *distinct_count(rest)):
                if proof.aggregates:
                    expression = proof.expression.format("CASE WHEN {1} IS NOT NULL THEN {0} END")
                    positions = proof.positions[0], column.position
                    yield Proof(0.8 * proof.strength, "milestone", positions, expression, aggregates=True)


RULES: tuple[Callable[[Ask], Iterator[Proof]], ...] = (
    same_name,
    same_meaning,
    entity_by_name,
    part_of_time,
    distinct_count,
    row_count,
    daily_mean,
    at_milestone,
)


def _spelled_out(wanted: Name, column: Column) -> bool:
    """A field called 省份 holds 省份名称, and one called 车牌 holds 车牌号, but neither holds a 编号."""
    return value_type(column.field) != "number" and (wanted.head == NAME or wanted.parts[-1].text == "号")


def _is_additive(column: Column) -> bool:
    name = column.name
    return (
        column.is_numeric
        and name.head in _ADDITIVE
        and name.aggregation in (None, "SUM")
        and name.window in (None, ONE_DAY)
    )


def _days(span: Span | None) -> int:
    return span.size if span and (span.kind, span.unit) == ("trailing", "day") else 0


def _measured(ask: Ask, column: Column, strength: float) -> Proof | None:
    """The column names the right thing; this settles its window and its aggregation."""
    wanted, field = ask.name, column.name
    is_measure = column.is_numeric and (field.head in (*_ADDITIVE, PEOPLE) or bool(field.window))
    has = field.window or (ask.table.window if is_measure else None)
    needs = wanted.window or (ask.window if has else None)
    same_window = needs in (None, has)
    if (wanted.aggregation or "SUM") == (field.aggregation or "SUM"):
        if same_window and (wanted.aggregation != "SUM" or field.aggregation or not _is_additive(column)):
            why = "synonym" if strength == 1 else "in_context"
            unasked = 0.05 if has == ONE_DAY else 0.1
            return Proof(
                strength - unasked * (has != needs), why, (column.position,), additive=_is_additive(column)
            )
        adds_up = (
            column.is_numeric
            and field.head not in (PEOPLE, names.RATE)
            and (same_window or has in (None, ONE_DAY))
        )
        function = "SUM" if adds_up and field.aggregation in (None, "SUM") else ""
    else:
        # The mean of daily totals is not the mean of the events.
        raw = column.is_numeric or (field.head in (DATE, TIME) and wanted.aggregation != "AVG")
        function = (wanted.aggregation or "") if raw and not field.aggregation and not has else ""
    if not function:
        return None
    asked = replace(ask, name=replace(wanted, window=None if same_window else needs))
    return next(_aggregate(asked, function + "({})", column, 0.8 * strength, "aggregated", has=ONE_DAY), None)


def _aggregate(
    ask: Ask, function: str, column: Column, strength: float, why: str, has: Span | None = None
) -> Iterator[Proof]:
    """Over the wanted window, which needs rows of a day or less, and a date on them."""
    window, date = ask.name.window, ask.table.date
    if window is None or window == TO_DATE:
        yield Proof(strength, why, (column.position,), function.format("{0}"), aggregates=True)
    elif date and (has or ask.table.window) in (None, ONE_DAY) and window.unit != "hour":
        if window.kind == "calendar":
            since = f"DATE_TRUNC('{window.unit}', CURRENT_DATE)"
        else:
            since = f"CURRENT_DATE - INTERVAL '{window.size}' {window.unit.upper()}"
        day = "CAST({1} AS DATE)"
        within = f"CASE WHEN {day} >= {since} AND {day} < CURRENT_DATE THEN {{0}} END"
        positions = column.position, date.position
        yield Proof(
            strength - 0.05,
            why.replace("aggregated", "over_window"),
            positions,
            function.format(within),
            True,
        )
