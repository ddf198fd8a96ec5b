"""Dimensions that are made from the date, such as a fiscal year.

A running or compared metric reads other days than the window's, and those have other values of such a
dimension. So it is treated like a grain: it cuts the window into spans, and names them.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from itertools import groupby, pairwise, product

from msgspec.structs import replace

from assetmatch.intake.spec.calendar import DAY, period_start
from assetmatch.semantic.compiler.calendar import Calendar, Days
from assetmatch.semantic.compiler.date_origins import origin_of
from assetmatch.semantic.compiler.date_probes import Probe
from assetmatch.semantic.compiler.day_values import DayValues, Mark
from assetmatch.semantic.compiler.dialects import DIALECTS
from assetmatch.semantic.compiler.paths import Path, Timeline, fans_out
from assetmatch.semantic.compiler.spans import (
    Cell,
    Moves,
    Span,
    Spans,
    check_count,
    extent,
    periods,
    spans_read,
)
from assetmatch.semantic.intent import Value
from assetmatch.semantic.ontology.nodes import Dimension
from assetmatch.semantic.release import Fragments, Release
from assetmatch.semantic.rules import Request
from assetmatch.workspace.errors import Refused, Unavailable

_MARGIN = 370 * DAY
"""Read on each side of the window, to see whether values come round."""
_MOST_DAYS = 80_000
_SAMPLE, _MOST_ROWS = 1000, 200_000
_LONGEST_PAUSE = 92 * DAY
_RULE = "date_dimension"


class DateDimensions:
    """Those of one request."""

    def __init__(
        self, release: Release, fragments: Fragments, request: Request, calendar: Calendar | None
    ) -> None:
        self._release, self._fragments, self._request, self._calendar = release, fragments, request, calendar
        self._probed: dict[tuple[Timeline, str, date | None], DayValues | None] = {}

    def days(self, timeline: Timeline, paths: Mapping[Dimension, Path], moves: Moves) -> Days:
        """For a measure that is under `moves`, or takes a snapshot."""
        request = self._request
        window = request.start, request.end, request.intent.grain
        plain = spans_read(periods(*window), moves) if moves else None
        if not timeline.time[1]:
            return Days(plain)
        first = extent(plain)[0] if plain else request.start
        dated, values = [], {}
        for dimension, path in paths.items():
            origin = origin_of(self._release, self._fragments, timeline, dimension, path)
            if fans_out(path) or origin == "category" or (origin == "mixed" and not moves):
                continue
            if origin == "mixed":
                raise _refusal(dimension.code, "is made from the date and from other columns")
            if origin == "date" and not moves:
                dated.append(dimension.code)
            elif found := self._values(timeline, dimension, path, origin, first):
                if found.is_in_doubt:
                    self._check_readings_agree(dimension, found, plain)
                    continue
                dated.append(dimension.code)
                if moves and not found.is_time_of_day:
                    values[dimension.code] = found
        labels = self._labels(values, moves)
        spans = self._spans(labels, moves) if labels else plain
        return Days(spans, tuple(labels), tuple(code for code in dated if code not in labels))

    def _check_readings_agree(self, dimension: Dimension, found: DayValues, plain: Spans | None) -> None:
        """As a period or not, it gives the same numbers if each period reads only days of one value."""
        request, grain = self._request, self._request.intent.grain
        if plain:
            own = periods(request.start, request.end, grain)
            seen = [
                found.between(one.first, one.last) | found.between(read.first, read.last)
                for one, read in zip(own, plain, strict=True)
            ]
        else:
            days = (day for day in found.days if request.start <= day <= request.end)
            by_period = groupby(days, lambda day: grain and period_start(day, grain))
            seen = [{mark.value for day in run for mark in found.marks[day]} for _, run in by_period]
        if any(len(values) > 1 for values in seen):
            raise _refusal(
                dimension.code,
                "changes with the date, and the rows do not tell whether its values are periods",
                f"The number depends on it. In the model, give {dimension.entity}.{dimension.field} "
                "`role: time` if they are, or `role: category` if they are not.",
            )

    def _values(
        self, timeline: Timeline, dimension: Dimension, path: Path, origin: str, first: date | None
    ) -> DayValues | None:
        """None if the dimension does not follow the date."""
        request, calendar = self._request, self._calendar
        if calendar is None:
            if origin == "other":
                return None
            raise Refused("calendar_unread", f"The days of {dimension.code} must be read from the warehouse.")
        start = request.start - _MARGIN
        first = start if origin == "date" else first and min(first, start)
        if (key := (timeline, dimension.code, first)) not in self._probed:
            last = min(request.end, date.max - 2 * _MARGIN) + _MARGIN
            dialect = DIALECTS[calendar.engine]
            probe = Probe(
                self._release, calendar.fragments(), dialect, timeline, dimension, path, first, last
            )
            self._probed[key] = self._read(calendar, probe, origin)
        return self._probed[key]

    def _read(self, calendar: Calendar, probe: Probe, origin: str) -> DayValues | None:
        request, code = self._request, probe.dimension.code
        filters = [one for one in request.restrictions if one.dimension.code == code]
        if origin != "date" and not _may_follow_the_date(calendar, probe, origin == "suspect"):
            return None
        if origin == "date" and (request.end - request.start).days > _MOST_DAYS:
            raise Refused("too_many_periods", f"With {code}, a window takes up to {_MOST_DAYS:,} days.")
        computed = probe.computed(filters) if origin == "date" else None
        if origin == "date" and not computed:
            probe = replace(probe, first=None)
        rows = calendar.select(computed or probe.stored(filters), _MOST_ROWS)
        marks: dict[date, set[Mark]] = {}
        counts = Counter[Value]()
        for day, value, count, passing in rows:
            counts[value] += int(count or 0)
            if day is not None:
                marks.setdefault(date.fromisoformat(str(day)[:10]), set()).add(Mark(value, bool(passing)))
        found = DayValues({day: frozenset(values) for day, values in marks.items()}, counts)
        if origin == "date":
            return found
        is_calendar_table = (
            bool(probe.timeline.path) and counts.total() == len(marks) > (request.end - request.start).days
        )
        verdict = found.follow_the_date(origin == "suspect" or is_calendar_table)
        found.is_in_doubt = verdict == "perhaps"
        return None if verdict == "no" else found

    def _labels(self, values: dict[str, DayValues], moves: Moves) -> dict[str, DayValues]:
        """Without those that come round, so that Mondays are set against Mondays, unless rows are days."""
        recurring = [code for code, found in values.items() if found.recurs]
        if not recurring:
            return values
        cut = self._cut(values, widest=True)
        rows_are_days = len({one.cell for one in cut}) == len(cut) and all(s.first == s.last for s in cut)
        if _is_running(moves):
            for code in recurring:
                if rows_are_days != (code in self._request.intent.dimensions):
                    raise _refusal(
                        code,
                        "comes round again, so a running metric could be over all days, or only such days",
                        "For all, group by it with the grain day. Otherwise accumulate a filtered metric.",
                    )
        return values if rows_are_days else {c: found for c, found in values.items() if c not in recurring}

    def _spans(self, labels: dict[str, DayValues], moves: Moves) -> Spans:
        request, names = self._request, " and ".join(labels)
        certain, widest = self._cut(labels, widest=False), self._cut(labels, widest=True)
        check_count(len(certain))
        spans = spans_read(certain, moves)
        if certain != widest:
            days = sorted({day for found in labels.values() for day in found.days})
            if _rows_read(spans, days) != _rows_read(spans_read(widest, moves), days):
                raise _refusal(
                    names,
                    "follows the date, but the stored rows do not tell on which days its values begin",
                    "Use a grain, or a dimension that is an expression over the time field or comes from a "
                    "calendar table.",
                )
        if _is_running(moves) and _has_long_pause(widest):
            message = "puts days that are far apart in one row, and a running metric is as of one day"
            raise _refusal(names, message, "Add the grain year, or shorten the window.")
        blank = (None,) * sum(one.code in labels for one in request.dimensions)
        return spans or (Span(request.start, request.end + DAY, request.end, blank),)

    def _cut(self, labels: Mapping[str, DayValues], widest: bool) -> Spans:
        """The window's runs of days, by row. A day in doubt is in none or, if `widest`, in all it may be."""
        request, grain = self._request, self._request.intent.grain
        grouped = [code in request.intent.dimensions for code in labels]
        runs: dict[Cell, list[list[date]]] = {}
        for day in (request.start + DAY * number for number in range((request.end - request.start).days + 1)):
            choices = [_choices(code, found, day, widest) for code, found in labels.items()]
            period = period_start(day, grain) if grain else request.start
            for names in {
                tuple(value for value, is_shown in zip(values, grouped, strict=True) if is_shown)
                for values in product(*choices)
            }:
                own = runs.setdefault((period, names), [])
                if own and own[-1][1] + DAY == day:
                    own[-1][1] = day
                else:
                    own.append([day, day])
        return tuple(Span(cell[0], first, last, cell[1]) for cell, own in runs.items() for first, last in own)


