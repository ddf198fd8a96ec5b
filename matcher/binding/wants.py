"""A spec as the separate things to bind, and the arithmetic that makes each column of them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from assetmatch.intake.spec.calendar import Unit, Window
from assetmatch.intake.spec.formulas import Sign
from assetmatch.intake.spec.items import is_measure
from assetmatch.intake.spec.merging import pieces
from assetmatch.intake.spec.model import Aggregation, Formula, Item, Number, Spec

_OF_ALL = {"total", "number", "count", "全", "部", "合", "计", "总"}
"""Pieces of a name that do not tell one measure from another."""


@dataclass(frozen=True, slots=True)
class Ask:
    """Words to be bound to one column, or to one aggregate. Most fields are as in its `Item`."""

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
    is_of_some_rows: bool = False
    """It is the part of a rate, so only a count under some condition serves it."""
    is_per: bool = False
    """It is a figure for each day or thing, so no plain total serves it."""
    counted_periods: Unit | None = None
    """It is the number of different days or months that the rows are of."""


@dataclass(frozen=True, slots=True)
class Sum:
    """Any arithmetic on two expressions, done after each is aggregated."""

    operator: Sign
    left: "Expression"
    right: "Expression"


@dataclass(frozen=True, slots=True)
class Share:
    """A group's part of the total over all groups."""

    of: "Expression"


@dataclass(frozen=True, slots=True)
class Usual:
    """A column of that name if there is one, and otherwise the usual formula."""

    stored: Ask
    formula: "Expression"
    text: str
    """The formula as it is written."""


Expression = Ask | Number | Sum | Share | Usual


@dataclass(frozen=True, slots=True)
class Want:
    """A column of the report, and what it is made of."""

    item: Item
    expression: Expression


def asks_in(expression: Expression) -> list[Ask]:
    """From left to right, with any repeats."""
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


def distinct_asks(expressions: Iterable[Expression | None]) -> list[Ask]:
    """Those in any of the expressions, each once."""
    return list(dict.fromkeys(ask for one in expressions if one for ask in asks_in(one)))


@dataclass
class Wants:
    """All that a request wants bound, apart from its conditions."""

    spec: Spec
    columns: list[Want] = field(default_factory=list)
    ranked: Expression | None = None
    """What the rows are ranked by."""
    period: Unit | None = None
    """The day, month or year that the rows are grouped by."""
    renamed: Mapping[str, str] = field(default_factory=dict)
    """For some asks' words, what another layer calls the same column."""

    @property
    def asks(self) -> list[Ask]:
        return distinct_asks([*(want.expression for want in self.columns), self.ranked])

    @property
    def listed(self) -> list[Ask]:
        """Those that are columns of the report by themselves."""
        columns = [
            want for want in self.columns if not (want.item.implied and want.expression == self.ranked)
        ]
        return [want.expression for want in columns if isinstance(want.expression, Ask)]

    def has_own_days(self, ask: Ask) -> bool:
        """It is for other days than the report's, which only a measure can be."""
        return ask.window != self.spec.window or any(ask.back)

    def named(self, words: str) -> Want | None:
        """The measure that other words refer to: the nearest whose name holds them, or is held in them."""
        ours = pieces(words) - _OF_ALL
        if not ours:
            return None
        distances: dict[Want, int] = {}
        for want in self.columns:
            if is_measure(want.item) and not want.item.derived:
                theirs = pieces(want.item.words) - _OF_ALL
                if theirs and (theirs <= ours or ours <= theirs):
                    distances[want] = len(ours ^ theirs)
        return min(distances, key=lambda want: distances[want], default=None)
