"""The little SQL that differs between engines. A value reaches SQL only through `literal`."""

from collections.abc import Sequence
from datetime import date, datetime
from decimal import Decimal

from msgspec import Struct

from assetmatch.semantic.rules import Typed

_TRUNCATED = {
    grain: f"CAST(DATE_TRUNC('{grain}', {{day}}) AS DATE)" for grain in ("week", "month", "quarter", "year")
}
_QUOTE_DOUBLED = {ord("'"): "''"}


class Dialect(Struct, frozen=True):
    name: str
    quote: str = '"'
    escapes: dict[int, str] | None = None
    text_type: str = "VARCHAR"
    periods: dict[str, str] | None = None
    add_seconds: str = "CAST({time} AS TIMESTAMP) + ({seconds}) * INTERVAL '1 second'"
    same: str = "{0} IS NOT DISTINCT FROM {1}"
    sort: str = "{value} {direction} NULLS LAST"
    no_number: str = "NULL"
    nests_joins: bool = False
    """Whether joining a chain of parents before the fact was measured to be faster."""

    def identifier(self, name: str) -> str:
        return self.quote + name.replace(self.quote, self.quote * 2) + self.quote

    def literal(self, value: Typed) -> str:
        match value:
            case None:
                return "NULL"
            case bool():
                return "TRUE" if value else "FALSE"
            case Decimal():
                return format(value, "f")
            case datetime():
                return f"TIMESTAMP '{value.isoformat(' ')}'"
            case date():
                return f"DATE '{value.isoformat()}'"
        return f"'{value.translate(self.escapes or _QUOTE_DOUBLED)}'"

    def period(self, day: str, grain: str) -> str:
        return day if grain == "day" else (self.periods or _TRUNCATED)[grain].format(day=day)

    def table(self, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
        """A SELECT of constant rows."""
        if self.name == "mysql":  # MySQL and MariaDB spell VALUES differently.
            named = (", ".join(map(" AS ".join, zip(row, columns, strict=True))) for row in rows)
            return " UNION ALL ".join(f"SELECT {row}" for row in named)
        values = ", ".join(f"({', '.join(row)})" for row in rows)
        return f"SELECT * FROM (VALUES {values}) AS v({', '.join(columns)})"


DIALECTS = {
    "duckdb": Dialect("duckdb", nests_joins=True),
    # In a UNION, PostgreSQL takes two bare NULLs for text. A small integer widens to any number.
    "postgres": Dialect("postgres", no_number="CAST(NULL AS SMALLINT)"),
    "mysql": Dialect(
        "mysql",
        quote="`",
        escapes={ord("'"): "''", ord("\\"): "\\\\"},
        text_type="CHAR",
        periods={
            "week": "DATE_SUB({day}, INTERVAL WEEKDAY({day}) DAY)",
            "month": "DATE_SUB({day}, INTERVAL DAYOFMONTH({day}) - 1 DAY)",
            "quarter": "DATE_ADD(MAKEDATE(YEAR({day}), 1), INTERVAL QUARTER({day}) * 3 - 3 MONTH)",
            "year": "MAKEDATE(YEAR({day}), 1)",
        },
        add_seconds="DATE_ADD({time}, INTERVAL ({seconds}) SECOND)",
        same="{0} <=> {1}",
        sort="{value} IS NULL, {value} {direction}",
    ),
    "spark": Dialect(
        "spark",
        quote="`",
        # Spark fills in ${...} before it parses, inside quotes too.
        escapes={ord("'"): "\\'", ord("\\"): "\\\\", ord("$"): "\\u0024"},
        text_type="STRING",
        add_seconds="{time} + MAKE_DT_INTERVAL(0, 0, 0, {seconds})",
    ),
}
