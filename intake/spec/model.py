"""A request as one typed value. It holds the user's words, and no catalog ids."""

from typing import Literal

from msgspec import Struct

from assetmatch.intake.spec.calendar import Unit, Window

Aggregation = Literal["sum", "avg", "max", "min", "count", "distinct"]
Role = Literal["", "group", "measure"]
Baseline = Literal["year_before", "period_before"]
Operator = Literal["", "=", "<>", "<", "<=", ">", ">=", "between", "contains"]


class Part(Struct, frozen=True, omit_defaults=True):
    pass


class Operand(Part, frozen=True, tag=True):
    """Another item, or words to be found in the catalog."""

    words: str
    aggregation: Aggregation | None = None


class Number(Part, frozen=True, tag=True):
    value: float


class Operation(Part, frozen=True, tag=True):
    operator: Literal["+", "-", "*", "/"]
    left: "Formula"
    right: "Formula"


Formula = Operand | Number | Operation


class Item(Part, frozen=True):
    """A column of the report."""

    name: str
    """As the user spelled it."""
    words: str
    """What is to be found: the name without its window and its remark."""
    role: Role = ""
    """Empty if the request does not say."""
    aggregation: Aggregation | None = None
    of: str = ""
    """What is aggregated: `words` without the one that says how."""
    remark: str = ""
    """What brackets or a definition say of it."""
    defined: str = ""
    """The words of its name that the remark defines."""
    formula: Formula | None = None
    window: Window | None = None
    time: str = ""
    """The event that dates it, if that is not the whole request's."""
    period: Unit | None = None
    """It is the day, month or year that the rows are grouped by."""
    derived: Literal["share", "growth", "difference"] | None = None
    """It is that of `of`, or of the measure before it."""
    baseline: Baseline | None = None
    """What it is compared with or, if it is not derived, the window that it is for."""
    required: bool = True
    implied: bool = False
    """The request mentions it without listing it."""


class Condition(Part, frozen=True):
    """A limit on rows or on totals. With no operator, `subject` describes the rows, as 已发货 does."""

    text: str
    subject: str = ""
    operator: Operator = ""
    values: tuple[str | int | float, ...] = ()
    other: str = ""
    """The words that it is compared with, in place of values."""
    unit: str = ""
    negated: bool = False
    window: Window | None = None
    """With no operator, the days in which what `subject` denies did not happen.

    With one, the days that the time `subject` lies in, as for 到期日早于今天. `other` then has their words.
    """
    apart: bool = False
    """Each of the values that it lists is to have a row of its own."""
    implied: bool = False
    """It stands in a title or in passing, and may be no limit at all."""


class Ranking(Part, frozen=True):
    by: str = ""
    """Empty for the first measure."""
    descending: bool = True
    limit: int | None = None
    within: str = ""


class Doubt(Part, frozen=True):
    """Words that can be read in two ways, or that contradict others."""

    words: str
    why: str
    """A key of the matcher's wording."""


class Spec(Struct, frozen=True):
    items: tuple[Item, ...] = ()
    subject: tuple[str, ...] = ()
    """What the rows are about, such as a title."""
    conditions: tuple[Condition, ...] = ()
    kept: tuple[str, ...] = ()
    """Rows that it says count too, such as 已删除的也算."""
    window: Window | None = None
    time: str = ""
    """The time that the window is said to apply to, as in 按支付时间."""
    event: str = ""
    """The words that say what happened in the window, such as "placed"."""
    baseline: Baseline | Window | None = None
    """What the window is compared with."""
    ranking: Ranking | None = None
    shape: Literal["rows", "totals"] | None = None
    remarks: tuple[str, ...] = ()
    """What it says of how all amounts are worked out, such as 不扣退款."""
    tables: tuple[str, ...] = ()
    chatter: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    unplaced: tuple[str, ...] = ()
    """Words that may matter, and that have no place in the spec or, in an answer, in the plan."""
