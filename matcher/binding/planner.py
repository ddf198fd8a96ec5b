"""Chooses the root, and for each measure the table that it comes from."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from assetmatch.intake.spec.model import Spec
from assetmatch.matcher.binding.bound import Binding
from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.choice import Choice, FactBinding
from assetmatch.matcher.binding.choice_scores import ChoiceScorer, stand_together
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.decomposition import wants_of
from assetmatch.matcher.binding.facts import FactBinder, is_said_to_be_a_measure
from assetmatch.matcher.binding.fit_score import LEAST_FIT
from assetmatch.matcher.binding.grain import grain_refusal
from assetmatch.matcher.binding.labels import Labels
from assetmatch.matcher.binding.report_shape import is_report_of_totals
from assetmatch.matcher.binding.scope import Scope, scope_of
from assetmatch.matcher.binding.second_facts import SecondFacts
from assetmatch.matcher.binding.terms import Terms
from assetmatch.matcher.binding.wants import Ask, Wants, asks_in
from assetmatch.matcher.index.ragged import Array
from assetmatch.workspace.turns import give_way

_FINALISTS = 5
_FINALISTS_PER_ASK = 2
_STANDING_WEIGHT = 0.3
"""How much a root's standing counts, beside its fit, when it is tried for one measure."""
_AVERAGED = 0.8
"""What is left of an attribute's score when it has to be averaged to serve as a measure."""
_UNSUMMED = 0.5
"""What is left of an amount's score when it is shown as an attribute, though a total was asked for."""


class Planner:
    """For one request, in all its rounds. A root is bound once for each set of tables that it can reach."""

    def __init__(self, labels: Labels, spec: Spec) -> None:
        self._labels, self.spec = labels, spec
        self._bound: dict[tuple[object, ...], FactBinder] = {}
        self.wants = wants_of(spec)
        self.finder = ColumnFinder(labels, _terms_said(self.wants, labels))

    def choices(
        self, roots: Iterable[str], allowed: Array, chances: Mapping[str, float], preferred: Sequence[str]
    ) -> list[Choice]:
        """Best first, each with another root.

        `chances` are the recalled tables', by the table scorer, and `preferred` are the tables of its plan.
        """
        scorer = ChoiceScorer(self._labels, chances, preferred)
        binders = self._binders(roots, allowed, chances)
        finalists = [binder.whole_fact for binder in self._finalists(binders, scorer)]
        choices = [self._choice(fact, finalists, scorer) for fact in finalists]
        return sorted(choices, key=lambda choice: -choice.score)

    def _binders(self, roots: Iterable[str], allowed: Array, recalled: Iterable[str]) -> list[FactBinder]:
        """One for each root, whose scope takes in the recalled tables that point into it."""
        index = self._labels.index
        roots = list(roots)
        areas = [index.table_by_id(id) for id in roots]
        usable = [id for id in recalled if allowed[index.rows[id]]]
        usable = [id for id in usable if any(stand_together(index.table_by_id(id), one) for one in areas)]
        links = [(id, link) for id in usable for link in index.structures.of(id).links]
        return [self._binder(scope_of(self._labels, id, allowed, links)) for id in roots]

    def _binder(self, scope: Scope) -> FactBinder:
        reach = frozenset(
            tuple((one.table.id, one.link) for one in node.path) for node in scope.by_alias.values()
        )
        key = reach, tuple(self.wants.renamed.items())
        if key not in self._bound:
            self._bound[key] = FactBinder(self.wants, scope, self.finder, self._labels)
        return self._bound[key]

    def _finalists(self, binders: list[FactBinder], scorer: ChoiceScorer) -> list[FactBinder]:
        """Binds the columns alone, and keeps the best roots for the whole report and for each measure."""
        rough = {binder: self._rough_score(binder, scorer) for binder in binders}
        finalists = sorted(binders, key=lambda binder: -rough[binder])[:_FINALISTS]
        for ask in self.wants.asks:
            ranked = sorted(
                binders, key=lambda binder: -_score_as_measure(binder.fact_of_columns, ask, scorer)
            )
            finalists += ranked[:_FINALISTS_PER_ASK]
        return list(dict.fromkeys(finalists))

    def _rough_score(self, binder: FactBinder, scorer: ChoiceScorer) -> float:
        return self._choice(binder.fact_of_columns, [], scorer).score

    def _choice(self, root: Fact, finalists: list[Fact], scorer: ChoiceScorer) -> Choice:
        """What this root serves, with help from the other finalists, and how good that is."""
        give_way()
        choice = Choice(self.wants, root, is_report_of_totals(self.wants, root))
        tested = [ask for _, total in root.on_totals for ask in asks_in(total)]
        asks = [*self.wants.asks, *tested]
        _serve_from_root(choice, asks)
        if choice.is_totals:
            _refuse_other_grains(choice)
            if any(binding.function for _, binding in choice.served.values()):
                SecondFacts(choice, self.finder, scorer).move_measures(asks, finalists)
        choice.score = scorer.score(choice, finalists)
        return choice


def _terms_said(wants: Wants, labels: Labels) -> Terms:
    """The words of the whole request, any of which may hint at a table or a column."""
    spec = wants.spec
    texts = [
        *spec.subject,
        spec.time,
        spec.event,
        *(remark for remark in spec.remarks if not remark.isascii()),
        *spec.chatter,
        *(f"{ask.words} {ask.remark}" for ask in wants.asks),
        *(condition.subject for condition in spec.conditions),
    ]
    return tuple(dict.fromkeys(term for text in texts for term in labels.reader.read(text)))


def _score_as_measure(fact: Fact, ask: Ask, scorer: ChoiceScorer) -> float:
    binding = fact.measures.get(ask)
    if not (binding and binding.function):
        return -math.inf
    return binding.score + _STANDING_WEIGHT * scorer.standing(fact)


def _serve_from_root(choice: Choice, asks: list[Ask]) -> None:
    """Gives each ask the root's best binding, as served or as its nearest miss."""
    root = choice.root
    for ask in asks:
        binding = _binding_for_totals(root, ask, choice.wants) if choice.is_totals else root.best(ask)
        if binding:
            outcomes = choice.served if binding.score >= LEAST_FIT else choice.refused
            outcomes[ask] = FactBinding(root, binding)


def _binding_for_totals(fact: Fact, ask: Ask, wants: Wants) -> Binding | None:
    """The best binding, unless that is an attribute and the ask is for a measure."""
    binding = fact.best(ask)
    if not binding or binding.function or binding.value is None:
        return binding
    if ask.role == "measure" or wants.has_own_days(ask):
        return replace(binding, function="avg", score=_AVERAGED * binding.score, why="averaged")
    # A parent's amount is repeated on each of the root's rows, and can only be shown as an attribute.
    adds_up = binding.places[0].label.column.additivity in ("all", "not_over_time")
    if adds_up and ask.role != "group" and is_said_to_be_a_measure(ask):
        measure = fact.measures.get(ask)
        attribute = replace(binding, score=_UNSUMMED * binding.score)
        return measure if measure and measure.score > attribute.score else attribute
    return binding


def _refuse_other_grains(choice: Choice) -> None:
    """Refuses the numbers that cannot be given for the report's groups."""
    groups = choice.groups
    for ask, (fact, binding) in list(choice.served.items()):
        if binding.function and (why := grain_refusal(fact, ask, binding, groups, choice.wants.period)):
            choice.refuse(ask, why)
