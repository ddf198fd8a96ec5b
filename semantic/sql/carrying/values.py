"""Rules for comparisons, numbers, text and casts."""

import re

from sqlglot import exp

from assetmatch.semantic.sql.carrying.exactness import as_decimal
from assetmatch.semantic.sql.carrying.site import Rule, Site
from assetmatch.semantic.sql.kinds import NUMBERS, TIMES, Kind, cast_kind, kind_of

_DAY = r"\d{4}-\d\d-\d\d"
_MOMENT = rf"{_DAY}( \d\d:\d\d:\d\d(\.\d+)?)?"
_NUMBER = r"-?\d+(\.\d+)?"
_FAMILIES: dict[Kind, str] = {"text": "text", "interval": "interval"}
_FAMILIES |= dict.fromkeys(TIMES, "time") | dict.fromkeys(("whole", "number", "boolean"), "number")
_SPREADS: dict[type, str] = {
    exp.Stddev: "STDDEV_SAMP",
    exp.StddevSamp: "STDDEV_SAMP",
    exp.StddevPop: "STDDEV_POP",
    exp.Variance: "VAR_SAMP",
    exp.VariancePop: "VAR_POP",
}


def _comparison(site: Site) -> None:
    """MySQL compares anything with anything, and takes a word for 0."""
    sides = list(site.node.iter_expressions())
    literals = [one.name for one in sides if one.is_string]
    kinds = {kind_of(one) for one in sides if not one.is_string}
    families = {_FAMILIES[kind] for kind in kinds if kind in _FAMILIES}
    site.require(len(families) < 2, "it compares values of different types")
    if families & {"time", "number"}:
        pattern = _NUMBER if "number" in families else _DAY if "date" in kinds else _MOMENT
        is_plain = all(re.fullmatch(pattern, one) for one in literals)
        site.require(is_plain, "it compares text with another type")


def _of_numbers(site: Site) -> None:
    site.only("this", "expression")
    site.require(not site.node.args.get("typed"), "it may drop the fraction")
    has_intervals = {site.source, site.engine} == {"duckdb", "postgres"}
    for part in site.node.iter_expressions():
        site.expect(part, *NUMBERS, "boolean", "interval" if has_intervals else None, None)


def _median(site: Site) -> None:
    site.require(site.engine != "mysql")
    site.expect(site.node.this, *NUMBERS, None)


def _spread(site: Site) -> str:
    site.written_in()
    site.require(not isinstance(site.node.parent, exp.Filter))
    return f"{_SPREADS[type(site.node)]}({site.sql(site.node.this, *NUMBERS, None)})"


def _remainder(site: Site) -> str:
    left, right = (site.sql(one, *NUMBERS, None) for one in (site.node.this, site.node.expression))
    return f"MOD({left}, NULLIF({right}, 0))"


def _whole_quotient(site: Site) -> str:
    left, right = (site.sql(one, "whole") for one in (site.node.this, site.node.expression))
    template = site.for_engine("({0} DIV {1})", duckdb="({0} // {1})", postgres="DIV({0}, {1})")
    return template.format(left, f"NULLIF({right}, 0)")


def _round(site: Site) -> str:
    site.only("this", "decimals")
    value = as_decimal(site, site.sql(site.node.this, *NUMBERS, None))
    places = site.node.args.get("decimals")
    return f"ROUND({value}, {site.count(places) if places else 0})"


def _logarithm(site: Site) -> str:
    site.written_in()
    *base, value = (site.sql(one, *NUMBERS, None) for one in site.node.iter_expressions())
    return f"LOG10({value})" if base in ([], ["10"]) else f"(LN({value}) / LN({base[0]}))"


def _extreme(site: Site) -> str:
    """In MySQL one NULL makes it NULL. The others pass over it."""
    site.written_in()
    _comparison(site)
    name, values = site.node.key.upper(), [site.sql(one) for one in site.node.iter_expressions()]
    if site.engine == "mysql":
        values = [f"COALESCE({', '.join(values[at:] + values[:at])})" for at in range(len(values))]
    sql = f"{name}({', '.join(values)})"
    if site.source != "mysql":
        return sql
    return f"CASE WHEN {' AND '.join(f'{one} IS NOT NULL' for one in values)} THEN {sql} END"


def _of_text(site: Site) -> None:
    site.require(not site.node.args.get("binary"), "it counts bytes")
    site.only("this", *(("expression", "replacement") if isinstance(site.node, exp.Replace) else ()))
    for part in site.node.iter_expressions():
        site.expect(part, "text", "null", None)


def _part_of_text(site: Site) -> str:
    """Engines count differently from the end, and from 0."""
    node = site.node
    keys = ("start", "length") if isinstance(node, exp.Substring) else ("expression",)
    numbers = [site.count(node.args[key]) for key in keys if node.args.get(key)]
    site.require(numbers and min(numbers) > 0, "it needs positions from 1")
    return f"{node.key.upper()}({site.sql(node.this, 'text', None)}, {', '.join(map(str, numbers))})"


