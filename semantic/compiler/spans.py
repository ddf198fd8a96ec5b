"""Which days each period's number is made from. Worked out here, so that no engine's calendar has a say."""

from datetime import date

from msgspec import Struct

from assetmatch.intake.spec.calendar import DAY, in_months, moved, period_end, period_start
from assetmatch.semantic.ontology.nodes import Definition
from assetmatch.workspace.errors import Refused

MOST_PERIODS = 1100


class Span(Struct, frozen=True):
    period: date
    first: date | None
    """None reaches back to the start of the data."""
    last: date


Spans = tuple[Span, ...]


def periods(start: date, end: date, grain: str | None) -> Spans:
    """The window cut at the periods' edges, and never widened to them."""
    spans: list[Span] = []
    while start <= end:
        if len(spans) == MOST_PERIODS:
            message = f"A running or compared metric takes up to {MOST_PERIODS:,} periods."
            raise Refused("too_many_periods", f"{message} Shorten the window, or use a longer grain.")
        last = min(period_end(start, grain), end) if grain else end
        spans.append(Span(period_start(start, grain) if grain else start, start, last))
        start = last + DAY
    return tuple(spans)


def accumulated(spans: Spans, definition: Definition) -> Spans:
    def first(last: date) -> date | None:
        if definition.window:
            count, unit = _length(definition.window)
            return moved(last + DAY, -count, unit)
        return period_start(last, definition.reset) if definition.reset else None

    return tuple(Span(span.period, first(span.last), span.last) for span in spans)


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
        return Span(span.period, first, last)

    return tuple(map(back, spans))


def extent(spans: Spans) -> tuple[date | None, date]:
    firsts = [span.first for span in spans if span.first]
    return min(firsts) if len(firsts) == len(spans) else None, max(span.last for span in spans)


def _length(text: str) -> tuple[int, str]:
    count, unit = text.split()
    return int(count), unit.rstrip("s")
