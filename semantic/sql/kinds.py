"""The kind of an expression's value. `a - b` is a number of days or an interval, by its sides."""

import re
from typing import Literal

from sqlglot import exp

Kind = (
    Literal["whole", "number", "text", "boolean", "date", "timestamp", "instant", "interval", "null"] | None
)
"""None is unknown."""

NUMBERS: tuple[Kind, ...] = ("whole", "number", "null")
TIMES: tuple[Kind, ...] = ("date", "timestamp", "instant")

# Keys of a node's `meta`.
SOURCE = "source"
"""The dialect that a person wrote it in."""
KIND = "kind"
SLOT = "slot"
"""It stands for a value that a query fills in."""
REAL = "real"
"""It is a cast that only keeps a quotient or an average from being rounded."""

_WHOLE_TYPE = re.compile(r"u?(tiny|small|medium|big|huge)?(int(eger|\d+)?|serial)\b|long\b", re.IGNORECASE)
_FIXED: tuple[tuple[Kind, tuple[type, ...]], ...] = (
    ("boolean", (exp.Predicate, exp.Connector, exp.Not, exp.Boolean)),
    ("null", (exp.Null,)),
    ("interval", (exp.Interval,)),
    ("instant", (exp.CurrentTimestamp,)),
    ("timestamp", (exp.TimestampTrunc, exp.TsOrDsToTimestamp, exp.TimeStrToTime)),
    ("date", (exp.CurrentDate, exp.Date, exp.TsOrDsToDate, exp.TsOrDsAdd, exp.AddMonths, exp.LastDay)),
    ("date", (exp.DateTrunc,)),
    ("text", (exp.Concat, exp.DPipe, exp.Lower, exp.Upper, exp.Trim, exp.Substring, exp.Left, exp.Right)),
    ("text", (exp.Replace, exp.TimeToStr)),
    ("whole", (exp.Count, exp.CountIf, exp.Length, exp.DateDiff, exp.TimestampDiff, exp.IntDiv, exp.Week)),
    ("whole", (exp.Year, exp.Quarter, exp.Month, exp.Day, exp.DayOfMonth, exp.Hour, exp.Minute)),
    ("whole", (exp.DayOfWeek, exp.DayOfWeekIso, exp.DayOfYear, exp.WeekOfYear)),
    ("whole", (exp.RowNumber, exp.Rank, exp.DenseRank)),
    ("number", (exp.Round, exp.Floor, exp.Ceil, exp.Sign, exp.Sqrt, exp.Pow, exp.Exp, exp.Ln, exp.Log)),
    ("number", (exp.Stddev, exp.StddevPop, exp.StddevSamp, exp.Variance, exp.VariancePop, exp.TimeToUnix)),
)
_AS_ITS_ARGUMENT = (
    *(exp.Paren, exp.Alias, exp.Neg, exp.Abs, exp.Nullif, exp.Filter, exp.Window),
    *(exp.Sum, exp.Min, exp.Max, exp.Lag, exp.Lead),
)


def is_whole(declared: str) -> bool:
    """Of a catalog's type."""
    return bool(_WHOLE_TYPE.match(declared.strip()))


def kind_of(node: exp.Expr, within: frozenset[str] = frozenset()) -> Kind:
    """`within` are the names that are being looked up."""

    def of(*nodes: exp.Expr | None) -> Kind:
        return _common([kind_of(one, within) for one in nodes if one])

    if known := node.meta.get(KIND):
        kind: Kind = known
        return kind
    match node:
        case exp.Literal():
            return "text" if node.is_string else "whole" if node.is_int else "number"
        case exp.Column():
            return None if KIND in node.meta else _named(node, within)
        case exp.Cast() if not node.meta.get(REAL):
            return cast_kind(node.to)
        case exp.Cast() | exp.Avg() | exp.Median() | exp.Div():
            own = of(node.this)
            return own if own in (None, "interval", *TIMES) else "number"
        case exp.Mul() | exp.Mod():
            sides = [of(node.left), of(node.right)]
            return "interval" if "interval" in sides else _common(sides) or "number"
        case exp.Add() | exp.Sub():
            return _of_sum(node, of(node.left), of(node.right))
        case exp.DateAdd() | exp.DateSub():
            by_days = node.text("unit").upper() not in ("HOUR", "MINUTE", "SECOND")
            is_day = of(node.this) == "date" and by_days and not isinstance(node.expression, exp.Interval)
            return "date" if is_day else "timestamp"
        case exp.Extract():
            return "number" if node.name.upper() == "EPOCH" else "whole"
        case exp.Case():
            return of(*(one.args["true"] for one in node.args["ifs"]), node.args.get("default"))
        case exp.If():
            return of(node.args["true"], node.args.get("false"))
        case exp.Coalesce() | exp.Greatest() | exp.Least() | exp.Distinct():
            return of(node.this, *node.expressions)
        case exp.Subquery():
            return of(*node.selects)
    if isinstance(node, _AS_ITS_ARGUMENT):
        return of(node.this)
    return next((kind for kind, types in _FIXED if isinstance(node, types)), None)


def cast_kind(to: exp.DataType) -> Kind:
    kinds: tuple[tuple[Kind, set[exp.DType]], ...] = (
        ("whole", {exp.DType.SMALLINT, exp.DType.INT, exp.DType.BIGINT}),
        ("number", {exp.DType.DOUBLE, exp.DType.DECIMAL, exp.DType.FLOAT}),
        ("text", {exp.DType.TEXT, exp.DType.VARCHAR, exp.DType.CHAR}),
        ("date", {exp.DType.DATE}),
        ("timestamp", {exp.DType.TIMESTAMP, exp.DType.TIMESTAMPNTZ, exp.DType.DATETIME}),
        ("instant", {exp.DType.TIMESTAMPTZ}),
    )
    return next((kind for kind, types in kinds if to.this in types), None)


def _of_sum(node: exp.Expr, left: Kind, right: Kind) -> Kind:
    if left in TIMES and right in TIMES:
        return "whole" if left == right == "date" and node.meta.get(SOURCE) != "spark" else "interval"
    if left in TIMES or right in TIMES:
        return "date" if "date" in (left, right) and "interval" not in (left, right) else "timestamp"
    return _common([left, right])


def _common(kinds: list[Kind]) -> Kind:
    """Of values that stand in one place. Text beside a time is a literal for one."""
    known = set(kinds) - {"null"}
    if None in known:
        return None
    widest: tuple[Kind, ...] = (
        "interval",
        "instant",
        "timestamp",
        "date",
        "text",
        "number",
        "whole",
        "boolean",
    )
    return next((kind for kind in widest if kind in known), "null")


def _named(column: exp.Column, within: frozenset[str]) -> Kind:
    """In a whole SELECT: the kind that every expression under that name has."""
    root, name = column.root(), column.name
    if name in within or any(one.columns for one in root.find_all(exp.TableAlias)):
        return None
    values = (one.this for one in root.find_all(exp.Alias) if one.alias == name)
    kinds = {
        kind_of(one, within | {name})
        for one in values
        if KIND in one.meta or not (isinstance(one, exp.Column) and one.name == name)
    }
    return kinds.pop() if len(kinds) == 1 else None
