"""Breaks a spec's items into the asks to bind, following formulas, shares and comparisons."""

from dataclasses import replace

from assetmatch.intake.spec.calendar import Unit, Window, length, shifted, stepped
from assetmatch.intake.spec.formulas import operands, read_formula
from assetmatch.intake.spec.items import aggregation_in, is_measure, read_items
from assetmatch.intake.spec.merging import pieces
from assetmatch.intake.spec.model import Baseline, Formula, Item, Number, Operand, Operation, Spec
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.implied_formulas import Per, Rate, elapsed_in, per_in, rate_in
from assetmatch.matcher.binding.terms import known
from assetmatch.matcher.binding.wants import Ask, Expression, Share, Sum, Usual, Want, Wants, asks_in
from assetmatch.matcher.wording import say
from assetmatch.vocab.normalise import language_of

_A_TIME = (
    r"(?:日期|时间|日)$|今天"
    r"|\b(?:date|time|today|now)\b"
    r"|\w+ed(?: at| on)?$"
)
_THIS_PERIOD = r"^[当本该](?:月|日|天|期|周|年)"
_A_COUNT_OF_ROWS = "次数"
_OWN_LABELS = "name id number no code 名称 编号 姓名 编码"


def wants_of(spec: Spec) -> Wants:
    return _Decomposer(spec).wants()


