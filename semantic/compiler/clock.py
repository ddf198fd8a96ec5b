"""A time field's days. Zones are worked out here: MySQL's own conversion gives NULL without its tables."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from msgspec import Struct

from assetmatch.intake.spec.calendar import DAY
from assetmatch.semantic.compiler.dialects import Dialect
from assetmatch.semantic.ontology.nodes import Field

_SECOND = timedelta(seconds=1)


class Clock(Struct, frozen=True):
    """Every session runs in UTC, so an instant compares and casts as its UTC time."""

    sql: str
    field: Field
    zone: str
    dialect: Dialect

    def bound(self, day: date) -> str:
        """The start of a day, in the column's own type, so that partitions and indexes are used."""
        value: str | Decimal | date = day
        if self.field.format == "yyyymmdd":
            digits = day.isoformat().replace("-", "")
            value = Decimal(digits) if self.field.type == "number" else digits
        elif self.field.format:
            value = day.isoformat()
        elif self.field.type == "instant":
            value = self._midnight(day).replace(tzinfo=None)
        elif self.field.type == "timestamp":
            value = datetime.combine(day, time())
        return self.dialect.literal(value)

    def within(self, first: date | None, last: date) -> list[str]:
        """Before the next day's start, which keeps all of a timestamp's last day."""
        until = f"{self.sql} < {self.bound(last + DAY)}"
        return [f"{self.sql} >= {self.bound(first)}", until] if first else [until]

    def day(self, first: date, last: date) -> str:
        """The local date of a row that lies between those days."""
        if self.field.format == "yyyymmdd":
            text = f"CAST({self.sql} AS {self.dialect.text_type})"
            pieces = (f"SUBSTR({text}, {start}, {size})" for start, size in ((1, 4), (5, 2), (7, 2)))
            return f"CAST(CONCAT_WS('-', {', '.join(pieces)}) AS DATE)"
        if self.field.format:
            return f"CAST(SUBSTR({self.sql}, 1, 10) AS DATE)"
        if self.field.type != "instant":
            return f"CAST({self.sql} AS DATE)"
        start, until = self._midnight(first), self._midnight(last + DAY)
        cases = "".join(
            f"WHEN {self.sql} < {self.dialect.literal(change.replace(tzinfo=None))} "
            f"THEN {self._offset(change - _SECOND)} "
            for change in self._changes(start, until)
        )
        seconds = f"CASE {cases}ELSE {self._offset(until)} END" if cases else self._offset(until)
        return f"CAST({self.dialect.add_seconds.format(time=self.sql, seconds=seconds)} AS DATE)"

    def _midnight(self, day: date) -> datetime:
        return datetime.combine(day, time(), ZoneInfo(self.zone)).astimezone(UTC)

    def _offset(self, moment: datetime) -> int:
        return (moment.astimezone(ZoneInfo(self.zone)).utcoffset() or timedelta()) // _SECOND

    def _changes(self, start: datetime, until: datetime) -> Iterator[datetime]:
        """Each first second under a new offset. No zone has changed twice within five days."""
        while start < until:
            before, after = start, min(start + 5 * DAY, until)
            start = after
            if self._offset(before) != self._offset(after):
                while after - before > _SECOND:
                    middle = before + (after - before) // _SECOND // 2 * _SECOND
                    same = self._offset(middle) == self._offset(before)
                    before, after = (middle, after) if same else (before, middle)
                yield after
