"""Spans of days, kept relative to today where they were said so. Weeks start on Monday."""

from calendar import monthrange
from datetime import date, timedelta
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from assetmatch.vocab.normalise import Language

Unit = Literal["day", "week", "month", "quarter", "year"]

DAY = timedelta(1)
_MONTHS = {"month": 1, "quarter": 3, "year": 12}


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


TODAY, TOMORROW = Day(), Day(days=1)


def period_start(day: date, grain: str) -> date:
    if grain in _MONTHS:
        return date(day.year, day.month - (day.month - 1) % _MONTHS[grain], 1)
    return day - DAY * day.weekday() if grain == "week" else day


def period_end(day: date, grain: str) -> date:
    return moved(period_start(day, grain), 1, grain) - DAY


def moved(day: date, count: int, unit: str) -> date:
    """A day that the new month lacks becomes that month's last."""
    if unit not in _MONTHS:
        return day + DAY * count * (7 if unit == "week" else 1)
    year, month = divmod(day.year * 12 + day.month - 1 + count * _MONTHS[unit], 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def in_months(unit: str) -> bool:
    return unit in _MONTHS


def resolve(day: Day, today: date) -> date:
    return day.on or moved(period_start(today, day.start_of), day.months, "month") + DAY * day.days


def stepped(start_of: Unit, count: int, unit: Unit) -> Day:
    """The day that is `count` units after the first of today's `start_of`."""
    if unit in _MONTHS:
        return Day(start_of=start_of, months=count * _MONTHS[unit])
    return Day(start_of=start_of, days=count * (7 if unit == "week" else 1))


def shifted(window: Window, months: int = 0, days: int = 0) -> Window:
    """The same span, later by so many months and days; earlier if they are negative."""

    def shift(day: Day | None, *, is_end: bool) -> Day | None:
        if day is None:
            return None
        if day.on is None:
            return replace(day, months=day.months + months, days=day.days + days)
        on = moved(day.on, months, "month")
        # A window that ends with 30 March, a month earlier, keeps the last day of February.
        return Day(on + DAY * (days + (is_end and on.day < day.on.day)))

    return Window(shift(window.start, is_end=False), shift(window.until, is_end=True))


def length(window: Window) -> tuple[int, Unit] | None:
    """In its most natural unit. None if an end is open, or if it depends on today, as "year to date" does."""
    start, until = window.start, window.until
    if start is None or until is None:
        return None
    if start.on and until.on:
        if start.on.day != 1 or until.on.day != 1:
            return (until.on - start.on).days, "day"
        months = (until.on.year - start.on.year) * 12 + until.on.month - start.on.month
        return _months_as_units(months, quarters=months == 3 and start.on.month % 3 == 1)
    if start.on or until.on or start.start_of != until.start_of:
        return None
    months, days = until.months - start.months, until.days - start.days
    if not months:
        whole_weeks = start.start_of == "week" and not days % 7 and not start.days % 7
        return (days // 7, "week") if whole_weeks else (days, "day")
    aligned = not start.months % 3 and not months % 3
    quarters = aligned and (start.start_of == "quarter" or (start.start_of == "year" and months == 3))
    return None if days else _months_as_units(months, quarters=quarters)


def _months_as_units(months: int, *, quarters: bool) -> tuple[int, Unit]:
    if not months % 12:
        return months // 12, "year"
    return (months // 3, "quarter") if quarters else (months, "month")


def trailing_days(window: Window) -> int | None:
    """N, if the window is the N whole days before today."""
    start = window.start
    if start and window.until == TODAY and start.days < 0 and start == Day(days=start.days):
        return -start.days
    return None


def describe_window(window: Window, language: Language) -> str:
    """In words that a requester can check, and that hold on any day."""
    from assetmatch.intake.spec.window_wording import in_words

    return in_words(window, language)
