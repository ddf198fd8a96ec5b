"""A spec as the separate things to bind, and the arithmetic that makes each column of them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from assetmatch.intake.spec.calendar import Unit, Window, length, shifted
from assetmatch.intake.spec.formulas import Sign, operands, read_formula
from assetmatch.intake.spec.items import aggregation_in, is_measure, read_items
from assetmatch.intake.spec.model import (
    Aggregation,
    Baseline,
    Formula,
    Item,
    Number,
    Operand,
    Operation,
    Spec,
)
from assetmatch.intake.spec.settling import pieces
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.terms import known

_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_OF_ALL = {"total", "number", "count", "全", "部", "合", "计", "总"}
_A_TIME = r"(?:日期|时间|日)$|\b(?:date|time|today|now)\b|\w+ed(?: at| on)?$|今天"


@dataclass(frozen=True, slots=True)
class Ask:
    """Words to be bound to one column, or to one aggregate."""

    words: str
    role: str = ""
    aggregation: Aggregation | None = None
    of: str = ""
    remark: str = ""
    defined: str = ""
    formula: Formula | None = None
    """Worked out for each row, before it is aggregated."""
    period: Unit | None = None
    time: str = ""
    window: Window | None = None
    back: tuple[int, int] = (0, 0)
    """By how many months and days it lies before the period that it is shown for."""


@dataclass(frozen=True, slots=True)
class Sum:
    operator: Sign
    left: "Expression"
    right: "Expression"


@dataclass(frozen=True, slots=True)
class Share:
    of: "Expression"


@dataclass(frozen=True, slots=True)
class Usual:
    """A column of that name if there is one, and otherwise the usual formula."""

    stored: Ask
    formula: "Expression"
    text: str


Expression = Ask | Number | Sum | Share | Usual


@dataclass(frozen=True, slots=True)
class Want:
    item: Item
    expression: Expression


def asks_in(expression: Expression) -> list[Ask]:
    match expression:
        case Ask():
            return [expression]
        case Sum(_, left, right):
            return [*asks_in(left), *asks_in(right)]
        case Share(of):
            return asks_in(of)
        case Usual(stored, formula):
            return [stored, *asks_in(formula)]
    return []


@dataclass
class Wants:
    spec: Spec
    columns: list[Want] = field(default_factory=list)
    ranked: Expression | None = None
    period: Unit | None = None
    renamed: Mapping[str, str] = field(default_factory=dict)
    """For some asks' words, what another layer calls the same column."""

    @property
    def asks(self) -> list[Ask]:
        expressions = [*(want.expression for want in self.columns), *filter(None, [self.ranked])]
        return list(dict.fromkeys(ask for one in expressions for ask in asks_in(one)))

    @property
    def listed(self) -> list[Ask]:
        """Those that are columns of the report by themselves."""
        return [want.expression for want in self.columns if isinstance(want.expression, Ask)]

    def named(self, words: str) -> Want | None:
        """The measure that other words refer to."""
        ours = pieces(words) - _OF_ALL
        measures = [want for want in self.columns if is_measure(want.item) and not want.item.derived]
        alike = [
            (len(ours ^ theirs), at)
            for at, want in enumerate(measures)
            if ((theirs := pieces(want.item.words) - _OF_ALL) and theirs <= ours) or ours <= theirs
        ]
        return measures[min(alike)[1]] if ours and alike else None


def wants_of(spec: Spec) -> Wants:
    return _Reader(spec).wants


