"""The SQL that differs between engines. A value reaches SQL only through `literal`."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

Scalar = str | int | float | bool | Decimal | date | None

_ASCII_NAME = re.compile(r"[A-Za-z][A-Za-z0-9_]*")
_LOWER_CASE_NAME = re.compile(r"[a-z][a-z0-9_]*")
_ANY_NAME = re.compile(r"[^\W\d]\w*")
_BACKSLASHED = {ord("'"): "\\'", ord("\\"): "\\\\"}
_JAVA_PATTERNS = ("yyyy", "MM", "dd")
_SQL_PATTERNS = ("YYYY", "MM", "DD")


class Dialect(Struct, frozen=True):
    """Templates, which are DuckDB's unless an engine has its own."""

    name: str

    quote: str = '"'
    bare_name: re.Pattern[str] = _ASCII_NAME
    not_in_labels: str = "\0"
    """Characters that the name of a result's column cannot have, even in quotes."""
    escapes: dict[int, str] = msgspec.field(default_factory=lambda: {ord("'"): "''"})
    member: str = "{0}.{name}"

    text_type: str = "VARCHAR"
    number: str = "TRY_CAST({0} AS DOUBLE)"
    fraction: str = "{0}"
    """A dividend, so that the result is not rounded."""
    rounds_averages: bool = False
    words: str = "CONCAT_WS(' ', {0})"
    suffixed: str = "NULLIF({0}, '') || '{suffix}'"
    position: str = "POSITION({part} IN {text})"
    same: str = "{0} IS NOT DISTINCT FROM {1}"
    ascending: str = "{key}"
    descending: str = "{key} DESC"
    """Either way, NULL comes last. The key is the value, or its name in the SELECT."""

    now: str = "CURRENT_TIMESTAMP"
    week: str = "CAST(DATE_TRUNC('week', {0}) AS DATE)"
    month: str = "CAST(DATE_TRUNC('month', {0}) AS DATE)"
    quarter: str = "CAST(DATE_TRUNC('quarter', {0}) AS DATE)"
    year: str = "CAST(DATE_TRUNC('year', {0}) AS DATE)"
    add_days: str = "{0} {sign} {size}"
    add_months: str = "CAST({0} {sign} INTERVAL '{size} month' AS DATE)"
    add_seconds: str = "CAST({time} AS TIMESTAMP) + ({seconds}) * INTERVAL '1 second'"
    days_between: str = "DATE_DIFF('day', {0}, {1})"
    seconds_between: str = "DATE_DIFF('second', {0}, {1})"
    weekday: str = "EXTRACT(ISODOW FROM {0})"
    date_part: str = "EXTRACT({part} FROM {0})"

    patterns: tuple[str, str, str] = ("%Y", "%m", "%d")
    """For the year, the month and the day."""
    day_as_text: str = "STRFTIME({0}, '{pattern}')"
    day_from_text: str = "TRY_CAST({0} AS DATE)"
    day_from_digits: str = "CAST(TRY_STRPTIME({0}, '%Y%m%d') AS DATE)"
    time_from_text: str = "TRY_CAST({0} AS TIMESTAMP)"
    whole_number: str = "CAST({0} AS INTEGER)"
    time_from_epoch: str = "TO_TIMESTAMP({0})"
    day_as_epoch: str = "EPOCH(CAST({0} AS TIMESTAMPTZ))"
    compares_days_with_times: bool = True
    truncates_times: bool = False
    """DATE_TRUNC and intervals take a day or a time alike, so that only what is shown needs a cast."""

    types_nulls: bool = False
    """In a UNION, two bare NULLs are taken for text."""
    has_subqueries_in_on: bool = True
    groups_by_position: bool = True
    nests_joins: bool = False
    """Whether joining a chain of parents before the fact was measured to be faster."""

    def identifier(self, name: str) -> str:
        """Always in quotes."""
        if self.name == "bigquery":
            return "`" + name.replace("\\", "\\\\").replace("`", "\\`") + "`"
        return self.quote + name.replace(self.quote, self.quote * 2) + self.quote

    def plain(self, name: str) -> str:
        """In quotes only if it must be: they stop PostgreSQL and Snowflake from folding its case."""
        if self.bare_name.fullmatch(name) and name.lower() not in _reserved()[self.name]:
            return name
        return self.identifier(name)

    def label(self, text: str) -> str:
        """A user's words as the name of a result's column."""
        if _LOWER_CASE_NAME.fullmatch(text):
            return self.plain(text)
        return self.identifier(self.nameable(text))

    def nameable(self, text: str) -> str:
        # Spark and Hive fill in ${...} before they parse, inside quotes too.
        kept = "".join("_" if one in self.not_in_labels else one for one in text.replace("${", "$ {"))
        return kept.strip() or "value"

    def literal(self, value: Scalar) -> str:
        match value:
            case None:
                return "NULL"
            case bool():
                return "TRUE" if value else "FALSE"
            case int():
                return str(value)
            case float() | Decimal():
                return format(Decimal(str(value)), "f")
            case datetime():
                return f"TIMESTAMP '{value.isoformat(' ')}'"
            case date():
                return f"DATE '{value.isoformat()}'"
        return f"'{value.translate(self.escapes)}'"

    def period(self, day: str, unit: str) -> str:
        starts = {"week": self.week, "month": self.month, "quarter": self.quarter, "year": self.year}
        return starts.get(unit, "{0}").format(day)

    def moved(self, day: str, months: int, days: int) -> str:
        for template, count in ((self.add_months, months), (self.add_days, days)):
            if count:
                day = template.format(day, count=count, sign="-" if count < 0 else "+", size=abs(count))
        return day

    def from_today(self, start_of: str, months: int, days: int) -> str:
        """The start of a day, to compare with or to format."""
        if not self.truncates_times or (start_of == "day" and not months):
            return self.moved(self.period("CURRENT_DATE", start_of), months, days)
        day = "CURRENT_DATE" if start_of == "day" else f"DATE_TRUNC('{start_of}', CURRENT_DATE)"
        for count, unit in ((months, "month"), (days, "day")):
            if count:
                day += f" {'-' if count < 0 else '+'} INTERVAL '{abs(count)} {unit}'"
        return day

    def text(self, value: str) -> str:
        return f"CAST({value} AS {self.text_type})"

    def table(self, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        """A SELECT of constant rows."""
        if self.name == "mysql":  # MySQL and MariaDB spell VALUES differently.
            named = (", ".join(map(" AS ".join, zip(row, columns, strict=True))) for row in rows)
            return " UNION ALL ".join(f"SELECT {row}" for row in named)
        values = ", ".join(f"({', '.join(row)})" for row in rows)
        return f"SELECT * FROM (VALUES {values}) AS v({', '.join(columns)})"


@cache
def _reserved() -> dict[str, frozenset[str]]:
    sections = Path(__file__).with_name("reserved.txt").read_text("ascii").split("\n\n")
    return {name: frozenset(words.split()) for name, words in (one.split(":") for one in sections)}


_DUCKDB = Dialect("duckdb", bare_name=_ANY_NAME, truncates_times=True, nests_joins=True)

_POSTGRES = Dialect(
    "postgres",
    bare_name=_ANY_NAME,
    member="({0}).{name}",
    number="CAST(NULLIF(CAST({0} AS VARCHAR), '') AS NUMERIC)",
    fraction="1.0 * {0}",
    descending="{key} DESC NULLS LAST",
    days_between="({1} - {0})",
    seconds_between="EXTRACT(EPOCH FROM CAST({1} AS TIMESTAMP) - CAST({0} AS TIMESTAMP))",
    patterns=_SQL_PATTERNS,
    day_as_text="TO_CHAR({0}, '{pattern}')",
    day_from_text="CAST(NULLIF({0}, '') AS DATE)",
    day_from_digits="TO_DATE(NULLIF({0}, ''), 'YYYYMMDD')",
    time_from_text="CAST(NULLIF({0}, '') AS TIMESTAMP)",
    day_as_epoch="EXTRACT(EPOCH FROM CAST({0} AS TIMESTAMPTZ))",
    truncates_times=True,
    types_nulls=True,
)

_MYSQL = Dialect(
    "mysql",
    quote="`",
    bare_name=_ANY_NAME,
    escapes={ord("'"): "''", ord("\\"): "\\\\"},
    member="JSON_UNQUOTE(JSON_EXTRACT({0}, {path}))",
    text_type="CHAR",
    number="CAST(NULLIF(TRIM({0}), '') AS DOUBLE)",
    fraction="CAST({0} AS DOUBLE)",
    rounds_averages=True,
    suffixed="CONCAT(NULLIF({0}, ''), '{suffix}')",
    position="INSTR({text}, {part})",
    same="{0} <=> {1}",
    ascending="{value} IS NULL, {key}",
    # Not WEEKDAY, which older StarRocks lacks.
    week="DATE_SUB({0}, INTERVAL (DAYOFWEEK({0}) + 5) % 7 DAY)",
    month="DATE_SUB({0}, INTERVAL DAYOFMONTH({0}) - 1 DAY)",
    quarter="DATE_ADD(MAKEDATE(YEAR({0}), 1), INTERVAL QUARTER({0}) * 3 - 3 MONTH)",
    year="MAKEDATE(YEAR({0}), 1)",
    add_days="{0} {sign} INTERVAL {size} DAY",
    add_months="{0} {sign} INTERVAL {size} MONTH",
    add_seconds="DATE_ADD({time}, INTERVAL ({seconds}) SECOND)",
    days_between="DATEDIFF({1}, {0})",
    seconds_between="TIMESTAMPDIFF(SECOND, {0}, {1})",
    weekday="((DAYOFWEEK({0}) + 5) % 7 + 1)",
    date_part="{part}({0})",
    day_as_text="DATE_FORMAT({0}, '{pattern}')",
    # Empty text casts to NULL. So does any text that comes through NULLIF, in MySQL 8.
    day_from_text="CAST({0} AS DATE)",
    day_from_digits="CAST({0} AS DATE)",
    time_from_text="CAST({0} AS DATETIME)",
    whole_number="CAST({0} AS SIGNED)",
    time_from_epoch="FROM_UNIXTIME({0})",
    day_as_epoch="UNIX_TIMESTAMP({0})",
)

_DORIS = msgspec.structs.replace(
    _MYSQL,
    name="doris",
    bare_name=_ASCII_NAME,
    member="STRUCT_ELEMENT({0}, {text})",
    text_type="STRING",
    ascending="{key} NULLS LAST",
    week="CAST(DATE_TRUNC({0}, 'week') AS DATE)",
    month="CAST(DATE_TRUNC({0}, 'month') AS DATE)",
    quarter="CAST(DATE_TRUNC({0}, 'quarter') AS DATE)",
    year="CAST(DATE_TRUNC({0}, 'year') AS DATE)",
    add_days="CAST(DATE_ADD({0}, INTERVAL {count} DAY) AS DATE)",
    add_months="CAST(DATE_ADD({0}, INTERVAL {count} MONTH) AS DATE)",
    day_from_text="CAST(NULLIF({0}, '') AS DATE)",
    time_from_text="CAST(NULLIF({0}, '') AS DATETIME)",
    day_from_digits="CAST(STR_TO_DATE(NULLIF({0}, ''), '%Y%m%d') AS DATE)",
    whole_number="CAST({0} AS INT)",
    has_subqueries_in_on=False,
)

_STARROCKS = msgspec.structs.replace(
    _DORIS,
    name="starrocks",
    member=_DUCKDB.member,
    week=_DUCKDB.week,
    month=_DUCKDB.month,
    quarter=_DUCKDB.quarter,
    year=_DUCKDB.year,
)

_SPARK = Dialect(
    "spark",
    quote="`",
    # Spark fills in ${...} before it parses, inside quotes too.
    escapes=_BACKSLASHED | {ord("$"): "\\u0024"},
    text_type="STRING",
    fraction="CAST({0} AS DOUBLE)",
    rounds_averages=True,
    suffixed="CONCAT(NULLIF({0}, ''), '{suffix}')",
    position="INSTR({text}, {part})",
    ascending="{key} NULLS LAST",
    week="TRUNC({0}, 'WEEK')",
    month="TRUNC({0}, 'MONTH')",
    quarter="TRUNC({0}, 'QUARTER')",
    year="TRUNC({0}, 'YEAR')",
    add_days="DATE_ADD({0}, {count})",
    add_months="ADD_MONTHS({0}, {count})",
    add_seconds="{time} + MAKE_DT_INTERVAL(0, 0, 0, {seconds})",
    days_between="DATEDIFF({1}, {0})",
    seconds_between="(UNIX_TIMESTAMP({1}) - UNIX_TIMESTAMP({0}))",
    weekday="(WEEKDAY({0}) + 1)",
    date_part="{part}({0})",
    patterns=_JAVA_PATTERNS,
    day_as_text="DATE_FORMAT({0}, '{pattern}')",
    day_from_digits="TO_DATE(NULLIF({0}, ''), 'yyyyMMdd')",
    time_from_epoch="TIMESTAMP_SECONDS({0})",
    day_as_epoch="UNIX_TIMESTAMP({0})",
    has_subqueries_in_on=False,
)

_HIVE = msgspec.structs.replace(
    _SPARK,
    name="hive",
    groups_by_position=False,
    not_in_labels="\0.:;",
    # Its shells end a statement at a semicolon, inside quotes too.
    escapes=_SPARK.escapes | {ord(";"): "\\u003B"},
    number="CAST({0} AS DOUBLE)",
    same="{0} <=> {1}",
    descending="{key} DESC NULLS LAST",
    # 1 January 1900 was a Monday.
    week="DATE_SUB({0}, DATEDIFF({0}, DATE '1900-01-01') % 7)",
    month="CAST(TRUNC({0}, 'MONTH') AS DATE)",
    quarter="CAST(ADD_MONTHS(TRUNC({0}, 'MONTH'), 0 - (MONTH({0}) - 1) % 3) AS DATE)",
    year="CAST(TRUNC({0}, 'YEAR') AS DATE)",
    add_months="CAST(ADD_MONTHS({0}, {count}) AS DATE)",
    weekday="(DATEDIFF({0}, DATE '1900-01-01') % 7 + 1)",
    day_from_text="CAST({0} AS DATE)",
    day_from_digits="CAST(CONCAT(SUBSTR({0}, 1, 4), '-', SUBSTR({0}, 5, 2), '-', SUBSTR({0}, 7, 2)) AS DATE)",
    time_from_text="CAST({0} AS TIMESTAMP)",
    whole_number="CAST({0} AS INT)",
    time_from_epoch="CAST(FROM_UNIXTIME(CAST({0} AS BIGINT)) AS TIMESTAMP)",
)

_TRINO = Dialect(
    "trino",
    fraction="CAST({0} AS DOUBLE)",
    rounds_averages=True,
    add_days="DATE_ADD('day', {count}, {0})",
    add_months="DATE_ADD('month', {count}, {0})",
    weekday="DAY_OF_WEEK({0})",
    day_as_text="DATE_FORMAT(CAST({0} AS TIMESTAMP), '{pattern}')",
    day_from_digits="CAST(TRY(DATE_PARSE({0}, '%Y%m%d')) AS DATE)",
    time_from_epoch="FROM_UNIXTIME({0})",
    day_as_epoch="TO_UNIXTIME(CAST({0} AS TIMESTAMP))",
)

_SNOWFLAKE = Dialect(
    "snowflake",
    escapes=_MYSQL.escapes,
    member="CAST(GET({0}, {text}) AS VARCHAR)",
    number="TRY_CAST(CAST({0} AS VARCHAR) AS DOUBLE)",
    fraction="CAST({0} AS DOUBLE)",
    rounds_averages=True,
    words="ARRAY_TO_STRING(ARRAY_CONSTRUCT_COMPACT({0}), ' ')",
    descending="{key} DESC NULLS LAST",
    # DATE_TRUNC would follow the session's WEEK_START.
    week="DATEADD(DAY, 1 - DAYOFWEEKISO({0}), {0})",
    add_days="DATEADD(DAY, {count}, {0})",
    add_months="DATEADD(MONTH, {count}, {0})",
    days_between="DATEDIFF(DAY, {0}, {1})",
    seconds_between="DATEDIFF(SECOND, {0}, {1})",
    weekday="DAYOFWEEKISO({0})",
    patterns=_SQL_PATTERNS,
    day_as_text="TO_CHAR(CAST({0} AS DATE), '{pattern}')",
    day_from_digits="TRY_TO_DATE({0}, 'YYYYMMDD')",
    time_from_epoch="TO_TIMESTAMP(CAST({0} AS BIGINT))",
    day_as_epoch="DATE_PART(EPOCH_SECOND, CAST({0} AS TIMESTAMP))",
)

_BIGQUERY = Dialect(
    "bigquery",
    quote="`",
    not_in_labels='\0\n\r!"$()*,./;?@[\\]^`{}~（），。、；？！',
    escapes=_BACKSLASHED | {ord("\n"): "\\n", ord("\r"): "\\r"},
    text_type="STRING",
    number="SAFE_CAST({0} AS FLOAT64)",
    words="ARRAY_TO_STRING([{0}], ' ')",
    position="STRPOS({text}, {part})",
    ascending="{key} NULLS LAST",
    week="DATE_TRUNC({0}, ISOWEEK)",
    month="DATE_TRUNC({0}, MONTH)",
    quarter="DATE_TRUNC({0}, QUARTER)",
    year="DATE_TRUNC({0}, YEAR)",
    add_days="DATE_ADD({0}, INTERVAL {count} DAY)",
    add_months="DATE_ADD({0}, INTERVAL {count} MONTH)",
    days_between="DATE_DIFF({1}, {0}, DAY)",
    seconds_between="TIMESTAMP_DIFF(CAST({1} AS TIMESTAMP), CAST({0} AS TIMESTAMP), SECOND)",
    weekday="(MOD(EXTRACT(DAYOFWEEK FROM {0}) + 5, 7) + 1)",
    day_as_text="FORMAT_DATE('{pattern}', {0})",
    day_from_text="SAFE_CAST({0} AS DATE)",
    day_from_digits="PARSE_DATE('%Y%m%d', NULLIF({0}, ''))",
    time_from_text="SAFE_CAST({0} AS TIMESTAMP)",
    whole_number="CAST({0} AS INT64)",
    time_from_epoch="TIMESTAMP_SECONDS(CAST({0} AS INT64))",
    day_as_epoch="UNIX_SECONDS(CAST({0} AS TIMESTAMP))",
    compares_days_with_times=False,
    has_subqueries_in_on=False,
)

PORTABLE = msgspec.structs.replace(
    _DUCKDB, day_from_digits="CAST(STRPTIME(NULLIF({0}, ''), '%Y%m%d') AS DATE)"
)
"""DuckDB's, with only functions that sqlglot can carry into another dialect."""

DIALECTS = {
    one.name: one
    for one in (_DUCKDB, _POSTGRES, _MYSQL, _SPARK, _HIVE, _DORIS, _STARROCKS, _TRINO, _SNOWFLAKE, _BIGQUERY)
}
