"""Days in a time zone. They are worked out here: MySQL's own conversion gives NULL without its tables."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from assetmatch.intake.spec.calendar import DAY
from assetmatch.semantic.compiler.dialects import Dialect
from assetmatch.semantic.compiler.query import Zone

_SECOND = timedelta(seconds=1)


def midnight(day: date, zone: Zone) -> datetime:
    """In UTC, as every session compares and casts an instant."""
    return datetime.combine(day, time(), ZoneInfo(zone.name)).astimezone(UTC).replace(tzinfo=None)


def local_time(instant: str, zone: Zone, dialect: Dialect) -> str:
    """SQL for the clock time of an instant that lies within the zone's days."""
    start, until = midnight(zone.first, zone), midnight(zone.last + DAY, zone)
    cases = "".join(
        f"WHEN {instant} < {dialect.literal(change)} THEN {_offset(change - _SECOND, zone)} "
        for change in _changes(start, until, zone)
    )
    seconds = f"CASE {cases}ELSE {_offset(until, zone)} END" if cases else _offset(until, zone)
    return dialect.add_seconds.format(time=instant, seconds=seconds)


def _offset(moment: datetime, zone: Zone) -> int:
    local = moment.replace(tzinfo=UTC).astimezone(ZoneInfo(zone.name))
    return (local.utcoffset() or timedelta()) // _SECOND


def _changes(start: datetime, until: datetime, zone: Zone) -> Iterator[datetime]:
    """Each first second under a new offset. No zone has changed twice within five days."""
    while start < until:
        before, after = start, min(start + 5 * DAY, until)
        start = after
        if _offset(before, zone) != _offset(after, zone):
            while after - before > _SECOND:
                middle = before + (after - before) // _SECOND // 2 * _SECOND
                same = _offset(middle, zone) == _offset(before, zone)
                before, after = (middle, after) if same else (before, middle)
            yield after
