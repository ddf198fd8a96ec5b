"""What the compiler turns into SQL: facts with their joins, and columns worked out from their totals."""

from collections.abc import Iterator
from datetime import date
from typing import Literal

from msgspec import Struct
from msgspec.structs import astuple

from assetmatch.catalogs.structure.model import TimeFormat
from assetmatch.intake.spec.calendar import Unit, Window


class Node(Struct, frozen=True, tag=True, omit_defaults=True):
    pass


class Column(Node, frozen=True):
    source: str
    """The `name` of a source of the fact, or of an enclosing `Exists`."""
    name: str
    member: tuple[str, ...] = ()
    """The way into a STRUCT."""
    sql: str = ""
    """For a release's field: its checked SQL, in which any `{slot}` stands for the source."""

    @property
    def is_bare(self) -> bool:
        return not self.member and not self.sql.endswith(")")


class Constant(Node, frozen=True):
    value: str | int | float | bool | None
    stands_for: Literal["number", "date", "timestamp"] | None = None
    """For a text that is to be read as something else. A day or a time is in ISO format."""


class Fragment(Node, frozen=True):
    """A modeller's SQL, which the gate has checked and written for one engine. It is a value or a test."""

    sql: str
    sources: tuple[tuple[str, str], ...] = ()
    """Each `{slot}` that stands for a source, with that source's name."""
    values: tuple[tuple[str, "Value"], ...] = ()
    """Each that stands for a value."""


class Zone(Struct, frozen=True):
    """Where days begin, and the days that a query can show."""

    name: str
    first: date
    last: date


class Time(Node, frozen=True):
    """A column that dates rows. Its format is never `date_key`: the calendar table is joined instead."""

    column: Column
    format: TimeFormat
    zone: Zone | None = None
    """For instants, in a session that runs in UTC. Without it, days are the session's."""


class Period(Node, frozen=True):
    """The first day of the period that a time falls in, once it is moved on by `months` and `days`."""

    time: Time
    unit: Unit
    months: int = 0
    days: int = 0


class DatePart(Node, frozen=True):
    """A number. Monday is weekday 1."""

    time: Time
    part: Literal["year", "month", "weekday", "hour"]


class Elapsed(Node, frozen=True):
    """Days are counted between dates, whatever the time of day. The other units keep their fractions."""

    start: Time
    end: Time | None
    """None is now."""
    unit: Literal["day", "hour", "minute", "second"] = "day"


class Decoded(Node, frozen=True):
    """What a stored code means. One that is not listed is shown as it is."""

    column: Column
    meanings: tuple[tuple[Constant, str], ...]


class Arithmetic(Node, frozen=True):
    """Division keeps fractions, and gives NULL for a zero divisor."""

    operator: Literal["+", "-", "*", "/"]
    left: "Value"
    right: "Value"


class Call(Node, frozen=True):
    function: Literal["coalesce", "abs", "lower", "number", "text", "words"]
    """`number` and `text` are casts. `words` joins texts with a space."""
    arguments: tuple["Value", ...]


class Aggregate(Node, frozen=True):
    function: Literal["sum", "avg", "min", "max", "count", "count_distinct", "written"]
    """With `written`, the argument is a `Fragment` that has aggregates of its own."""
    argument: "Value | None" = None
    """None counts rows."""
    where: "Test | None" = None


class Group(Node, frozen=True):
    """One of the facts' groups, by position."""

    position: int


class Measure(Node, frozen=True):
    """One of the facts' measures, by name."""

    name: str


class Total(Node, frozen=True):
    """A value summed over all the rows of the result before any is cut, or over those with these groups."""

    value: "Value"
    within: tuple[Group, ...] = ()


class Compare(Node, frozen=True):
    operator: Literal["=", "<>", "<", "<=", ">", ">="]
    left: "Value"
    right: "Value"


class Same(Node, frozen=True):
    """They are equal, or both NULL."""

    left: "Value"
    right: "Value"


class Among(Node, frozen=True):
    value: "Value"
    constants: tuple[Constant, ...]


class Contains(Node, frozen=True):
    value: "Value"
    text: str


