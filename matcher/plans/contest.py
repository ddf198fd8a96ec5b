"""Whether the tables that binding finds take the place of the scorer's."""

from typing import NamedTuple

from assetmatch.matcher.binding.choice import Choice
from assetmatch.matcher.binding.explaining import Explained
from assetmatch.matcher.plans.roots import Roots

_HALF_BOUND, WELL_BOUND = 0.5, 0.7
_NO_CHANCE, _LIKELY, _SURE = 0.02, 0.1, 0.8
_SLIGHT, _A_COLUMN, _FAR_BETTER = 0.15, 0.35, 0.9
"""Differences in a choice's score, to which each column adds up to 1."""


class Rival(NamedTuple):
    """Binding's best choice among all the tables."""

    choice: Choice
    bound: Explained
    gain: float
    """By how much it fits better than the scorer's tables."""
    is_a_report: bool
    leaves_prose: bool
    """The request is in running words, and some of them find no place."""


class Contest:
    """`within` is the best that can be made of the scorer's plan, and `chance` is that plan's."""

    def __init__(self, rival: Rival, within: Choice, roots: Roots, chance: float, *, is_listed: bool) -> None:
        self._rival, self._within, self._chances, self._is_listed = rival, within, roots.chances, is_listed
        self._tables, self._scored = set(rival.bound.plan.tables), set(roots.scored)
        self._is_same_root, self._is_scorer_sure = rival.choice.table == within.table, chance >= _SURE

    @property
    def is_won_by_binding(self) -> bool:
        is_far_fetched = self._joins_a_stranger if self._is_same_root else self._has_a_strange_root
        return not (is_far_fetched or self._changes_for_nothing) and self._gains_enough

    @property
    def _has_a_strange_root(self) -> bool:
        """The root has none of the measures, or the scorer gives it no chance and has the better case."""
        choice, bound = self._rival.choice, self._rival.bound
        if choice.is_totals and bound.gaps and len(choice.groups) == len(choice.served):
            return True
        if self._has_a_chance(choice.table.id):
            return False
        if self._is_scorer_sure and (self._rival.leaves_prose or not self._is_listed):
            return True
        return self._is_listed and bound.worth < _HALF_BOUND

    @property
    def _joins_a_stranger(self) -> bool:
        """For prose, it joins a table that a sure scorer gives no chance, and is still short of an answer."""
        if self._is_listed or not self._is_scorer_sure or all(map(self._has_a_chance, self._tables)):
            return False
        bound, drops_a_table = self._rival.bound, not self._tables >= self._scored
        return bound.worth < _HALF_BOUND or (drops_a_table and bool(bound.gaps or bound.unplaced))

    def _has_a_chance(self, table: str) -> bool:
        return self._chances.get(table, 0) >= _NO_CHANCE

    @property
    def _changes_for_nothing(self) -> bool:
        """It drops a table that words left over may be of, or joins one for a name that is there already."""
        if self._rival.gain > _SLIGHT:
            return False
        if self._tables < self._scored:
            return bool(self._rival.bound.unplaced)
        adds_a_limit = len(self._rival.choice.root.limits) > len(self._within.root.limits)
        is_needed = self._is_listed or adds_a_limit or self._within.shows_a_key
        return self._tables > self._scored and not is_needed

    @property
    def _gains_enough(self) -> bool:
        """It takes more, the less it keeps of the scorer's plan and the less it serves of the request."""
        bound, gain, is_same_root = self._rival.bound, self._rival.gain, self._is_same_root
        is_whole = not bound.gaps and bound.worth > WELL_BOUND
        only_adds = is_same_root and self._tables >= self._scored
        keeps_tables = only_adds or (is_same_root and gain > _A_COLUMN)
        explains_all = not bound.gaps and (not bound.unplaced or gain > _FAR_BETTER)
        if not (self._is_listed or keeps_tables or explains_all):
            return False
        if self._rival.is_a_report:
            return gain > (-_SLIGHT if is_whole else 0 if is_same_root else _A_COLUMN)
        if only_adds and gain > (0 if is_whole and not bound.unplaced else _A_COLUMN):
            return True
        is_likely = any(self._chances.get(id, 0) >= _LIKELY for id in self._tables)
        return is_whole and is_likely and (is_same_root or not bound.unplaced) and gain > _SLIGHT
