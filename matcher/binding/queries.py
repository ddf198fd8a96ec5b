"""A choice as the compiler's query: its columns, its conditions on totals and its order."""

from dataclasses import dataclass
from typing import cast

import msgspec

from assetmatch.intake.spec.merging import pieces
from assetmatch.intake.spec.model import Number
from assetmatch.matcher.binding.choice import Choice
from assetmatch.matcher.binding.labels import Labels
from assetmatch.matcher.binding.predicates import compared
from assetmatch.matcher.binding.query_context import QueryContext, Trace
from assetmatch.matcher.binding.query_facts import FactWriter
from assetmatch.matcher.binding.query_totals import TotalsBuilder
from assetmatch.matcher.binding.scope import Place
from assetmatch.matcher.binding.wants import Ask, Expression, Share, Sum, asks_in, distinct_asks
from assetmatch.semantic.compiler import query as sql


@dataclass(frozen=True, slots=True)
class Built:
    query: sql.Query
    trace: Trace


class QueryBuilder:
    """Builds once, of what the choice serves. `named` are the tables that the request names."""

    def __init__(self, choice: Choice, labels: Labels, named: tuple[str, ...] = ()) -> None:
        self._choice, self._spec = choice, choice.wants.spec
        self._shown = [(want.item.name, choice.resolved(want.expression)) for want in choice.served_columns]
        self._tested = choice.tested
        ranked = choice.wants.ranked
        self._ranked = choice.resolved(ranked) if ranked and choice.worth(ranked) else None
        expressions = [expression for _, expression in (*self._shown, *self._tested)]
        self._context = QueryContext(choice, labels, named, distinct_asks([*expressions, self._ranked]))
        self._values: dict[Ask, sql.Value] = {}
        """Each ask as the query's outputs refer to it."""

    def build(self) -> Built:
        if self._choice.is_totals and self._context.asks:
            facts, outputs = self._totals()
        else:
            facts, outputs = self._rows()
        outputs = list({output.name: output for output in outputs}.values()) or self._every_column()
        having = self._tests_on_totals() if self._choice.is_totals else []
        query = sql.Query(tuple(facts), tuple(outputs), tuple(having))
        return Built(self._ordered(query), self._context.trace)

    def _rows(self) -> tuple[list[sql.Fact], list[sql.Output]]:
        """A list of the root's rows, in which a condition on a total tests each row."""
        root = self._choice.root
        writer = FactWriter(self._context, root, root.time)
        limits = list(root.limits)
        for ask in self._context.asks:
            binding = self._choice.binding(ask)
            self._values[ask] = writer.attribute(ask, binding, is_group=False)
            limits += binding.limits
        self._context.trace.values.update(self._values)
        shown = tuple(self._values.values())
        fact = writer.write([self._spec.window], limits, tests=self._tests_on_totals(), shown=shown)
        return [fact], self._asked_outputs()

    def _totals(self) -> tuple[list[sql.Fact], list[sql.Output]]:
        """A row for each group, which also shows the totals that it is tested or ranked by."""
        totals = TotalsBuilder(self._context).build()
        self._values = totals.values
        outputs = [*totals.unasked, *self._asked_outputs()]
        shown = [output.value for output in outputs]
        deciding = [output for output in self._deciding_outputs() if output.value not in shown]
        return totals.facts, [*outputs, *deciding]

    def _asked_outputs(self) -> list[sql.Output]:
        return [sql.Output(name, self._value(expression)) for name, expression in self._shown]

    def _deciding_outputs(self) -> list[sql.Output]:
        """The totals that conditions and the ranking name."""
        named = [(condition.subject or condition.text, total) for condition, total in self._tested]
        if self._ranked and self._spec.ranking:
            named.append((self._spec.ranking.by, self._ranked))
        return [sql.Output(name, self._value(total)) for name, total in named if name]

    def _every_column(self) -> list[sql.Output]:
        """The root's, for a request none of whose columns is served."""
        root = self._choice.root.scope.root
        labels = [label for label in root.words.labels if not label.column.member and not label.parts]
        return [sql.Output(label.column.name, Place(root, label).column) for label in labels]

    def _tests_on_totals(self) -> list[sql.Test]:
        return [compared(self._value(total), condition) for condition, total in self._tested]

    def _ordered(self, query: sql.Query) -> sql.Query:
        """Ranked and cut as the request says, or else in the order of its periods."""
        ranking = self._spec.ranking
        if not (ranking and self._ranked):
            periods = [at for at, group in enumerate(query.facts[0].groups) if isinstance(group, sql.Period)]
            return msgspec.structs.replace(query, order=tuple(sql.Order(sql.Group(at)) for at in periods))
        return msgspec.structs.replace(
            query,
            order=(sql.Order(self._value(self._ranked), ranking.descending),),
            limit=ranking.limit,
            limit_within=self._group_named(ranking.within) if ranking.limit and ranking.within else (),
        )

    def _group_named(self, words: str) -> tuple[sql.Value, ...]:
        """The region of "top 3 in each region", if the report has it."""
        for ask, value in self._values.items():
            if pieces(ask.words) == pieces(words):
                return (value,)
        return ()

    def _value(self, expression: Expression) -> sql.Value:
        """A resolved expression, in terms of its asks' values."""
        match expression:
            case Number(value):
                return sql.Constant(value)
            case Sum():
                return self._arithmetic(expression)
            case Share(of):
                part = self._value(of)
                return sql.Arithmetic("/", part, sql.Total(part, self._periods()))
        return self._values[cast(Ask, expression)]

    def _arithmetic(self, operation: Sum) -> sql.Arithmetic:
        """In "sales - refunds", having no refunds is 0. An earlier period that has no rows stays unknown."""
        left, right = self._value(operation.left), self._value(operation.right)
        is_of_same_days = not any(map(self._choice.wants.has_own_days, asks_in(operation)))
        if operation.operator in ("+", "-") and is_of_same_days:
            left = _or_zero(left) if self._may_lack_rows(operation.left) else left
            right = _or_zero(right) if self._is_a_sum(operation.right) else right
        return sql.Arithmetic(operation.operator, left, right)

    def _is_a_sum(self, side: Expression) -> bool:
        return isinstance(side, Ask) and self._choice.binding(side).function == "sum"

    def _may_lack_rows(self, side: Expression) -> bool:
        """It is a sum of only some of a group's rows, or of one of several facts."""
        if not (isinstance(side, Ask) and self._is_a_sum(side)):
            return False
        return len(self._choice.facts) > 1 or bool(self._choice.binding(side).limits)

    def _periods(self) -> tuple[sql.Group, ...]:
        """A share is of its own period's total, unless the periods are all that is compared."""
        groups = {ask: value for ask, value in self._values.items() if isinstance(value, sql.Group)}
        periods = tuple(value for ask, value in groups.items() if ask.period)
        return periods if len(periods) < len(groups) else ()


def _or_zero(value: sql.Value) -> sql.Value:
    return sql.Call("coalesce", (value, sql.Constant(0)))