class IsNull(Node, frozen=True):
    value: "Value"


class Within(Node, frozen=True):
    time: Time
    window: Window


class Latest(Node, frozen=True):
    """The column has the greatest value of its whole table, among the rows in `window` if there is one.

    With `per`, the greatest in each such period passes. `time` is needed for either. It is the same
    column, or the date of the calendar table that the column's source is joined to.
    """

    column: Column
    time: Time | None = None
    window: Window | None = None
    per: Unit | None = None


class Valid(Node, frozen=True):
    """The version that holds at a time, or today. An end that is NULL or empty is open.

    An end with a time of day is the next version's start. One that is a day is the version's last day,
    unless `end_is_next_start`. A version that ends today is never today's.
    """

    start: Time | None
    end: Time
    at: Time | None = None
    end_is_next_start: bool = False


class Not(Node, frozen=True):
    """All the rows that fail the test, those where it is NULL too."""

    test: "Test"


class AllOf(Node, frozen=True):
    tests: tuple["Test", ...]


class AnyOf(Node, frozen=True):
    tests: tuple["Test", ...]


class Exists(Node, frozen=True):
    """The first source's `on` ties it to a source outside."""

    sources: tuple["Source", ...]
    where: tuple["Test", ...] = ()


Value = (
    Column
    | Constant
    | Period
    | DatePart
    | Elapsed
    | Decoded
    | Arithmetic
    | Call
    | Aggregate
    | Group
    | Measure
    | Total
    | Fragment
)
Test = (
    Compare
    | Among
    | Contains
    | IsNull
    | Within
    | Latest
    | Valid
    | Not
    | AllOf
    | AnyOf
    | Exists
    | Same
    | Fragment
)


class Table(Node, frozen=True):
    id: str
    """In the catalog."""
    names: tuple[tuple[str, ...], ...]
    """Its database, if any, and its name. Several are shards, whose rows are read together."""
    sql: str = ""
    """In place of names: a release's checked SQL for it."""


class Source(Struct, frozen=True, omit_defaults=True):
    name: str
    """Unique in its fact, and fit to be an alias."""
    table: "Table | Query"
    on: tuple[tuple[Value, Value], ...] = ()
    """Equalities, with the side of an earlier source first. Empty for a fact's first source."""
    pins: tuple[Test, ...] = ()
    """They choose one snapshot or version. A row that then finds no partner is kept, unless `required`."""
    required: bool = False
    joined_first: tuple["Source", ...] = ()
    """Sources that it meets before it meets the earlier ones."""


class Fact(Struct, frozen=True, omit_defaults=True):
    """One pass over the rows of its first source."""

    sources: tuple[Source, ...]
    where: tuple[Test, ...] = ()
    groups: tuple[Value, ...] = ()
    """Every fact of a query has the same number, in the same order."""
    measures: tuple[tuple[str, Aggregate], ...] = ()
    """Each with a name that is unique in the query."""
    adds_groups: bool = True
    """If not, its totals are shown only for the groups that another fact has."""


class Output(Struct, frozen=True):
    name: str
    value: Value


class Order(Struct, frozen=True):
    value: Value
    descending: bool = False


class Query(Node, frozen=True):
    """A query with groups or measures has a row for each group, and its outputs, `having` and `order` are
    made of `Group` and `Measure`. One with neither lists the rows of its only fact, and uses its columns.
    """

    facts: tuple[Fact, ...]
    outputs: tuple[Output, ...]
    having: tuple[Test, ...] = ()
    order: tuple[Order, ...] = ()
    limit: int | None = None
    limit_within: tuple[Value, ...] = ()
    """The limit is for each value of these, and keeps ties."""


def walk(*roots: object, stop: tuple[type, ...] = ()) -> Iterator[Struct]:
    """Every node under these, parents first. One of a type in `stop` is given, but not entered."""
    waiting = list(reversed(roots))
    while waiting:
        one = waiting.pop()
        if isinstance(one, tuple):
            waiting += reversed(one)
        elif isinstance(one, Struct):
            yield one
            if not isinstance(one, (Column, Constant, Table, Window, *stop)):
                waiting += reversed(astuple(one))
