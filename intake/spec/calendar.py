"""Spans of days, kept relative to today where they were said so. Weeks start on Monday."""

from datetime import date
from typing import Literal

from msgspec import Struct

Unit = Literal["day", "week", "month", "quarter", "year"]


class Day(Struct, frozen=True, omit_defaults=True):
    """`on` if it is given. Otherwise the first day of today's `start_of`, moved by `months`, then `days`."""

    on: date | None = None
    start_of: Unit = "day"
    months: int = 0
    days: int = 0


class Window(Struct, frozen=True, omit_defaults=True):
    """From `start` up to, but without, `until`. An end that is None is open."""

    start: Day | None = None
    until: Day | None = None
