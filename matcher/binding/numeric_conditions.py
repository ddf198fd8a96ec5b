"""Conditions with a number: on each row, as "worth over $150", or on totals, as "with over 100 orders"."""

from collections.abc import Callable
from typing import NamedTuple

import msgspec

from assetmatch.intake.spec.items import aggregation_in
from assetmatch.intake.spec.model import Condition
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.bound import Binding, Limit, doubt
from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.conditions import is_money_unit
from assetmatch.matcher.binding.descriptions import Describer
from assetmatch.matcher.binding.fit_score import LEAST_FIT
from assetmatch.matcher.binding.labels import likeness_to
from assetmatch.matcher.binding.predicates import compared
from assetmatch.matcher.binding.terms import COUNTS, SAME, Terms
from assetmatch.matcher.binding.units import conversion, unit_named
from assetmatch.matcher.binding.wants import Ask, Want, Wants

_KIND_OF_UNIT = {
    "次": "次数",
    "笔": "笔数",
    "单": "单数",
    "件": "件数",
    "人": "人数",
    "条": "条数",
    "个": "数",
    "张": "张数",
    "票": "票数",
    "台": "数",
    "家": "数",
    "名": "人数",
    "位": "人数",
    "%": "rate",
}
_A_TOTAL = r"累计|合计|总|一共|加起来|\b(?:total|altogether|combined|lifetime|spent|spend|across)\b"
_DONE_BY_A_PARTY = ("owe", "owes", "owing", "欠", "消费")

_ATTRIBUTE_PENALTY = 0.25
_WORD_BONUS = 0.04
"""For each word of a phrase, so that the one which uses more of the subject is preferred."""
_FIT_WEIGHT = 0.3
_NAMED_MEASURE_SCORE = 0.7
"""For a subject that fits no column, but names a measure of the report."""
_NAMES_THE_ROWS = 0.75


class _Quantity(NamedTuple):
    """A number that some of a condition's words may mean."""

    ask: Ask
    binding: Binding
    preference: float


