"""Takes a measure from another table than the root, where that serves it clearly better."""

from dataclasses import replace

from assetmatch.catalogs.model import have_namesakes
from assetmatch.matcher.binding.bound import doubt
from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.choice import Choice, FactBinding
from assetmatch.matcher.binding.choice_scores import RAW_COST, SECOND_FACT_COST, ChoiceScorer, stand_together
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.facts import is_said_to_be_a_measure
from assetmatch.matcher.binding.fit_score import LEAST_FIT
from assetmatch.matcher.binding.grain import grain_refusal
from assetmatch.matcher.binding.labels import TableWords
from assetmatch.matcher.binding.scope import FACTS
from assetmatch.matcher.binding.stored import is_raw
from assetmatch.matcher.binding.terms import COVERED, SAME
from assetmatch.matcher.binding.wants import Ask

_GROUP_SLACK = 0.3
"""How much worse than the root another fact may fit a group."""
_LEAST_MEASURE_FIT = 0.55
_GOOD_MEASURE_FIT = 0.7
_NAMES_THE_TABLE = 0.7
_USED_FACT_COST = 0.03
"""For one more measure of a fact that is in the choice already."""
_STANDING_WEIGHT = 0.06
_OTHER_LINE_COST = 0.3


class SecondFacts:
    """For one choice, whose root has bound what it can."""

    def __init__(self, choice: Choice, finder: ColumnFinder, scorer: ChoiceScorer) -> None:
        self._choice, self._root, self._finder, self._scorer = choice, choice.root, finder, scorer
        self._groups = choice.groups

    def move_measures(self, asks: list[Ask], finalists: list[Fact]) -> None:
        """Changes the choice, so that each measure comes from the finalist that serves it best."""
        partners = [fact for fact in finalists if fact is not self._root and self._can_join_in(fact)]
        for ask in dict.fromkeys(asks):
            if self._may_move(ask):
                self._move(ask, partners)

    def _can_join_in(self, fact: Fact) -> bool:
        """It stands with the root, has the same groups, and can be limited in the same way."""
        return (
            stand_together(fact.scope.root.table, self._choice.table)
            and all(self._has_group(fact, ask) for ask in self._groups)
            and len(fact.unbound) <= len(self._root.unbound)
            and not self._lacks_time(fact)
            and not have_namesakes(
                node.table for one in (self._root, fact) for node in one.scope.by_alias.values()
            )
        )

    def _has_group(self, fact: Fact, ask: Ask) -> bool:
        ours, theirs = self._choice.binding(ask), fact.attributes.get(ask)
        return theirs is not None and theirs.score >= max(LEAST_FIT, ours.score - _GROUP_SLACK)

    def _lacks_time(self, fact: Fact) -> bool:
        """The root's rows are kept to a window, which this fact's events cannot be."""
        has_window = bool(self._choice.wants.spec.window and self._root.time)
        return has_window and not fact.time and fact.scope.root.structure.kind in FACTS

    def _may_move(self, ask: Ask) -> bool:
        """Groups stay with the root."""
        if ask.role == "group":
            return False
        own = self._choice.served.get(ask)
        return not own or bool(own.binding.function) or is_said_to_be_a_measure(ask)

    def _move(self, ask: Ask, partners: list[Fact]) -> None:
        """To the best partner, if that is clearly better. Where the root serves it too, that is a guess."""
        choice = self._choice
        able = [fact for fact in partners if self._can_serve(fact, ask)]
        best = max(able, key=lambda fact: self._net_worth(fact, ask), default=None)
        own_score = choice.binding(ask).score if ask in choice.served else 0
        if not best or self._net_worth(best, ask) <= own_score:
            return
        binding = best.measures[ask]
        if not (self._names_table(ask, best) or own_score < _GOOD_MEASURE_FIT <= binding.score):
            return
        if ask in choice.served:
            guess = doubt(ask.words, "table_guessed", (choice.table.id,), table=best.scope.root.table.id)
            binding = replace(binding, doubts=(*binding.doubts, guess))
        choice.served[ask] = FactBinding(best, binding)
        choice.refused.pop(ask, None)

    def _can_serve(self, fact: Fact, ask: Ask) -> bool:
        """It has the measure, at the report's grain."""
        binding = fact.measures.get(ask)
        if not (binding and binding.function and binding.score >= _LEAST_MEASURE_FIT):
            return False
        groups = [group for group in self._groups if group != ask]
        return not grain_refusal(fact, ask, binding, groups, self._choice.wants.period)

    def _names_table(self, ask: Ask, fact: Fact) -> bool:
        """As 退单人数 names the table of refunds."""
        terms = [term for term in self._finder.reader.read(ask.words) if term.is_specific]
        return any(self._finder.context(fact.scope.root, term).own >= _NAMES_THE_TABLE for term in terms)

    def _net_worth(self, fact: Fact, ask: Ask) -> float:
        """How well the fact fits the measure, less what it costs to bring it in."""
        is_used = any(used is fact for used in self._choice.facts)
        behind = max(self._scorer.standing(self._root) - self._scorer.standing(fact), 0)
        return (
            fact.measures[ask].score
            - (_USED_FACT_COST if is_used else SECOND_FACT_COST)
            - _STANDING_WEIGHT * behind
            - self._strangeness(fact)
        )

    def _strangeness(self, fact: Fact) -> float:
        """The cost of being of another business line, and of being a raw copy beside a modelled table."""
        ours, theirs = self._root.scope.root.words, fact.scope.root.words
        is_rawer = is_raw(theirs) and not is_raw(ours)
        return _OTHER_LINE_COST * self._is_of_other_line(ours, theirs) + RAW_COST * is_rawer

    def _is_of_other_line(self, ours: TableWords, theirs: TableWords) -> bool:
        """In a warehouse, it is of a business line that was not asked for, or not of the one that was."""
        if not (ours.table.layer and theirs.table.layer):
            return False
        mentioned = self._finder.mentioned
        has_unsaid_line = any(
            mentioned(theirs).get(term.text, 0) < COVERED and term not in ours.about for term in theirs.line
        )
        lacks_said_line = any(
            mentioned(ours).get(term.text, 0) >= SAME and not theirs.alike(term) for term in ours.line
        )
        return has_unsaid_line or lacks_said_line
