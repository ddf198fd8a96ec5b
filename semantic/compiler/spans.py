"""Which days each period's number is made from. Worked out here, so that no engine's calendar has a say."""

from datetime import date

from msgspec import Struct
from msgspec.structs import replace

from assetmatch.intake.spec.calendar import DAY, in_months, moved, period_end, period_start
from assetmatch.semantic.intent import Value
from assetmatch.semantic.ontology.nodes import Definition
from assetmatch.workspace.errors import Refused

MOST_PERIODS = 1100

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
    """Whole months become whole months, and other days keep their dates. 30 February has no rows."""
    count, unit = _length(offset)

    def back(span: Span) -> Span:
        first, last = span.first and moved(span.first, -count, unit), moved(span.last, -count, unit)
        if in_months(unit):
            if span.first and first and first.day != span.first.day:
                first += DAY
            if (span.first is None or span.first.day == 1) and (span.last + DAY).day == 1:
                last = period_end(last, "month")
        return replace(span, first=first, last=last)

    return tuple(map(back, spans))


def extent(spans: Spans) -> tuple[date | None, date]:
    firsts = [span.first for span in spans if span.first]
    return min(firsts) if len(firsts) == len(spans) else None, max(span.last for span in spans)


def _length(text: str) -> tuple[int, str]:
    count, unit = text.split()
    return int(count), unit.rstrip("s")
