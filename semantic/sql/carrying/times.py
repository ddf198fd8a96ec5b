"""Rules for days and times, and for `+` and `-`, which mean something else with those."""

import re
from datetime import date

from sqlglot import exp

from assetmatch.semantic.ontology.nodes import ENGINES
from assetmatch.semantic.sql.carrying.site import Rule, Site
from assetmatch.semantic.sql.carrying.values import as_timestamp
from assetmatch.semantic.sql.kinds import NUMBERS, TIMES, kind_of

_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
_PARTS: dict[type, str] = {
    exp.Year: "year",
    exp.Quarter: "quarter",
    exp.Month: "month",
    exp.Day: "day",
    exp.DayOfMonth: "day",
    exp.Hour: "hour",
    exp.Minute: "minute",
    exp.DayOfYear: "doy",
    exp.DayOfWeek: "dow",
    exp.DayOfWeekIso: "isodow",
    exp.Week: "week",
    exp.WeekOfYear: "weekofyear",
}
_EPOCH = date(1970, 1, 1)
_SUNDAY = {"duckdb": 0, "postgres": 0, "mysql": 1, "spark": 1}
_LIKE_POSTGRES = ("duckdb", "postgres")


def _time(site: Site, part: exp.Expr) -> str:
    """Without the casts that the parser adds for MySQL and Spark."""
    if isinstance(part, exp.TsOrDsToTimestamp | exp.TimeStrToTime):
        return _time(site, part.this)
    if part.is_string and re.fullmatch(r"\d{4}-\d\d-\d\d", part.name):
        return f"DATE '{part.name}'"
    return site.sql(part, *TIMES)


def _day(site: Site, part: exp.Expr) -> str:
    sql = _time(site, part)
    return sql if kind_of(part) == "date" else f"CAST({sql} AS DATE)"


def _to_day(site: Site) -> str:
    site.only("this")
    return f"CAST({site.sql(site.node.this, *TIMES, 'text')} AS DATE)"


def _unit(part: exp.Expr | None) -> str:
    return part.name.lower().removesuffix("s") if part else ""


def _sum(site: Site) -> str | None:
    left, right, sign = site.node.this, site.node.expression, "-" if isinstance(site.node, exp.Sub) else "+"
    if kind_of(right) in TIMES and sign == "+":
        left, right = right, left
    if isinstance(right, exp.Interval):
        return _moved(site, left, sign, right.this, _unit(right.args.get("unit")))
    if kind_of(left) == kind_of(right) == "date" and sign == "-":
        site.require(site.source not in ("mysql", "spark"), "it is no number of days there. Use DATEDIFF")
        return site.dialect.days_between.format(site.sql(right), site.sql(left))
    if kind_of(left) == "date" and kind_of(right) in NUMBERS:
        site.require(site.source != "mysql", "it is no date there. Add an INTERVAL")
        return _days_on(site, left, sign, right)
    if kind_of(left) in TIMES and sign == "-" and {site.source, site.engine} == set(_LIKE_POSTGRES):
        return f"({as_timestamp(site, _time(site, left))} - {as_timestamp(site, _time(site, right))})"
    # An import's tables may be missing from the catalog. These two engines add as the standard does.
    may_be_unknown = site.source not in ENGINES and site.engine in _LIKE_POSTGRES
    for part in (left, right):
        site.expect(part, *NUMBERS, None if may_be_unknown else "null")
    return None


def _days_on(site: Site, day: exp.Expr, sign: str, days: exp.Expr) -> str:
    template = site.for_engine(
        "({0} {1} CAST({2} AS INTEGER))",
        mysql="({0} {1} INTERVAL ({2}) DAY)",
        spark="DATE_ADD({0}, 0 {1} CAST({2} AS INT))",
    )
    return template.format(_day(site, day), sign, site.sql(days, *NUMBERS))


def _moved(site: Site, time: exp.Expr, sign: str, amount: exp.Expr, unit: str) -> str:
    site.require(unit in _MONTHS or unit in _SECONDS)
    count = site.count(amount) * (-1 if sign == "-" else 1)
    if unit in _MONTHS or unit == "week":
        count, unit = (count * 7, "day") if unit == "week" else (count * _MONTHS[unit], "month")
    bare = f"INTERVAL {abs(count)} {unit.upper()}"
    interval = site.for_engine(f"INTERVAL '{abs(count)} {unit}'", mysql=bare, spark=bare)
    sql = f"{_time(site, time)} {'-' if count < 0 else '+'} {interval}"
    return f"CAST({sql} AS DATE)" if kind_of(site.node) == "date" else f"({sql})"


def _added(site: Site) -> str:
    """DATE_ADD and its relatives."""
    node, amount = site.node, site.node.expression
    if isinstance(node, exp.AddMonths):
        site.written_in(["spark"])
        return _moved(site, node.this, "+", amount, "month")
    if isinstance(node, exp.TsOrDsAdd):
        site.written_in(["spark"])
        return _days_on(site, node.this, "+", amount)
    if site.source == "duckdb" and isinstance(amount, exp.Interval):
        return _moved(site, node.this, "+", amount.this, _unit(amount.args.get("unit")))
    site.written_in(["mysql"])
    sign = "-" if isinstance(node, exp.DateSub) else "+"
    return _moved(site, node.this, sign, amount, _unit(node.args.get("unit")))


