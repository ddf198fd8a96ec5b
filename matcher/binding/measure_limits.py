"""The rows that a measure is over, where its words say so: 已支付订单数, "tickets with priority high"."""

import re
from dataclasses import replace

from assetmatch.intake.spec.conditions import read_conditions
from assetmatch.intake.spec.model import Condition, Spec
from assetmatch.intake.spec.wordings import wording
from assetmatch.matcher.binding.bound import Binding, Limit, Limits
from assetmatch.matcher.binding.conditions import ConditionBinder
from assetmatch.matcher.binding.terms import Terms
from assetmatch.matcher.binding.wants import Ask


def limited(binding: Binding, limits: tuple[Limit, ...]) -> Binding:
    """The binding with these limits and their doubts. If nothing dates it yet, the first event does."""
    events = (limit.places[0] for limit in limits if limit.is_event)
    return replace(
        binding,
        limits=(*binding.limits, *limits),
        time=binding.time or next(events, None),
        doubts=(*binding.doubts, *(one for limit in limits for one in limit.doubts)),
    )


class MeasureLimiter:
    """Reads limits from a measure's name, from a clause of it, or from its definition."""

    def __init__(self, conditions: ConditionBinder, spec: Spec) -> None:
        self._conditions = conditions
        self._beside_values = " ".join(one.subject for one in spec.conditions if "|" in one.subject)
        """The words beside a value, which say what it is a value of."""

    def in_name(self, ask: Ask, words: str, terms: Terms) -> Limits:
        """What some terms of a name say of its rows, but for those that a definition or a condition has."""
        elsewhere = f"{ask.defined} {self._beside_values}".lower()
        terms = tuple(term for term in terms if not _has_word(elsewhere, term.written.lower()))
        described = self._conditions.describer.limits(words, terms, in_name=True)
        states, left = self._conditions.states_in(described.left, Condition(words, words))
        return Limits((*described.found, *states), left)

    def in_clause(self, clause: str) -> tuple[Limit, ...]:
        """The limits of a clause such as "priority high", or none unless all its words find a place."""
        bound = [self._conditions.bind(condition) for condition in _conditions_in(clause)]
        if not all(one and not one.left for one in bound):
            return ()
        return tuple(limit for one in bound if one for limit in one.found)

    def as_defined(self, binding: Binding, definition: str) -> Binding:
        """The binding, with each limit in the definition that it does not have yet."""
        for condition in _conditions_in(definition):
            if limits := self._defining(condition):
                binding = limited(binding, tuple(one for one in limits.found if one not in binding.limits))
        return binding

    def _defining(self, condition: Condition) -> Limits | None:
        """Chinese words with no comparison, such as 已签收, are read as a part of the name would be."""
        if condition.operator or condition.text.isascii():
            return self._conditions.bind(condition)
        implied = not wording("negation").search(condition.subject)
        return self._conditions.describer.limits(
            condition.subject, negated=condition.negated, in_name=True, implied=implied
        )


def _conditions_in(remark: str) -> list[Condition]:
    return [condition for clause in remark.split("; ") for condition in read_conditions(clause)]


def _has_word(text: str, word: str) -> bool:
    return bool(re.search(rf"(?<![a-z]){re.escape(word)}(?![a-z])", text))
