"""A dimension's value on each day, and whether stored values follow the date."""

import re
from bisect import bisect_left
from collections.abc import Callable, Mapping
from datetime import date
from itertools import groupby

from msgspec import Struct

from assetmatch.semantic.intent import Value

_ALMOST_A_YEAR = 350
"""In days. A week's number is back after 358, and a lunar month's after 354."""
_LONGEST_GAP = 92
"""Days with no row between two of one value have it too, unless it could have come round again."""
_LEAST_DAYS, _LEAST_VALUES, _LEAST_ROWS_A_DAY = 28, 3, 3
"""With less, a column of any meaning may follow the date by chance."""
_MOST_RUNS_A_VALUE = 4
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d|(?<=FY)\d\d(?!\d)", re.IGNORECASE)


class Mark(Struct, frozen=True):
    value: Value
    passes: bool
    """Whether the request's filters keep it."""


class DayValues:
    """`marks` has, in order, the days that have rows. `rows` is how many those are."""

    def __init__(self, marks: Mapping[date, frozenset[Mark]], rows: int) -> None:
        self.marks, self.days, self._rows = marks, list(marks), rows
        known = {day: {mark.value for mark in found} - {None} for day, found in marks.items()}
        self._values = {day: min(found, key=str) for day, found in known.items() if len(found) == 1}
        self._is_mostly_single = len(self._values) >= sum(len(found) > 1 for found in known.values())
        self.recurs = _recurs(self._values)
        """Whether a value comes round within a year, as a weekday does. If not, each value is a period."""
        months = {(day.replace(day=1), found) for day, found in marks.items()}
        is_monthly = len(marks) >= _LEAST_DAYS and len(months) == len(dict(months))
        self._months = dict(months) if is_monthly else {}
        """By their first days, if no value changes within a month."""

    @property
    def is_time_of_day(self) -> bool:
        """Every day has the same values. The first and the last may have been read in part."""
        whole = set(list(self.marks.values())[1:-1])
        return len(whole) == 1 and len(whole.pop()) > 1

    def follow_the_date(self, is_suspect: bool) -> bool:
        """For stored values. It also settles `recurs`, which days with no rows can make wrong."""
        values = self._values
        years = [_is_near(str(value), day) for day, value in values.items()]
        if not values or not self._is_mostly_single or False in years:
            return False
        count, has_years = len(set(values.values())), all(years)
        is_long = len(values) >= _LEAST_DAYS
        is_plain = is_long and count >= _LEAST_VALUES and self._rows >= _LEAST_ROWS_A_DAY * len(self.marks)
        if not (has_years or is_plain or (is_suspect and count > 1)):
            return False
        if is_long and count > 1 and (self._is_set_by(date.weekday) or self._is_set_by(lambda day: day.day)):
            self.recurs = True
            return True
        runs = sum(1 for _ in groupby(values.values()))
        # Late postings break a period's run of days in a few places.
        is_nearly_periods = is_long and runs <= _MOST_RUNS_A_VALUE * count <= len(values) / 2
        is_yearly = self._is_set_by(lambda day: day.month) or self._is_set_by(_week)
        follows, self.recurs = not self.recurs or is_nearly_periods or is_yearly, False
        return follows

    def on(self, day: date) -> tuple[frozenset[Mark], bool]:
        """What the day may have, and whether that is certain. One with no row may have its neighbours'."""
        if day in self.marks:
            return self.marks[day], True
        if month := self._months.get(day.replace(day=1)):
            return month, True
        place = bisect_left(self.days, day)
        near = self.days[max(place - 1, 0) : place + 1]
        marks = frozenset[Mark]().union(*(self.marks[one] for one in near))
        is_inside = len(near) == 2 and len(marks) == 1 and (near[1] - near[0]).days <= _LONGEST_GAP
        return marks, is_inside and not self.recurs

    def _is_set_by(self, part: Callable[[date], int]) -> bool:
        pairs = {(part(day), value) for day, value in self._values.items()}
        return len(pairs) == len({key for key, _ in pairs})


def _week(day: date) -> int:
    return day.isocalendar().week


def _recurs(values: Mapping[date, Value]) -> bool:
    began: dict[Value, date] = {}
    runs = groupby(values, values.__getitem__)
    next(runs, None)  # It may have begun before the days that were read.
    for value, days in runs:
        day = next(days)
        if value in began and (day - began[value]).days < _ALMOST_A_YEAR:
            return True
        began[value] = day
    return False


def _is_near(text: str, day: date) -> bool | None:
    """Whether the year in a value is the day's, or next to it. None if it holds no year."""
    found = _YEAR.search(text)
    return found and (int(found[0]) - day.year) % 100 in (99, 0, 1)
