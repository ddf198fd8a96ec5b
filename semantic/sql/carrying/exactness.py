"""Quotients and averages that are not rounded, in the form that each engine can go on working with."""

from sqlglot import exp

from assetmatch.semantic.sql.carrying.site import Site
from assetmatch.semantic.sql.kinds import REAL, SLOT, cast_kind, kind_of

_ROUNDINGS: dict[str, tuple[type[exp.Expr], ...]] = {
    "mysql": (exp.Round, exp.Floor, exp.Ceil, exp.Trunc, exp.Cast),
    "postgres": (exp.Round,),
}


def rule(site: Site) -> str | None:
    """For any dialect, the engine's own too."""
    node = site.node
    if node.meta.get(REAL):
        return _real(site)
    if isinstance(node, exp.Div) and node.this.meta.get(REAL) and site.engine == "postgres":
        return f"({site.sql(node.this)} / {site.sql(node.expression)})"
    if site.engine == site.source and _rounds_a_real(node, site.engine):
        others = {
            key: site.rewritten(one) for key, one in node.args.items() if key in ("decimals", "to") and one
        }
        value = exp.Var(this=as_decimal(site, site.sql(node.this)))
        return type(node)(this=value, **others).sql(site.engine)
    return None


def as_decimal(site: Site, sql: str) -> str:
    """MySQL and PostgreSQL round a DOUBLE's half to the even side, and PostgreSQL only to a whole number."""
    return site.for_engine(sql, mysql=f"CAST({sql} AS DECIMAL(38, 14))", postgres=f"CAST({sql} AS NUMERIC)")


def _real(site: Site) -> str | None:
    value = site.node.this
    kind = kind_of(value)
    if site.engine == "postgres" and kind not in ("text", "boolean"):
        # Unlike a cast, this keeps an interval, and a NUMERIC for ROUND.
        return f"(1.0 * {site.sql(value)})" if isinstance(site.node.parent, exp.Div) else site.sql(value)
    # A column of intervals has no kind. DuckDB does not round without the cast.
    if kind == "interval" or (kind is None and site.engine == "duckdb"):
        return site.sql(value)
    return None


def _rounds_a_real(node: exp.Expr, engine: str) -> bool:
    """Whether it rounds a quotient or an average, or another metric, which may be one."""
    if not isinstance(node, _ROUNDINGS.get(engine, ())) or kind_of(node.this) == "text":
        return False
    if isinstance(node, exp.Cast) and cast_kind(node.to) != "whole":
        return False
    return any(one.meta.get(REAL) or one.meta.get(SLOT) for one in node.walk())
