"""Calendar arithmetic. Weeks start on Monday."""

from calendar import monthrange
from datetime import date, timedelta

DAY = timedelta(1)
_MONTHS = {"month": 1, "quarter": 3, "year": 12}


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
