"""One way to answer a request: a root table, and what serves each ask."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from assetmatch.catalogs.model import Table
from assetmatch.intake.spec.model import Condition, Number
from assetmatch.matcher.binding.bound import Binding
from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.facts import identity
from assetmatch.matcher.binding.wants import Ask, Expression, Share, Sum, Usual, Want, Wants, asks_in

_WELL_SERVED = 0.75
_STORED_IS_ENOUGH = 0.8
"""Above this worth, a usual metric's stored column is taken however well its formula fits."""


class FactBinding(NamedTuple):
    """A binding, with the fact whose tables it reads."""

    fact: Fact
    binding: Binding


@dataclass
class Choice:
    """A root, and each ask that is served with the fact that serves it."""

    wants: Wants
    root: Fact
    is_totals: bool
    """The report has a row for each group, and not for each row of the root."""
    served: dict[Ask, FactBinding] = field(default_factory=dict)
    refused: dict[Ask, FactBinding] = field(default_factory=dict)
    """The nearest miss of each of the others."""
    score: float = 0

    @property
    def facts(self) -> list[Fact]:
        """The root, then each other fact that serves an ask."""
        facts = (self.root, *(fact for fact, _ in self.served.values()))
        return list({id(fact): fact for fact in facts}.values())

    @property
    def table(self) -> Table:
        return self.root.scope.root.table

    @property
    def groups(self) -> list[Ask]:
        """The served asks that are not aggregated."""
        return [ask for ask, (_, binding) in self.served.items() if not binding.function]

    @property
    def served_columns(self) -> list[Want]:
        return [want for want in self.wants.columns if self.worth(want.expression)]

    @property
    def tested(self) -> list[tuple[Condition, Expression]]:
        """The conditions on totals that are served, each with its total."""
        return [(one, self.resolved(total)) for one, total in self.root.on_totals if self._is_a_number(total)]

    @property
    def unbound(self) -> list[Condition]:
        """The conditions that have no column, or no number to test."""
        untested = (one for one, total in self.root.on_totals if not self._is_a_number(total))
        return [*self.root.unbound, *untested]

    @property
    def shows_a_key(self) -> bool:
        return any(self.binding(ask).places[0].label.column.role == "key" for ask in self.groups)

    @property
    def is_whole(self) -> bool:
        """Every condition is bound, and every column is well served."""
        if self.unbound:
            return False
        return all(self.worth(want.expression) > _WELL_SERVED for want in self.wants.columns)

    def binding(self, ask: Ask) -> Binding:
        """That of a served ask."""
        return self.served[ask].binding

    def bindings_of(self, want: Want) -> list[tuple[Ask, Binding]]:
        """The asks that a served column is made of, each with its binding."""
        return [(ask, self.binding(ask)) for ask in asks_in(self.resolved(want.expression))]

    def refuse(self, ask: Ask, why: str) -> None:
        """Makes a served ask's binding its nearest miss. `why` is a key of the wording."""
        fact, binding = self.served.pop(ask)
        self.refused[ask] = FactBinding(fact, replace(binding, why=why))

    def resolved(self, expression: Expression) -> Expression:
        """With each usual metric as its stored column or as its formula, whichever fits better."""
        match expression:
            case Usual(stored, formula):
                stored_worth = self.worth(stored)
                if stored_worth > _STORED_IS_ENOUGH or stored_worth >= self.worth(formula):
                    return stored
                return self.resolved(formula)
            case Sum(operator, left, right):
                return Sum(operator, self.resolved(left), self.resolved(right))
            case Share(of):
                return Share(self.resolved(of))
        return expression

    def worth(self, expression: Expression) -> float:
        """The mean score of its asks, or 0 unless all of them are served."""
        if isinstance(expression, Number):
            return 1
        expression = self.resolved(expression)
        if self._is_trivial(expression):
            return 0
        asks = asks_in(expression)
        scores = [self.binding(ask).score if ask in self.served else 0 for ask in asks]
        return sum(scores) / len(scores) if scores and all(scores) else 0

    def _is_a_number(self, total: Expression) -> bool:
        """It is served, and not by a name, as "universities" may be."""
        total = self.resolved(total)
        return bool(self.worth(total)) and (not isinstance(total, Ask) or self.binding(total).is_a_number)

    def _is_trivial(self, operation: Expression) -> bool:
        """Both sides of a part of it were bound to the same thing, so that part would always be 0 or 1."""
        if not isinstance(operation, Sum):
            return False
        if self._is_trivial(operation.left) or self._is_trivial(operation.right):
            return True
        if operation.operator not in ("-", "/"):
            return False
        bound = [
            (id(self.served[side].fact), identity(side, self.binding(side)))
            for side in (operation.left, operation.right)
            if isinstance(side, Ask) and side in self.served
        ]
        return len(bound) == 2 and bound[0] == bound[1]
