"""A dimension's value on each day, and whether stored values follow the date."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from itertools import groupby, pairwise
from math import lgamma, log
from typing import Literal

from msgspec import Struct

from assetmatch.semantic.intent import Value

_ALMOST_A_YEAR = 350
"""In days. A week's number is back after 358, and a lunar month's after 354."""
_LONGEST_GAP = 92
"""Days with no row between two of one value have it too, unless it could have come round again."""
_LEAST_DAYS, _LEAST_VALUES = 28, 3
_SURE, _DOUBTFUL = 0.001, 0.05
"""The chance of a pattern, up to which it marks a period, and up to which it may."""
_MOST_RUNS_A_VALUE = 4
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d|(?<=FY)\d\d(?!\d)", re.IGNORECASE)

Verdict = Literal["yes", "perhaps", "no"]


class Mark(Struct, frozen=True):
    value: Value
    passes: bool
    """Whether the request's filters keep it."""


class DayValues:
    """`marks` has, in order, the days that have rows. `rows` is how many each value has."""

    def __init__(self, marks: Mapping[date, frozenset[Mark]], rows: Mapping[Value, int]) -> None:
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
        self.is_in_doubt = False
        """Whether it may as well be an ordinary dimension."""

    @property
    def is_time_of_day(self) -> bool:
        """Every day has the same values. The first and the last may have been read in part."""
        whole = set(list(self.marks.values())[1:-1])
        return len(whole) == 1 and len(whole.pop()) > 1

    def follow_the_date(self, is_suspect: bool) -> Verdict:
        """For stored values. It also settles `recurs`, which days with no rows can make wrong."""
        values = self._values
        years = [_is_near(str(value), day) for day, value in values.items()]
        if not values or not self._is_mostly_single or False in years:
            return "no"
        days = Counter(values.values())
        count, is_long = len(days), len(values) >= _LEAST_DAYS
        is_marked = all(years) or (is_suspect and count > 1)
        for part in (date.weekday, _day_of_month) if is_long and count > 1 else ():
            if self._is_set_by(part) and (is_marked or self._chance_of(part, days) <= log(_SURE)):
                self.recurs = True
                return "yes"
        runs = [len(list(run)) for _, run in groupby(values.values())]
        # Late postings break a period's run of days in a few places.
        is_nearly_periods = is_long and len(runs) <= _MOST_RUNS_A_VALUE * count <= len(values) / 2
        yearly = next((part for part in (_month, _week) if self._is_set_by(part)), None)
        follows, self.recurs = not self.recurs or is_nearly_periods or yearly, False
        if not follows or is_marked or count == 1:
            return "yes" if follows and is_marked else "no"
        return self._by_pattern(days, runs, self._chance_of(yearly, days) if yearly else 0)

    def _by_pattern(self, days: Counter[Value], runs: list[int], as_yearly: float) -> Verdict:
        """With no name or year to go by: how likely is it that shuffled values would line up so well?"""
        count = len(days)
        # The logarithm of an upper bound on the orders that do.
        as_runs = lgamma(len(runs) + 1) + (len(runs) - count) * log(days.total())
        chance = min(as_runs - _log_orders(days.values()), as_yearly)
        # A state lines up too: all is closed but the last few days. Periods are of like lengths.
        is_even = count >= _LEAST_VALUES and max(runs[0], runs[-1]) <= 2 * max(runs[1:-1])
        if chance <= log(_SURE) and is_even:
            return "yes"
        if len(runs) == count:
            # One day's rows may be one order's lines, so they raise a doubt and prove nothing.
            chance = min(chance, as_runs - _log_orders(self._rows[value] for value in days))
            if days.total() >= _LEAST_DAYS or _is_a_series(list(self._values)):
                return "perhaps"
        return "perhaps" if chance <= log(_DOUBTFUL) else "no"

    def between(self, first: date | None, last: date) -> set[Value]:
        """The values of the rows on those days."""
        days = self.days[bisect_left(self.days, first or date.min) : bisect_right(self.days, last)]
        return {mark.value for day in days for mark in self.marks[day]}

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

    def _chance_of(self, part: Callable[[date], int], days: Counter[Value]) -> float:
        """The logarithm of a bound on the chance that shuffled values would be set by that part."""
        return len(set(map(part, self._values))) * log(len(days)) - _log_orders(days.values())

    def _is_set_by(self, part: Callable[[date], int]) -> bool:
        pairs = {(part(day), value) for day, value in self._values.items()}
        return len(pairs) == len({key for key, _ in pairs})


def _log_orders(counts: Iterable[int]) -> float:
    """The logarithm of the number of orders of things of which so many each are alike."""
    sizes = list(counts)
    return lgamma(sum(sizes) + 1) - sum(lgamma(size + 1) for size in sizes)


def _is_a_series(days: Sequence[date]) -> bool:
    """Such as a row for each week or year. Months differ by up to three days."""
    gaps = [(later - day).days for day, later in pairwise(days)]
    return len(days) >= _LEAST_VALUES and min(gaps) >= max(7, max(gaps) - 3)


def _day_of_month(day: date) -> int:
    return day.day


def _month(day: date) -> int:
    return day.month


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