class _Reader:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self.wants = Wants(spec, period=next((item.period for item in spec.items if item.period), None))
        plain = [item for item in spec.items if not item.derived or item.formula]
        self.wants.columns = [Want(item, self._expression(item, ())) for item in plain]
        derived = {item: self._derived(item) for item in spec.items if item not in plain}
        own = {want.item: want for want in self.wants.columns}
        self.wants.columns = [own.get(item) or Want(item, derived[item]) for item in spec.items]
        self._add_compared()
        if spec.ranking:
            self.wants.ranked = self._ranked(spec.ranking.by)

    def _expression(self, item: Item, within: tuple[Item, ...]) -> Expression:
        """`within` are the items whose formulas led here, which it must not refer back to."""
        role = item.role or ("measure" if item.formula or item.derived or within else "")
        ask = Ask(
            item.words,
            role,
            item.aggregation,
            item.of,
            item.remark,
            item.defined,
            None,
            item.period,
            item.time,
            item.window or self._spec.window,
        )
        expression: Expression = ask
        if item.formula:
            expression = self._formula(item.formula, replace(ask, role=item.role), (*within, item))
        elif usual := known()["metrics"].get(item.words.lower()):
            formula = read_formula(usual)
            expression = (
                Usual(ask, self._formula(formula, replace(ask, aggregation=None), (*within, item)), usual)
                if formula
                else ask
            )
        return self._earlier(expression, item.baseline) if item.baseline and not item.derived else expression

    def _formula(self, formula: Formula, ask: Ask, within: tuple[Item, ...]) -> Expression:
        if isinstance(formula, Number):
            return formula
        if isinstance(formula, Operand):
            return self._operand(formula, ask, within)
        named = operands(formula)
        is_product = formula.operator == "*" and not any(
            isinstance(side, Number) for side in (formula.left, formula.right)
        )
        is_elapsed = (
            formula.operator == "-"
            and len(named) == 2
            and all(pattern(_A_TIME).search(one.words) for one in named)
        )
        if (
            is_product
            or is_elapsed
            or (ask.aggregation in ("avg", "min", "max") and not _divides_totals(formula))
        ):
            return replace(ask, formula=formula)
        left, right = (self._formula(side, ask, within) for side in (formula.left, formula.right))
        return Sum(formula.operator, left, right)

    def _operand(self, operand: Operand, ask: Ask, within: tuple[Item, ...]) -> Expression:
        words = pattern(r"^[当本该](?:月|日|天|期|周|年)").sub("", operand.words)
        item = read_items(words)[-1]
        for other in self._spec.items:
            is_named = pieces(other.words) in (pieces(item.words), pieces(item.of or item.words))
            if (
                is_named
                and other not in within
                and other.role != "group"
                and other.window in (None, item.window)
                and not operand.aggregation
            ):
                return self._expression(other, within)
        aggregation = operand.aggregation or item.aggregation
        of = item.words if operand.aggregation else item.of
        return Ask(
            item.words,
            ask.role and "measure",
            aggregation,
            of,
            item.remark,
            time=ask.time,
            window=item.window or ask.window,
        )

    def _derived(self, item: Item) -> Expression:
        named = self.wants.named(item.of or item.words) if item.of or item.derived == "share" else None
        before = self._spec.items[: self._spec.items.index(item)]
        measures = [want for want in self.wants.columns if is_measure(want.item) and not want.item.baseline]
        earlier = [want for want in measures if want.item in before]
        base = named or (
            earlier[-1] if earlier and item.derived == "share" else next(iter(earlier or measures), None)
        )
        if item.of and not named and (not base or item.derived == "share"):
            aggregation, of = aggregation_in(item.of)
            counted = (
                item.of
                if is_measure(Item("", item.of))
                else f"{item.of} count"
                if item.of.isascii()
                else f"{item.of}数"
            )
            expression: Expression = Ask(counted, "measure", aggregation, of, window=self._spec.window)
        else:
            expression = (
                base.expression
                if base
                else Ask(
                    "次数" if item.derived == "share" else item.words, "measure", window=self._spec.window
                )
            )
        if item.derived == "share":
            return Share(expression)
        previous = self._earlier(expression, item.baseline)
        change = Sum("-", expression, previous)
        return change if item.derived == "difference" else Sum("/", change, previous)

    def _add_compared(self) -> None:
        """A comparison shows both of the figures that it compares."""
        spec, columns = self._spec, self.wants.columns
        shown = {want.expression for want in columns}
        measures = [
            want
            for want in columns
            if is_measure(want.item) and not want.item.derived and not want.item.baseline
        ]
        is_listed = any(item.role == "measure" and not item.implied for item in spec.items) or any(
            item.baseline and not item.derived for item in spec.items
        )
        for want in (
            measures[:1] if spec.baseline and not is_listed and (spec.window or self.wants.period) else ()
        ):
            previous = self._earlier(want.expression, None)
            if (
                not any(
                    asks_in(previous)[0].window == ask.window
                    for one in shown
                    if isinstance(one, Ask)
                    for ask in [one]
                )
                or self.wants.period
            ):
                name = (
                    f"{want.item.name} (previous)"
                    if want.item.name.isascii()
                    else f"{want.item.name}（对比期）"
                )
                item = Item(name, want.item.words, "measure", implied=True)
                columns.insert(columns.index(want) + 1, Want(item, previous))

    def _earlier(self, expression: Expression, baseline: Baseline | None) -> Expression:
        match expression:
            case Ask():
                return self._ask_earlier(expression, baseline)
            case Sum(operator, left, right):
                return Sum(operator, self._earlier(left, baseline), self._earlier(right, baseline))
            case Share(of):
                return Share(self._earlier(of, baseline))
            case Usual(stored, formula, text):
                return Usual(self._ask_earlier(stored, baseline), self._earlier(formula, baseline), text)
        return expression

    def _ask_earlier(self, ask: Ask, baseline: Baseline | None) -> Ask:
        stated, period = self._spec.baseline, self.wants.period
        if isinstance(stated, Window) and not period:
            return replace(ask, window=stated)
        count, unit = (1, period) if period else (ask.window and length(ask.window)) or (1, "month")
        if (baseline or stated) == "year_before":
            count, unit = 1, "year"
        months, days = (
            (count * _MONTHS[unit], 0) if unit in _MONTHS else (0, count * (7 if unit == "week" else 1))
        )
        return replace(ask, window=ask.window and shifted(ask.window, -months, -days), back=(months, days))

    def _ranked(self, words: str) -> Expression | None:
        columns = self.wants.columns
        same = [want for want in columns if pieces(want.item.words) == pieces(words)]
        if named := next(iter(same), None) or self.wants.named(words):
            return named.expression
        if words:
            return self._expression(read_items(words)[-1], ())
        return next((want.expression for want in columns if is_measure(want.item)), None)


def _divides_totals(formula: Operation) -> bool:
    """平均单价 = 金额 / 件数 is itself the average."""
    return formula.operator == "/" and not isinstance(formula.right, Number)
