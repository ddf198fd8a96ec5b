"""How good a choice is. Each column of the report adds up to 1, which sets the scale of all else."""

import math
from collections.abc import Mapping, Sequence

from assetmatch.catalogs.model import Table
from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.choice import Choice
from assetmatch.matcher.binding.labels import Labels
from assetmatch.matcher.binding.stored import is_raw, is_stored

_OPTIONAL_COLUMN_WEIGHT = 0.5
_CHANCE_WEIGHT = 0.07
"""Of the logarithm of the table scorer's chance."""
_LEAST_CHANCE = 0.01

_PREFERRED_BONUS = 0.1
"""What a root gains from being in the plan that relevance and business priority put first."""
_OTHER_BASIS_BONUS = 0.75
"""The right column on the wrong basis, such as without tax, still shows that this is the table."""

SECOND_FACT_COST = 0.2
RAW_COST = 0.3
_STORED_COST = 0.12
_ELSEWHERE_COST = 0.5
"""For a backup copy, and for a table that does not stand with any of the preferred ones."""
_IDLE_ROOT_COST = 1.0
_NOTHING_SERVED_COST = 0.5
_OTHER_ROWS_COST = 1.0
_REPEATED_ROWS_COST = 0.2


class ChoiceScorer:
    """`chances` are the recalled tables', by the table scorer, and `preferred` are the tables of its plan."""

    def __init__(self, labels: Labels, chances: Mapping[str, float], preferred: Sequence[str]) -> None:
        self._labels, self._chances, self._preferred = labels, chances, preferred

    def standing(self, fact: Fact) -> float:
        """How good a root is, apart from the report's columns."""
        words = fact.scope.root.words
        log_chance = math.log(self._chances.get(words.table.id, 0) + _LEAST_CHANCE)
        is_apart = not any(stand_together(words.table, self._labels.of(id).table) for id in self._preferred)
        is_copy = bool(words.table.copy_of)
        return (
            fact.fit
            + _CHANCE_WEIGHT * log_chance
            - _STORED_COST * is_stored(words)
            - RAW_COST * is_raw(words)
            - _ELSEWHERE_COST * (is_copy + is_apart)
        )

    def score(self, choice: Choice, finalists: list[Fact]) -> float:
        """The worth of its columns and its root's standing, less what is wrong with the whole."""
        worth = sum(
            choice.worth(want.expression) * (1 if want.item.required else _OPTIONAL_COLUMN_WEIGHT)
            for want in choice.wants.columns
        )
        score = worth + self.standing(choice.root) - SECOND_FACT_COST * (len(choice.facts) - 1)
        if _is_root_idle(choice):
            score -= _IDLE_ROOT_COST
        if not worth:
            score -= _NOTHING_SERVED_COST
        score += _OTHER_BASIS_BONUS * sum(miss.why == "other_basis" for _, miss in choice.refused.values())
        if _lists_other_things(choice, finalists):
            score -= _OTHER_ROWS_COST
        if _lists_only_parents(choice):
            score -= _REPEATED_ROWS_COST
        if choice.table.id in self._preferred:
            score += _PREFERRED_BONUS
        return score


def stand_together(one: Table, other: Table) -> bool:
    """In one database, or in the layers of one warehouse."""
    return one.database == other.database or bool(one.layer and other.layer)


def _is_root_idle(choice: Choice) -> bool:
    """There are measures, and other facts serve them all."""
    measuring = [fact for fact, binding in choice.served.values() if binding.function]
    return bool(measuring) and not any(fact is choice.root for fact in measuring)


def _lists_other_things(choice: Choice, finalists: list[Fact]) -> bool:
    """The request says that its rows are those of a table which this root does not even lead to."""
    if choice.is_totals or choice.root.is_subject:
        return False
    subjects = {fact.scope.root.words for fact in finalists if fact.is_subject}
    return bool(subjects) and subjects.isdisjoint(node.words for node in choice.root.scope.nodes)


def _lists_only_parents(choice: Choice) -> bool:
    """No column is the root's own. Customers listed through their orders would each be there many times."""
    if choice.is_totals:
        return False
    return all(place.node.parent for _, binding in choice.served.values() for place in binding.places)
