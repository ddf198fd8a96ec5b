"""A column that dates rows, in any of the formats that warehouses keep."""

from datetime import date

from msgspec import Struct

from assetmatch.catalogs.structure.model import TimeFormat
from assetmatch.intake.spec.calendar import Day, Window, moved
from assetmatch.semantic.compiler.dialects import Dialect
from assetmatch.semantic.compiler.query import Zone
from assetmatch.semantic.compiler.zones import local_time, midnight

_WRITTEN = {
    "yyyy-mm-dd": "{0}-{1}-{2}",
    "yyyymmdd": "{0}{1}{2}",
    "yyyymmdd_number": "{0}{1}{2}",
    "text": "{0}{1}{2}",
    "yyyy-mm": "{0}-{1}",
    "yyyymm": "{0}{1}",
    "yyyymm_number": "{0}{1}",
}
_NUMBERS = ("yyyymmdd_number", "yyyymm_number")
_MONTHS = ("yyyy-mm", "yyyymm", "yyyymm_number")
_EPOCHS = ("epoch_seconds", "epoch_milliseconds")


class TimeColumn(Struct, frozen=True):
    sql: str
    format: TimeFormat
    dialect: Dialect
    zone: Zone | None = None

    @property
    def has_time_of_day(self) -> bool:
        return self.format == "timestamp" or self.format in _EPOCHS

    @property
    def comparable(self) -> str:
        """The column as it is, so that partitions and indexes are used, unless its format is in doubt."""
        if self.format == "timestamp" and not self.dialect.compares_days_with_times:
            return self.day()
        return f"REPLACE({self.sql}, '-', '')" if self.format == "text" else self.sql

    @property
    def blank(self) -> str:
        """What stands for no date, beside NULL."""
        if self.format not in _WRITTEN:
            return ""
        return "0" if self.format in _NUMBERS else "''"

    def day(self) -> str:
        dialect = self.dialect
        text = dialect.text(f"NULLIF({self.sql}, 0)") if self.format in _NUMBERS else self.sql
        match self.format:
            case "date" | "date_key":
                return self.sql
            case "yyyy-mm-dd":
                return dialect.day_from_text.format(f"SUBSTR({text}, 1, 10)")
            case "yyyymmdd" | "yyyymmdd_number":
                return dialect.day_from_digits.format(text)
            case "text":
                return dialect.day_from_digits.format(f"SUBSTR({self.comparable}, 1, 8)")
            case "yyyy-mm":
                return dialect.day_from_text.format(dialect.suffixed.format(text, suffix="-01"))
            case "yyyymm" | "yyyymm_number":
                return dialect.day_from_digits.format(dialect.suffixed.format(text, suffix="01"))
        return f"CAST({self.moment()} AS DATE)"

    def period(self, unit: str, months: int, days: int) -> str:
        dialect = self.dialect
        if dialect.truncates_times and self.has_time_of_day and unit != "day" and not (months or days):
            return dialect.period(self.moment(), unit)
        return dialect.period(dialect.moved(self.day(), months, days), unit)

    def moment(self) -> str:
        """With its time of day, or midnight if it has none."""
        dialect = self.dialect
        match self.format:
            case "timestamp":
                return local_time(self.sql, self.zone, dialect) if self.zone else self.sql
            case "epoch_seconds":
                return dialect.time_from_epoch.format(self.sql)
            case "epoch_milliseconds":
                return dialect.time_from_epoch.format(f"FLOOR({self.sql} / 1000)")
            case "yyyy-mm-dd":
                return dialect.time_from_text.format(self.sql)
        day_start = dialect.time_from_text.format(dialect.text(self.day()))
        if self.format != "text":
            return day_start
        whole = dialect.time_from_text.format(self.sql)
        return f"CASE WHEN {self.sql} LIKE '%-%' THEN {whole} ELSE {day_start} END"

    def within(self, window: Window) -> list[str]:
        """A stored month is in a window if its first day is."""
        tests = []
        if window.start:
            tests.append(self._from(window.start, ">=", ">"))
        elif self.blank:
            tests.append(f"{self.sql} > {self.blank}")
        if window.until:
            tests.append(self._from(window.until, "<", "<="))
        return tests or [f"{self.sql} IS NOT NULL"]

    def stored(self, day: str | date) -> str:
        """A day, or SQL for one, in the format of `comparable`."""
        dialect, written = self.dialect, _WRITTEN.get(self.format)
        if isinstance(day, date):
            if written:
                text = written.format(*day.isoformat().split("-"))
                return dialect.literal(int(text) if self.format in _NUMBERS else text)
            day = dialect.literal(midnight(day, self.zone) if self.zone else day)
        if written:
            text = dialect.day_as_text.format(day, pattern=written.format(*dialect.patterns))
            return dialect.whole_number.format(text) if self.format in _NUMBERS else text
        if self.format in _EPOCHS:
            seconds = dialect.day_as_epoch.format(day)
            return seconds if self.format == "epoch_seconds" else f"{seconds} * 1000"
        return day

    def _from(self, day: Day, operator: str, of_day_before: str) -> str:
        starts_month = day.on.day == 1 if day.on else day.start_of not in ("day", "week")
        if self.format in _MONTHS and (day.days or not starts_month):
            operator, day = of_day_before, Day(day.on, day.start_of, day.months, day.days - 1)
        return f"{self.comparable} {operator} {self.stored(self._day(day))}"

    def _day(self, day: Day) -> str | date:
        if day.on:
            return moved(moved(day.on, day.months, "month"), day.days, "day")
        return self.dialect.from_today(day.start_of, day.months, day.days)