def _difference(site: Site) -> str:
    """DuckDB's DATE_DIFF counts the boundaries that are crossed. DATEDIFF elsewhere counts days."""
    node, unit = site.node, _unit(site.node.args.get("unit"))
    site.written_in(["duckdb"] if unit else ["mysql", "spark"])
    ends = node.expression, node.this
    if unit in ("", "day"):
        return site.dialect.days_between.format(*(_day(site, one) for one in ends))
    site.require(unit in (*_MONTHS, "hour", "minute", "second"))

    def number(time: str) -> str:
        year = _part(site, time, "year")
        if unit not in _MONTHS:
            return f"FLOOR({_seconds(site, site.dialect.literal(_EPOCH), time)} / {_SECONDS[unit]})"
        return year if unit == "year" else f"({year} * {12 // _MONTHS[unit]} + {_part(site, time, unit)})"

    start, end = (number(_time(site, one)) for one in ends)
    return _whole(site, f"{end} - {start}")


def _elapsed(site: Site) -> str:
    """TIMESTAMPDIFF counts whole units."""
    node, unit = site.node, _unit(site.node.args.get("unit"))
    site.written_in(["mysql", "spark"])
    site.require(unit in _SECONDS)
    seconds = _seconds(site, _time(site, node.expression), _time(site, node.this))
    return _whole(site, f"SIGN({seconds}) * FLOOR(ABS({seconds}) / {_SECONDS[unit]})")


def _whole(site: Site, sql: str) -> str:
    return f"CAST({sql} AS {site.for_engine('BIGINT', mysql='SIGNED')})"


def _seconds(site: Site, start: str, end: str) -> str:
    """With their fraction."""
    template = site.for_engine(
        "EXTRACT(EPOCH FROM {1} - {0})",
        mysql="(TIMESTAMPDIFF(MICROSECOND, {0}, {1}) / 1e6)",
        spark="((UNIX_MICROS({1}) - UNIX_MICROS({0})) / 1e6)",
    )
    return template.format(as_timestamp(site, start), as_timestamp(site, end))


def _epoch(site: Site, value: exp.Expr) -> str:
    site.written_in(_LIKE_POSTGRES)
    value = value.unnest()
    if isinstance(value, exp.Sub) and kind_of(value) == "interval":
        return _seconds(site, _time(site, value.expression), _time(site, value.this))
    return _seconds(site, site.dialect.literal(_EPOCH), _time(site, value))


def _extracted(site: Site) -> str:
    node = site.node
    if isinstance(node, exp.TimeToUnix):
        return _epoch(site, node.this)
    if isinstance(node, exp.Extract):
        name, value = node.name.lower(), node.expression
    else:
        site.only("this")
        name, value = _PARTS[type(node)], node.this
    if name == "epoch":
        return _epoch(site, value)
    time = _time(site, value)
    if name == "dow":
        site.written_in()
        return f"(MOD({site.dialect.weekday.format(time)}, 7) + {_SUNDAY[site.source]})"
    if name == "isodow":
        return site.dialect.weekday.format(time)
    if name in ("week", "weekofyear"):
        # MySQL's WEEK starts on Sunday, and counts from 0.
        site.written_in(ENGINES if name == "weekofyear" else (*_LIKE_POSTGRES, "spark"))
        return site.for_engine(f"WEEKOFYEAR({time})", postgres=f"EXTRACT(WEEK FROM {time})")
    if name == "doy":
        return site.for_engine(f"DAYOFYEAR({time})", postgres=f"EXTRACT(DOY FROM {time})")
    site.require(name in _PARTS.values())
    return _part(site, time, name)


def _part(site: Site, time: str, name: str) -> str:
    return site.dialect.date_part.format(time, part=name.upper())


def _truncated(site: Site) -> str:
    site.only("this", "unit")
    unit = _unit(site.node.args.get("unit"))
    site.require(unit in ("day", "week", *_MONTHS))
    if unit == "week":
        site.written_in((*_LIKE_POSTGRES, "spark"))
    return site.dialect.period(_day(site, site.node.this), unit)


def _month_end(site: Site) -> str:
    site.only("this")
    day = _day(site, site.node.this)
    return site.for_engine(
        f"LAST_DAY({day})", postgres=f"({site.dialect.moved(site.dialect.period(day, 'month'), 1, -1)})"
    )


def _formatted(site: Site) -> str:
    site.written_in()
    site.only("this", "format")
    pattern = site.node.text("format").replace("strict", "")
    site.require(
        re.fullmatch(r"(%[Ymd][-/.]?)+", pattern), "only the year, the month and the day are written"
    )
    own = dict(zip(("%Y", "%m", "%d"), site.dialect.patterns, strict=True))
    pattern = re.sub("%.", lambda found: own[found[0]], pattern)
    return site.dialect.day_as_text.format(_time(site, site.node.this), pattern=pattern)


RULES: dict[type[exp.Expr], Rule] = {
    **dict.fromkeys((exp.Add, exp.Sub), _sum),
    **dict.fromkeys((exp.DateAdd, exp.DateSub, exp.TsOrDsAdd, exp.AddMonths), _added),
    **dict.fromkeys((*_PARTS, exp.Extract, exp.TimeToUnix), _extracted),
    **dict.fromkeys((exp.DateTrunc, exp.TimestampTrunc), _truncated),
    **dict.fromkeys((exp.Date, exp.TsOrDsToDate), _to_day),
    exp.DateDiff: _difference,
    exp.TimestampDiff: _elapsed,
    exp.LastDay: _month_end,
    exp.TimeToStr: _formatted,
}