class NumericConditionBinder:
    """`bind_ask` puts an ask's attribute and measure into the fact."""

    def __init__(
        self,
        fact: Fact,
        wants: Wants,
        finder: ColumnFinder,
        describer: Describer,
        bind_ask: Callable[[Ask], None],
    ) -> None:
        self._fact, self._wants, self._read = fact, wants, finder.reader.read
        self._describer, self._bind_ask, self._is_person = describer, bind_ask, finder.reader.is_person

    def bind(self, condition: Condition) -> None:
        """Adds the condition to the fact: to its limits, to those on totals, or to those that are unbound."""
        fact, subject = self._fact, condition.subject
        terms = tuple(term for term in self._read(subject) if not term.is_empty)
        quantities = self._quantities(condition, terms)
        named = self._wants.named(subject) if terms else None
        score = max((quantity.binding.score for quantity in quantities), default=0)
        if quantities and (named or score >= LEAST_FIT):
            best = max(quantities, key=lambda quantity: quantity.preference)
            fact.fit += _FIT_WEIGHT * score
            self._compare(condition, terms, best, named)
            self._describe_rest(condition, terms, used=best.ask.words)
        elif named:
            fact.fit += _FIT_WEIGHT * _NAMED_MEASURE_SCORE
            fact.on_totals.append((condition, named.expression))
            self._describe_rest(condition, terms, used=subject)
        else:
            fact.unbound.append(condition)

    def _quantities(self, condition: Condition, terms: Terms) -> list[_Quantity]:
        """The number, if there is one, for each phrase that may name what is compared."""
        unit = condition.unit
        kind = "amount" if is_money_unit(unit) else _KIND_OF_UNIT.get(unit, unit)
        quantities = []
        for words in (*_phrases(condition.subject, terms, kind), *self._kept_in_such_units(unit)):
            aggregation, of = aggregation_in(words)
            ask = Ask(words, "", aggregation, of, window=self._wants.spec.window)
            binding = self._binding_of(ask)
            if not binding or not binding.is_a_number:
                continue
            is_count_for_money = kind == "amount" and (
                (binding.must_total and not aggregation) or binding.places[0].label.kind in COUNTS
            )
            if not is_count_for_money:
                bonus = 0 if words == kind else _WORD_BONUS * len(self._read(words))
                quantities.append(_Quantity(ask, binding, binding.score + bonus))
        return quantities

    def _kept_in_such_units(self, unit: str) -> list[str]:
        """The name of the root's one distance, duration or weight, which the unit alone then names."""
        labels = self._fact.scope.root.words.labels
        fitting = [label for label in labels if conversion(unit_named(unit), label.column.unit)]
        return [fitting[0].shown] if len(fitting) == 1 and not is_money_unit(unit) else []

    def _binding_of(self, ask: Ask) -> Binding | None:
        """The ask's measure, unless its attribute is far better."""
        self._bind_ask(ask)
        bindings = filter(None, (self._fact.measures.get(ask), self._fact.attributes.get(ask)))
        return max(
            bindings, key=lambda one: one.score - _ATTRIBUTE_PENALTY * (not one.function), default=None
        )

    def _compare(self, condition: Condition, terms: Terms, quantity: _Quantity, named: Want | None) -> None:
        """On totals if it speaks of a count, a total or one of the report's measures, and else on rows."""
        fact, binding = self._fact, quantity.binding
        condition = _in_kept_unit(condition, binding)
        column = named or self._report_column(binding)
        says_total = pattern(_A_TOTAL).search(condition.text) or (column and self._names_a_party(terms))
        is_of_totals = named or (binding.function and says_total)
        if binding.must_total or (is_of_totals and not self._names_the_rows(terms)):
            fact.on_totals.append((condition, column.expression if column else quantity.ask))
        elif binding.value:
            doubts = binding.doubts
            if binding.function and (root := fact.scope.root).structure.kind == "summary":
                doubts += (doubt(condition.text, "on_stored_totals", table=root.table.label),)
            limit = Limit(condition.text, compared(binding.value, condition), binding.places, doubts)
            fact.limits += [limit, *binding.limits]
        else:
            fact.unbound.append(condition)

    def _names_a_party(self, terms: Terms) -> bool:
        """The subject is someone whom many rows point to, or what they did: "customers who owe"."""
        parents = [node.words for node in self._fact.scope.nodes[1:] if node not in self._fact.scope.headers]
        if terms and any(likeness_to(words, terms[0], words.heads) >= SAME for words in parents):
            return True
        return any(self._is_person(term) or term.text in _DONE_BY_A_PARTY for term in terms)

    def _names_the_rows(self, terms: Terms) -> bool:
        """The subject begins with what the root's rows are, as "orders worth" does in a table of orders."""
        root = self._fact.scope.root.words
        return any(
            likeness_to(root, term, root.heads) > _NAMES_THE_ROWS
            for term in terms[:2]
            if not term.text.endswith("ed")
        )

    def _report_column(self, binding: Binding) -> Want | None:
        """The report's column that is the same aggregate of the same value."""
        for want in self._wants.columns:
            measure = self._fact.measures.get(want.expression) if isinstance(want.expression, Ask) else None
            if measure and (measure.value, measure.function) == (binding.value, binding.function):
                return want
        return None

    def _describe_rest(self, condition: Condition, terms: Terms, used: str) -> None:
        """The subject's other words may describe the rows, as "paid" does in "paid orders over $150"."""
        rest = tuple(term for term in terms if term.written not in used)
        limits = self._describer.limits(condition.subject, rest, implied=True)
        self._fact.limits += limits.found
        if limits.left:
            self._fact.left.append((condition, limits.left))


def _in_kept_unit(condition: Condition, binding: Binding) -> Condition:
    """With its numbers in the unit that the column is kept in: 2 hours are 120 minutes."""
    place = binding.places[0]
    factor = conversion(unit_named(condition.unit), place.label.column.unit)
    if not factor or binding.value != place.column:
        return condition
    numbers = (round(float(value) * factor, 9) for value in condition.values)
    return msgspec.structs.replace(condition, values=tuple(int(n) if n.is_integer() else n for n in numbers))


def _phrases(subject: str, terms: Terms, kind: str) -> list[str]:
    """The subject's last few words with the unit's kind, that kind alone, and the subject's first words."""
    starts = sorted({term.at for term in terms})
    endings = [f"{subject[at:]} {kind}".strip() for at in starts[-4:]]
    beginnings = [subject[:at].strip() for at in starts[1:3]]
    return list(dict.fromkeys([*endings, *([kind] if kind else []), *beginnings]))
