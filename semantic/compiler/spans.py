"""Which days each period's number is made from. Worked out here, so that no engine's calendar has a say."""

from datetime import date
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from assetmatch.intake.spec.calendar import DAY, in_months, moved, period_end, period_start
from assetmatch.semantic.intent import Value
from assetmatch.semantic.ontology.nodes import Definition
from assetmatch.workspace.errors import Refused

MOST_PERIODS = 1100
_DAYS_OF_EVERY_MONTH = 28

Cell = tuple[date, tuple[Value, ...]]
"""A period and its labels. Several spans can share one."""
Moves = tuple[Definition, ...]
"""The running and compared metrics above a measure, the outermost first."""


class Span(Struct, frozen=True):
    period: date
    first: date | None
    """None reaches back to the start of the data."""
    last: date
    labels: tuple[Value, ...] = ()
    """Its values of the dimensions that are made from the date."""

    @property
    def cell(self) -> Cell:
        return self.period, self.labels


Spans = tuple[Span, ...]


def periods(start: date, end: date, grain: str | None) -> Spans:
    """The window cut at the periods' edges, and never widened to them."""
    spans: list[Span] = []
    while start <= end:
        check_count(len(spans) + 1)
        last = min(period_end(start, grain), end) if grain else end
        spans.append(Span(period_start(start, grain) if grain else start, start, last))
        start = last + DAY
    return tuple(spans)


def check_count(spans: int) -> None:
    if spans > MOST_PERIODS:
        message = f"A running or compared metric takes up to {MOST_PERIODS:,} periods."
        raise Refused("too_many_periods", f"{message} Shorten the window, or use a longer grain.")


def spans_read(spans: Spans, moves: Moves) -> Spans:
    for one in moves:
        spans = accumulated(spans, one) if one.kind == "cumulative" else earlier(spans, one.offset or "")
    return spans


def accumulated(spans: Spans, definition: Definition) -> Spans:
    """As of each cell's last day."""

    def first(last: date) -> date | None:
        if definition.window:
            count, unit = _length(definition.window)
            return moved(last + DAY, -count, unit)
        return period_start(last, definition.reset) if definition.reset else None

    latest = {span.cell: span for span in spans}
    return tuple(replace(span, first=first(span.last)) for span in latest.values())


def earlier(spans: Spans, offset: str) -> Spans:
    """Months and single days keep their dates, and 30 February has no rows. Other runs keep their length."""
    count, unit = _length(offset)

    def back(span: Span) -> Span:
        first, last = span.first and moved(span.first, -count, unit), moved(span.last, -count, unit)
        if not in_months(unit):
            return replace(span, first=first, last=last)
        if span.first and span.first < span.last and not _is_months(span.first, span.last):
            return replace(span, first=last - (span.last - span.first), last=last)
        if span.first and first and first.day != span.first.day:
            first += DAY
        if span.first != span.last and (span.last + DAY).day == 1:
            last = period_end(last, "month")
        return replace(span, first=first, last=last)

    moved_back = tuple(map(back, spans))
    for one, later in pairwise(moved_back):
        if one.cell == later.cell and later.first and later.first <= min(one.last, later.last):
            message = f"Two runs of days in one row would both read {later.first}, {offset} earlier."
            raise Refused("date_dimension", f"{message} Use the grain day, or an offset in weeks.")
    return moved_back


def _is_months(first: date, last: date) -> bool:
    """Whole ones, also from the 26th to the 25th; a month or year to date; part of one, then whole ones."""
    following = last + DAY
    if first.day == 1 or first.day == following.day <= _DAYS_OF_EVERY_MONTH:
        return True
    return following.day == 1 and first < period_start(last, "month")


def extent(spans: Spans) -> tuple[date | None, date]:
    firsts = [span.first for span in spans if span.first]
    return min(firsts) if len(firsts) == len(spans) else None, max(span.last for span in spans)


def _length(text: str) -> tuple[int, str]:
    count, unit = text.split()
    return int(count), unit.rstrip("s")