def _like(site: Site) -> str:
    node = site.node
    site.require(node.expression.is_string and "\\" not in node.expression.name, "engines escape differently")
    sides = [site.sql(node.this, "text", None), site.sql(node.expression)]
    if isinstance(node, exp.ILike):
        sides = [f"LOWER({one})" for one in sides]
    return f"({sides[0]} {'NOT LIKE' if node.args.get('negate') else 'LIKE'} {sides[1]})"


def _joined(site: Site) -> str:
    if isinstance(site.node, exp.Concat):
        site.written_in()
    parts = [_as_text(site, one) for one in site.node.iter_expressions()]
    if site.node.args.get("coalesce"):
        parts = [f"COALESCE({one}, '')" for one in parts]
    piped = f"({' || '.join(parts)})"
    return site.for_engine(f"CONCAT({', '.join(parts)})", duckdb=piped, postgres=piped)


def _as_text(site: Site, part: exp.Expr) -> str:
    """Engines spell fractions, booleans and times differently."""
    if kind_of(part) is None and site.source not in ("duckdb", "postgres", "mysql", "spark"):
        return site.sql(part)  # An import, whose tables the catalog may lack. The gate sees it again.
    sql = site.sql(part, "text", "whole", "date", "null")
    return sql if kind_of(part) == "text" else site.dialect.text(sql)


def _cast(site: Site) -> str | None:
    node, value = site.node, site.node.this
    site.only("this", "to")
    # The parser takes Spark's CAST for one that cannot fail.
    site.require(not isinstance(node, exp.TryCast) or site.source == "spark")
    to = node.args["to"]
    match cast_kind(to):
        case "whole":
            is_rounded = isinstance(value, exp.Floor | exp.Ceil | exp.Round) and not value.args.get(
                "decimals"
            )
            sql = site.sql(value) if is_rounded else site.sql(value, "whole", "boolean", "null")
            big = "INTEGER" if kind_of(value) == "boolean" else "BIGINT"
            return f"CAST({sql} AS {site.for_engine(big, mysql='SIGNED')})"
        case "number":
            site.require(to.this == exp.DType.DOUBLE or len(to.expressions) == 2, "its precision differs")
            # MySQL would take a word for 0.
            sql = site.sql(value, *NUMBERS, *(() if site.engine == "mysql" else ("text", None)))
            return f"CAST({sql} AS {to.sql(site.engine)})"
        case "text":
            site.require(not to.expressions and (to.this != exp.DType.CHAR or site.source == "mysql"))
            return _as_text(site, value)
        case "date":
            return f"CAST({site.sql(value, *TIMES, 'text', 'null')} AS DATE)"
        case "timestamp" | "instant":
            site.require(not (to.expressions or value.is_string) or re.fullmatch(_MOMENT, value.name))
            return as_timestamp(site, site.sql(value) if value.is_string else site.sql(value, *TIMES, "null"))
    site.require(False)
    return None


def as_timestamp(site: Site, sql: str) -> str:
    """Every session is in UTC."""
    return f"CAST({sql} AS {site.for_engine('TIMESTAMP', mysql='DATETIME(6)')})"


_COMPARISONS = (exp.EQ, exp.NEQ, exp.LT, exp.LTE, exp.GT, exp.GTE, exp.NullSafeEQ, exp.NullSafeNEQ)
_OF_NUMBERS = (exp.Mul, exp.Div, exp.Neg, exp.Abs, exp.Sign, exp.Floor, exp.Ceil, exp.Sum, exp.Avg)
RULES: dict[type[exp.Expr], Rule] = {
    **dict.fromkeys((*_COMPARISONS, exp.In, exp.Between, exp.Nullif), _comparison),
    **dict.fromkeys((*_OF_NUMBERS, exp.Sqrt, exp.Pow, exp.Exp, exp.Ln), _of_numbers),
    **dict.fromkeys(_SPREADS, _spread),
    **dict.fromkeys((exp.Greatest, exp.Least), _extreme),
    **dict.fromkeys((exp.Lower, exp.Upper, exp.Length, exp.Trim, exp.Replace), _of_text),
    **dict.fromkeys((exp.Substring, exp.Left, exp.Right), _part_of_text),
    **dict.fromkeys((exp.Like, exp.ILike), _like),
    **dict.fromkeys((exp.Concat, exp.DPipe), _joined),
    **dict.fromkeys((exp.Cast, exp.TryCast), _cast),
    exp.Median: _median,
    exp.Mod: _remainder,
    exp.IntDiv: _whole_quotient,
    exp.Round: _round,
    exp.Log: _logarithm,
}