class _Decomposer:
    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._wants = Wants(spec, period=next((item.period for item in spec.items if item.period), None))

    def wants(self) -> Wants:
        """The plain items are read first, since shares, comparisons and the ranking refer to them."""
        spec, wants = self._spec, self._wants
        plain = [item for item in spec.items if not item.derived or item.formula]
        wants.columns = [Want(item, self._expression(item)) for item in plain]
        by_item = {want.item: want for want in wants.columns}
        wants.columns = [by_item.get(item) or Want(item, self._derived(item)) for item in spec.items]
        self._add_baseline_column()
        if spec.ranking:
            wants.ranked = self._ranked(spec.ranking.by)
        return wants

    def _expression(self, item: Item, within: tuple[Item, ...] = ()) -> Expression:
        """An item by its formula or its name. `within` are the items whose formulas led here."""
        ask = Ask(
            item.words,
            role=item.role or ("measure" if item.formula or item.derived or within else ""),
            aggregation=item.aggregation,
            of=item.of,
            remark=item.remark,
            defined=item.defined,
            period=item.period,
            time=item.time,
            window=item.window or self._spec.window,
        )
        if item.formula and operands(item.formula):
            expression = self._formula(item.formula, replace(ask, role=item.role), (*within, item))
        else:
            expression = self._usual(ask, (*within, item)) or ask
        if item.baseline and not item.derived:
            return self._earlier(expression, item.baseline)
        return expression

    def _usual(self, ask: Ask, within: tuple[Item, ...]) -> Usual | None:
        """The ask with its usual formula, if it is a metric that has one, such as 客单价 or 超时率."""
        text = known()["metrics"].get(ask.words.lower())
        if text and (formula := read_formula(text)):
            return Usual(ask, self._formula(formula, replace(ask, aggregation=None), within), text)
        if elapsed := elapsed_in(ask.of or ask.words):
            text = " - ".join(side.words for side in operands(elapsed))
            return Usual(ask, replace(ask, formula=elapsed), text)
        if ask.role != "group" and (per := per_in(ask.words)) and not self._has_a_row_for_each(per):
            return self._per(ask, per, within)
        rate = rate_in(within[-1], self._spec.items) if ask.role != "group" and not ask.aggregation else None
        return self._rate(ask, rate, within) if rate else None

    def _has_a_row_for_each(self, per: Per) -> bool:
        """Beside a column of regions, "revenue per region" is the revenue."""
        if per.period:
            return per.period == self._wants.period
        labels = (item for item in self._spec.items if not (is_measure(item) or per_in(item.words)))
        return any(
            pieces(per.each) <= pieces(item.words) <= pieces(f"{per.each} {_OWN_LABELS}") for item in labels
        )

    def _per(self, ask: Ask, per: Per, within: tuple[Item, ...]) -> Usual:
        """The total over the number of things, of the window's days, or else of the days that have rows."""
        measure = replace(ask, role="measure")
        total = self._operand(Operand(per.of), measure, within)
        span = length(ask.window) if ask.window and not self._wants.period else None
        if span and span[1] == per.period:
            return Usual(replace(ask, is_per=True), Sum("/", total, Number(span[0])), f"{per.of} / {span[0]}")
        if per.period:
            name = say(language_of(ask.words), f"{per.period}s_with_rows")
            count: Expression = Ask(name, "measure", window=ask.window, counted_periods=per.period)
        else:
            name = _as_measure(per.each)
            count = self._operand(Operand(name), measure, within)
        return Usual(replace(ask, is_per=True), Sum("/", total, count), f"{per.of} / {name}")

    def _rate(self, ask: Ask, rate: Rate, within: tuple[Item, ...]) -> Usual:
        """Of the report's own measures, or else the rows that the name describes over all rows."""
        counting = Ask(_A_COUNT_OF_ROWS, "measure", time=ask.time, window=ask.window)
        described = replace(counting, words=_as_measure(rate.of), is_of_some_rows=True)
        part = self._expression(rate.part, within) if rate.part else described
        whole = self._expression(rate.whole, within) if rate.whole else counting
        if isinstance(part, Ask) and rate.part and not rate.whole:
            part = replace(part, is_of_some_rows=True)
        all_rows = "all rows" if ask.words.isascii() else "全部记录数"
        names = rate.part.name if rate.part else described.words, rate.whole.name if rate.whole else all_rows
        return Usual(ask, Sum("/", part, whole), " / ".join(names))

    def _formula(self, formula: Formula, ask: Ask, within: tuple[Item, ...]) -> Expression:
        """The formula that defines `ask`: arithmetic on totals, or one ask that works it out for each row."""
        if isinstance(formula, Number):
            return formula
        if isinstance(formula, Operand):
            return self._operand(formula, ask, within)
        if _is_for_each_row(formula, ask):
            return replace(ask, formula=formula)
        left, right = self._formula(formula.left, ask, within), self._formula(formula.right, ask, within)
        return Sum(formula.operator, left, right)

    def _operand(self, operand: Operand, ask: Ask, within: tuple[Item, ...]) -> Expression:
        """Another item of the report that the operand names, or else words to be found in the catalog."""
        item = read_items(pattern(_THIS_PERIOD).sub("", operand.words))[-1]
        if not operand.aggregation and (other := self._item_like(item, within)):
            return self._expression(other, within)
        return Ask(
            item.words,
            role="measure" if ask.role else "",
            aggregation=operand.aggregation or item.aggregation,
            of=item.words if operand.aggregation else item.of,
            remark=item.remark,
            time=ask.time,
            window=item.window or ask.window,
        )

    def _item_like(self, operand: Item, within: tuple[Item, ...]) -> Item | None:
        """The item that an operand refers to. It is never one of `within`, or a formula would not end."""
        names = (pieces(operand.words), pieces(operand.of or operand.words))
        for item in self._spec.items:
            is_open = item not in within and item.role != "group"
            if is_open and item.window in (None, operand.window) and pieces(item.words) in names:
                return item
        # In "open rate (opened / sent)", each word is short for a measure of the report.
        measures = [one for one in self._spec.items if one not in within and one.role == "measure"]
        holders = [one for one in measures if not one.formula and names[0] and names[0] < pieces(one.words)]
        return (
            holders[0]
            if len(holders) == 1 and len(operand.words.split()) == 1 and operand.words.isascii()
            else None
        )

    def _derived(self, item: Item) -> Expression:
        """A share, a difference or a growth rate, such as 占比 or 同比."""
        base = self._base_of(item)
        if item.derived == "share":
            return Share(base)
        previous = self._earlier(base, item.baseline)
        change = Sum("-", base, previous)
        return change if item.derived == "difference" else Sum("/", change, previous)

    def _base_of(self, item: Item) -> Expression:
        """What a derived item is of: the measure that it names, else one beside it, else its own words."""
        is_share, window = item.derived == "share", self._spec.window
        if (item.of or is_share) and (named := self._wants.named(item.of or item.words)):
            return named.expression
        beside = self._measure_beside(item)
        if item.of and (is_share or not beside):
            aggregation, of = aggregation_in(item.of)
            return Ask(_as_measure(item.of), "measure", aggregation, of, window=window)
        if beside:
            return beside.expression
        return Ask(_A_COUNT_OF_ROWS if is_share else item.words, "measure", window=window)

    def _measure_beside(self, item: Item) -> Want | None:
        """A share is of the last measure before it. A comparison is of the first."""
        before = self._spec.items[: self._spec.items.index(item)]
        measures = [want for want in self._wants.columns if is_measure(want.item) and not want.item.baseline]
        earlier = [want for want in measures if want.item in before]
        if earlier and item.derived == "share":
            return earlier[-1]
        return next(iter(earlier or measures), None)

    def _add_baseline_column(self) -> None:
        """A comparison shows both of the figures that it compares, unless the request lists its own."""
        spec, columns, period = self._spec, self._wants.columns, self._wants.period
        if not spec.baseline or not (spec.window or period) or _lists_its_figures(spec):
            return
        compared = next((want for want in columns if _is_current_measure(want.item)), None)
        if not compared:
            return
        previous = self._earlier(compared.expression, None)
        is_shown = any(asks_in(previous)[0].window == ask.window for ask in self._wants.listed)
        if period or not is_shown:
            columns.insert(columns.index(compared) + 1, Want(_previous_item(compared.item), previous))

    def _earlier(self, expression: Expression, baseline: Baseline | None) -> Expression:
        """The same, for the days that it is compared with."""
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
        """For the window that the request states, or else for a year or a period before its own."""
        stated, period = self._spec.baseline, self._wants.period
        if isinstance(stated, Window) and not period:
            return replace(ask, window=stated)
        if (baseline or stated) == "year_before":
            months, days = _months_and_days(1, "year")
        else:
            months, days = _one_period(period, ask.window)
        return replace(ask, window=ask.window and shifted(ask.window, -months, -days), back=(months, days))

    def _ranked(self, words: str) -> Expression | None:
        """What the rows are ranked by: the column that the words name, else they, else the first measure."""
        columns = self._wants.columns
        same = next((want for want in columns if pieces(want.item.words) == pieces(words)), None)
        if named := same or self._wants.named(words):
            return named.expression
        if words:
            return self._expression(read_items(words)[-1])
        return next((want.expression for want in columns if is_measure(want.item)), None)


