"""From a retrieval to a plan: the table scorer says where to look, and binding says what serves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec
import numpy as np

from assetmatch.intake.model import Wanted
from assetmatch.intake.spec.model import Spec
from assetmatch.matcher.binding.choice import Choice
from assetmatch.matcher.binding.explaining import Explained, Wording, explained
from assetmatch.matcher.binding.planner import Planner
from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.plans.contest import WELL_BOUND, Contest, Rival
from assetmatch.matcher.plans.cover import Members
from assetmatch.matcher.plans.roots import Roots
from assetmatch.matcher.plans.unbound import Unbound
from assetmatch.matcher.results import Gap, Plan
from assetmatch.matcher.retrieval import Retrieval, Retriever
from assetmatch.matcher.review.actions import Attempt
from assetmatch.matcher.thresholds import Thresholds

_PLANS = 3
_CLOSE = 0.5
_SOME_DOUBT = 0.25


@dataclass(frozen=True, slots=True)
class Answer:
    plan: Plan
    wanted: tuple[Wanted, ...]
    gaps: tuple[Gap, ...]
    spec: Spec
    """With the words that the plan has no place for."""
    reading: str
    lacks_subject: bool
    sureness: float
    """How far the bindings alone show that these are the tables."""
    is_listed: bool
    """The request lists its columns."""
    has_other_areas: bool
    """Tables of other databases were recalled too."""
    too_coarse: tuple[str, ...]
    """The items whose stored totals are for other days, or cannot be added up."""


class Answerer:
    """For one retrieval. `allowed` says which of the index's tables pass the filters."""

    def __init__(
        self,
        retriever: Retriever,
        planner: Planner,
        found: Retrieval,
        preferred: Members,
        allowed: Array,
        thresholds: Thresholds,
        wording: Wording,
    ) -> None:
        self._retriever, self._spec, self._found, self._allowed = retriever, planner.spec, found, allowed
        self._thresholds, self._wording = thresholds, wording
        index = retriever.index
        self._ids = [index.layout.table_ids[row] for row in found.evidence.rows.tolist()]
        self._named = tuple(
            index.layout.table_ids[row] for name in self._spec.tables for row in index.named(name)[:1]
        )
        self._preferred = preferred
        self._roots = Roots(retriever, found, preferred, wording.language)
        self._planner, spec = planner, planner.spec
        self._choices: list[Choice] = []
        self._is_listed = bool(found.cover) or sum(not item.implied for item in spec.items) > 1
        self._is_dated = spec.window is not None or any(item.period for item in spec.items)

    def answer(self, attempt: Attempt) -> Answer:
        """The scorer's plan stands unless binding finds clearly better tables."""
        preferred, scored = self._preferred, self._roots.scored
        self._planner.wants.renamed = self._found.cover.renamed(preferred) if self._found.cover else {}
        if self._named:
            self._choices = self._planner.choices(self._named[:1], self._allowed, self._roots.chances, scored)
            return self._answer(self._explained(self._choices[0]), None)
        within = self._within(preferred)
        self._choices = [within]
        if self._may_do_better(within):
            leaders = self._roots.widened(attempt)
            self._choices = self._planner.choices(
                self._roots.tried(attempt, is_listed=self._is_listed),
                self._allowed,
                self._roots.chances,
                leaders,
            )
            bound = self._explained(self._choices[0])
            # Only beside the others does a root show that it is not what the request is about.
            own = min(one.score for one in (within, *self._choices) if one.table == within.table)
            gain, leaves_prose = self._choices[0].score - own, bool(bound.unplaced and not self._found.cover)
            rival = Rival(self._choices[0], bound, gain, self._is_a_report(bound), leaves_prose)
            chance = self._found.plans.get(preferred, 0)
            if Contest(rival, within, self._roots, chance, is_listed=self._is_listed).is_won_by_binding:
                return self._answer(bound, None)
            self._choices.insert(0, within)
        bound = self._explained(within)
        is_complete = set(bound.plan.tables) == set(scored) and self._is_a_report(bound)
        return self._answer(bound, None if is_complete else preferred)

    def others(self, answer: Answer, ordered: Sequence[Members]) -> tuple[Plan, ...]:
        """The plans of other roots that come close, and then the scorer's other plans."""
        best, *rest = self._choices
        plans = [self._explained(one).plan for one in rest[:_PLANS] if one.score > best.score - _CLOSE]
        for members in ordered:
            ids = [self._ids[member] for member in members]
            if len(plans) < _PLANS - 1 and all(
                set(ids) != set(plan.tables) for plan in (answer.plan, *plans)
            ):
                bound = self._explained(self._within(members))
                plans.append(self._unbound(members).with_tables(bound.plan))
        distinct = {frozenset(plan.tables): self._scored(plan) for plan in reversed(plans)}
        distinct.pop(frozenset(answer.plan.tables), None)
        return tuple(reversed(distinct.values()))[: _PLANS - 1]

    def _may_do_better(self, within: Choice) -> bool:
        """Other tables are worth trying. Words may be left over for want of one between the scorer's."""
        if self._is_listed or (within.root.left and self._is_out_of_reach(within)):
            return True
        is_telling = len(self._spec.items) + sum(bool(one.operator) for one in self._spec.conditions) > 1
        return is_telling and (self._is_dated or not within.is_whole)

    def _is_out_of_reach(self, choice: Choice) -> bool:
        """Some table of the scorer's plan cannot be joined to this root."""
        reached = {node.table.id for node in choice.root.scope.by_alias.values()}
        return not reached.issuperset(self._roots.scored)

    def _within(self, members: Members) -> Choice:
        """The best that can be made of these tables alone."""
        ids, only = [self._ids[member] for member in members], np.zeros_like(self._allowed)
        only[self._found.evidence.rows[list(members)]] = True
        return self._planner.choices(ids, only, self._roots.chances, ids)[0]

    def _is_a_report(self, bound: Explained) -> bool:
        """The request was read as columns. In other prose, the scorers miss less than the reader does."""
        is_clear = self._is_dated or (len(self._spec.items) > 1 and bool(bound.gaps) and not bound.unplaced)
        return self._is_listed or (is_clear and bound.served_worth > WELL_BOUND)

    def _explained(self, choice: Choice) -> Explained:
        return explained(choice, self._choices, self._retriever.labels, self._wording, self._named)

    def _unbound(self, members: Members) -> Unbound:
        return Unbound(self._retriever, self._found, members, self._thresholds, self._wording.language)

    def _scored(self, plan: Plan) -> Plan:
        members = tuple(sorted(self._ids.index(id) for id in plan.tables if id in self._ids))
        return replace(plan, score=round(self._found.plans.get(members, 0), 4))

    def _answer(self, bound: Explained, by_scorer: Members | None) -> Answer:
        plan, gaps = bound.plan, bound.gaps
        if by_scorer:
            unbound = self._unbound(by_scorer)
            plan = unbound.with_tables(plan)
            if not self._is_a_report(bound):
                plan, gaps = unbound.with_fields(plan, gaps)
        sureness = 0 if by_scorer else 0.8 * bound.worth
        spec = msgspec.structs.replace(self._spec, unplaced=bound.unplaced)
        lacks_subject = self._lacks_subject(bound, plan)
        return Answer(
            self._scored(plan),
            self._wanted(gaps),
            gaps,
            spec,
            bound.reading,
            lacks_subject,
            sureness,
            self._is_listed,
            self._roots.has_other_areas,
            bound.too_coarse,
        )

    def _wanted(self, gaps: Sequence[Gap]) -> tuple[Wanted, ...]:
        """The report's columns, with the cell or line that each listed one came from, and any other gap."""
        listed = {wanted.name: wanted for wanted in self._found.evidence.request.requirement.wanted}
        wanted = {
            item.name: listed.get(item.name)
            or Wanted(item.name, item.required, definition=item.remark, role=item.role)
            for item in self._spec.items
        }
        return (*wanted.values(), *(Wanted(gap.wanted) for gap in gaps if gap.wanted not in wanted))

    def _lacks_subject(self, bound: Explained, plan: Plan) -> bool:
        """Bindings outweigh the scorer's doubt. With nothing bound, less doubt is enough."""
        scores = self._found.scores
        if scores.lacks_subject >= self._thresholds.lacks_subject:
            return bound.worth < 0.45 or not (
                self._is_a_report(bound) or (not bound.gaps and not bound.unplaced)
            )
        if self._found.cover:
            return not bound.worth and scores.lacks_subject >= _SOME_DOUBT
        return bool(plan.missing) and not plan.fields and scores.lacks_field > 0.5
