"""SQL that was written in one dialect, for another engine.

The parser would write any of it there, but `a - b`, LOG or GREATEST would then mean something else. So only
what has a rule here is carried over, and tests/semantic/test_carrying.py runs each rule on each engine.
"""

from sqlglot import exp

from assetmatch.semantic.sql.carrying import exactness, times, values
from assetmatch.semantic.sql.carrying.site import NotCarried, Rule, Site
from assetmatch.semantic.sql.kinds import SOURCE

_ALIKE = (
    *(exp.Column, exp.Identifier, exp.Literal, exp.Null, exp.Boolean, exp.Paren, exp.Star),
    *(exp.And, exp.Or, exp.Not, exp.Is, exp.Case, exp.If, exp.Coalesce, exp.CurrentDate),
    *(exp.Count, exp.CountIf, exp.Min, exp.Max, exp.Filter),
    *(exp.Select, exp.From, exp.Where, exp.Group, exp.Having, exp.Order, exp.Ordered, exp.Limit, exp.Offset),
    *(exp.Table, exp.TableAlias, exp.Alias, exp.Subquery, exp.Exists, exp.With, exp.CTE),
    *(exp.Union, exp.Intersect, exp.Except),
    *(exp.Window, exp.WindowSpec, exp.RowNumber, exp.Rank, exp.DenseRank, exp.Lag, exp.Lead),
    exp.Anonymous,  # One of `semantic.functions`, which are the warehouse's own.
)


def _join(site: Site) -> None:
    """The parser would rewrite the others into several queries, and an aggregate would then be of each."""
    node = site.node
    site.require(not node.args.get("method") and node.text("kind").upper() in ("", "INNER", "OUTER", "CROSS"))
    site.require(site.engine != "mysql" or node.text("side").upper() != "FULL")


RULES: dict[type[exp.Expr], Rule] = {
    **dict.fromkeys(_ALIKE, lambda _: None),
    exp.Join: _join,
    exp.Distinct: lambda site: site.only(),
    **values.RULES,
    **times.RULES,
}


def carried(tree: exp.Expr, engine: str) -> exp.Expr:
    """A copy that means on the engine what each part meant where it was written. Raises `NotCarried`."""

    def rewritten(node: exp.Expr) -> exp.Expr:
        source = node.meta.get(SOURCE, engine)
        site = Site(node, source, engine, rewritten)
        sql = exactness.rule(site)
        if sql is None and source != engine:
            if type(node) not in RULES:
                raise NotCarried(site)
            sql = RULES[type(node)](site)
        if sql is not None:
            return exp.Var(this=sql)
        # The original stays whole, since the kind of a name is looked up in it.
        args = {key: _each(value) for key, value in node.args.items()}
        return type(node)(**args)

    def _each(value: object) -> object:
        if isinstance(value, list):
            return list(map(_each, value))
        return rewritten(value) if isinstance(value, exp.Expr) else value

    return rewritten(tree)
