"""From a retrieval to a plan: the table scorer says where to look, and binding says what serves."""

from dataclasses import dataclass, replace

import numpy as np

from assetmatch.intake.model import Wanted
from assetmatch.intake.spec.model import Spec
from assetmatch.matcher.binding.explaining import Explained, explained
from assetmatch.matcher.binding.planner import Choice, Planner
from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.plans.cover import Members
from assetmatch.matcher.results import Gap, Plan
from assetmatch.matcher.retrieval import Retrieval, Retriever
from assetmatch.matcher.review.actions import Attempt
from assetmatch.matcher.thresholds import Thresholds
from assetmatch.vocab.normalise import Language

_PLANS = 3
_PREFERRED = 0.1
"""What a root gains from being in the plan that relevance and business priority put first."""
_CLOSE = 0.5


@dataclass(frozen=True, slots=True)
class Answer:
    plan: Plan
    wanted: tuple[Wanted, ...]
    gaps: tuple[Gap, ...]
    unplaced: tuple[str, ...]
    reading: str
    lacks_subject: bool
    sureness: float
    """How far the bindings alone show that these are the tables."""
    fit: float
    refusals: tuple[str, ...]


class Answerer:
    def __init__(
        self, retriever: Retriever, spec: Spec, found: Retrieval, attempt: Attempt, allowed: Array, thresholds: Thresholds, language: Language, dialect: str
    ) -> None:
        self._retriever, self._index, self._spec, self._found = retriever, retriever.index, spec, found
        self._attempt, self._allowed, self._thresholds, self._language, self._dialect = attempt, allowed, thresholds, language, dialect
        self._ids = [self._index.layout.table_ids[row] for row in found.evidence.rows.tolist()]
        named = (row for name in spec.tables for row in self._index.named(name)[:1])
        self._named = tuple(self._index.layout.table_ids[row] for row in named)
        self._choices: list[Choice] = []

    def answer(self, preferred: Members) -> Answer:
        found = self._found
        chances = np.maximum(found.needed, 0.5 * found.scores.tables)
        order = np.argsort(-chances, kind="stable").tolist()
        planner = Planner(self._retriever.labels, self._spec, {self._ids[m]: float(chances[m]) for m in order}, self._allowed)
        roots = [self._ids[m] for m in dict.fromkeys([*preferred, *order[: self._attempt.roots]])]
        first = {self._ids[member] for member in preferred}
        self._choices = sorted(
            planner.choices(self._named[:1] or roots),
            key=lambda choice: -choice.score - _PREFERRED * (choice.root.scope.root.words.table.id in first),
        )
        best = self._choices[0]
        return self._answer(best, self._explained(best), preferred)

    def others(self, answer: Answer, ordered: list[Members]) -> tuple[Plan, ...]:
        close = [choice for choice in self._choices[1:_PLANS] if choice.score > self._choices[0].score - _CLOSE]
        plans = {frozenset(plan.tables): plan for choice in reversed(close) if (plan := self._scored(self._explained(choice).plan))}
        plans.pop(frozenset(answer.plan.tables), None)
        return tuple(reversed(plans.values()))

    def _explained(self, choice: Choice) -> Explained:
        return explained(choice, self._choices, self._retriever.labels, self._language, self._dialect, self._named)

    def _scored(self, plan: Plan) -> Plan:
        members = tuple(sorted(self._ids.index(id) for id in plan.tables if id in self._ids))
        return replace(plan, score=round(self._found.plans.get(members, 0), 4))

    def _answer(self, choice: Choice, bound: Explained, preferred: Members) -> Answer:
        items = self._spec.items
        worths = [choice.worth(want.expression) for want in choice.wants.columns]
        worth = sum(worths) / len(worths) if worths else 0
        wanted = [Wanted(item.name, item.required, definition=item.remark, role=item.role) for item in items]
        wanted += [Wanted(gap.wanted) for gap in bound.gaps if all(gap.wanted != item.name for item in items)]
        lacks = self._found.scores.lacks_subject >= self._thresholds.lacks_subject and worth < 0.5
        return Answer(self._scored(bound.plan), tuple(wanted), bound.gaps, bound.unplaced, bound.reading, lacks, 0.8 * min(worth, 1), choice.score, bound.refusals)