def _choices(code: str, found: DayValues, day: date, widest: bool) -> list[Value]:
    marks, is_certain = found.on(day)
    if not is_certain:
        return [mark.value for mark in marks] if widest else []
    if len(marks) > 1:
        raise _refusal(code, f"follows the time, but has several values on {day}")
    return [mark.value for mark in marks if mark.passes]


def _may_follow_the_date(calendar: Calendar, probe: Probe, is_suspect: bool) -> bool:
    """A few rows rule out nearly every dimension. Some may be out of line, and more of a suspect's."""
    try:
        rows = [row for row in calendar.select(probe.sample(), _SAMPLE) if row[1] is not None]
    except Unavailable as error:
        if is_suspect or error.rule != "unavailable":
            raise
        return False  # The SQL can still be explained. Running it fails in the same way.
    days = len({day for day, _ in rows})
    return len(set(rows)) - days <= (len(rows) / 4 if is_suspect else days / 50)


def _rows_read(spans: Spans, days: Sequence[date]) -> dict[Cell, set[date]]:
    read: dict[Cell, set[date]] = {}
    for span in spans:
        if own := days[bisect_left(days, span.first or date.min) : bisect_right(days, span.last)]:
            read.setdefault(span.cell, set()).update(own)
    return read


def _has_long_pause(spans: Spans) -> bool:
    return any(
        one.cell == later.cell and later.first and later.first - one.last > _LONGEST_PAUSE
        for one, later in pairwise(spans)
    )


def _is_running(moves: Moves) -> bool:
    return any(one.kind == "cumulative" for one in moves)


def _refusal(code: str, why: str, advice: str = "") -> Refused:
    advice = advice or "A running or compared metric cannot be split by it. Use a grain in its place."
    return Refused(_RULE, f"{code} {why}. {advice}")