def _is_for_each_row(formula: Operation, ask: Ask) -> bool:
    """It is worked out before it is aggregated, as price times quantity is."""
    if _multiplies_columns(formula) or _subtracts_times(formula):
        return True
    return ask.aggregation in ("avg", "min", "max") and not _divides_totals(formula)


def _multiplies_columns(formula: Operation) -> bool:
    has_number = isinstance(formula.left, Number) or isinstance(formula.right, Number)
    return formula.operator == "*" and not has_number


def _subtracts_times(formula: Operation) -> bool:
    """As 签收时间 - 发货时间 does."""
    if formula.operator != "-":
        return False
    sides = operands(formula)
    return len(sides) == 2 and all(pattern(_A_TIME).search(side.words) for side in sides)


def _divides_totals(formula: Operation) -> bool:
    """平均单价 = 金额 / 件数 is itself the average."""
    return formula.operator == "/" and not isinstance(formula.right, Number)


def _as_measure(words: str) -> str:
    """A share of things is of their number: 订单 becomes 订单数."""
    if is_measure(Item("", words)):
        return words
    return f"{words} count" if words.isascii() else f"{words}数"


def _lists_its_figures(spec: Spec) -> bool:
    """The request lists a measure, or a column for the earlier period."""
    return any(
        (item.role == "measure" and not item.implied) or (item.baseline and not item.derived)
        for item in spec.items
    )


def _is_current_measure(item: Item) -> bool:
    return is_measure(item) and not item.derived and not item.baseline


def _previous_item(item: Item) -> Item:
    name = f"{item.name} (previous)" if item.name.isascii() else f"{item.name}（对比期）"
    return Item(name, item.words, "measure", implied=True)


def _one_period(period: Unit | None, window: Window | None) -> tuple[int, int]:
    """The months and days of the report's period, else of the window, else of a month."""
    if period:
        return _months_and_days(1, period)
    span = length(window) if window else None
    return _months_and_days(*span) if span else _months_and_days(1, "month")


def _months_and_days(count: int, unit: Unit) -> tuple[int, int]:
    later = stepped("day", count, unit)
    return later.months, later.days
