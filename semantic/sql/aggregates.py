"""A metric's aggregate, with its own filter moved inside, where it cannot touch another metric."""

from sqlglot import exp

from assetmatch.semantic.sql.parsing import SqlFault, slot

_OF_ONE_VALUE = (
    *(exp.Sum, exp.Count, exp.Avg, exp.Min, exp.Max, exp.Median),
    *(exp.Stddev, exp.StddevPop, exp.StddevSamp, exp.Variance, exp.VariancePop),
)


def plain_aggregates(tree: exp.Expr) -> exp.Expr:
    """With COUNT_IF and FILTER (WHERE ...), which some engines lack, written as CASE."""
    holder = exp.Paren(this=tree.copy())
    for counted in list(holder.find_all(exp.CountIf)):
        counted.replace(exp.Count(this=_when(counted.this, exp.Literal.number(1))))
    aggregates = list(holder.find_all(exp.AggFunc))
    if not aggregates:
        raise SqlFault("A metric's SQL needs an aggregate, such as SUM(...) or COUNT(*).")
    for one in aggregates:
        several = one.expressions or (isinstance(one.this, exp.Distinct) and len(one.this.expressions) > 1)
        if not isinstance(one, _OF_ONE_VALUE) or several or one.find_ancestor(exp.AggFunc):
            raise SqlFault(f"{one.sql()} cannot be split by dimensions. Use `kind: sql`.")
    for clause in list(holder.find_all(exp.Filter)):
        clause.replace(filtered(clause.this, clause.expression.this))
    if loose := next(
        (one for one in holder.find_all(exp.Column) if not one.find_ancestor(exp.AggFunc)), None
    ):
        raise SqlFault(f"{loose.name} is outside every aggregate.")
    result: exp.Expr = holder.this.pop()
    return result


def filtered(tree: exp.Expr, condition: exp.Expr) -> exp.Expr:
    tree = tree.copy()
    for one in list(tree.find_all(exp.AggFunc)):
        if isinstance(one.this, exp.Distinct):
            one.this.set("expressions", [_when(condition, one.this.expressions[0])])
        else:
            every_row = one.this is None or isinstance(one.this, exp.Star)
            one.set("this", _when(condition, exp.Literal.number(1) if every_row else one.this))
    return tree


def counting_repeats(tree: exp.Expr) -> list[exp.AggFunc]:
    """The aggregates that a repeated row would change."""
    return [
        one
        for one in tree.find_all(exp.AggFunc)
        if not (isinstance(one, exp.Min | exp.Max) or (isinstance(one, exp.Count) and one.find(exp.Distinct)))
    ]


def repeats_a_parent(tree: exp.Expr, entity: str) -> bool:
    """Such as SUM(orders.total) over lines, which adds an order once for each of its lines."""
    for one in counting_repeats(tree):
        tests = {id(column) for case in one.find_all(exp.If) for column in case.this.find_all(exp.Column)}
        tables = {column.table for column in one.find_all(exp.Column) if id(column) not in tests}
        if tables and slot(entity).name not in tables:
            return True
    return False


def _when(condition: exp.Expr, value: exp.Expr) -> exp.Expr:
    return exp.Case(ifs=[exp.If(this=condition.copy(), true=value.copy())])
