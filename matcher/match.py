"""The `match` stage: a retrieval written out as candidates, plans and gaps, with no verdicts yet."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from assetmatch.intake.model import Requirement, Wanted
from assetmatch.intake.spec.reader import read_spec
from assetmatch.matcher.answering import Answer, Answerer
from assetmatch.matcher.binding.explaining import Wording
from assetmatch.matcher.binding.planner import Planner
from assetmatch.matcher.evidence.hits import hits
from assetmatch.matcher.evidence.request import MOST_WORDS
from assetmatch.matcher.plans.cover import Members
from assetmatch.matcher.plans.order import Contender, Priorities, order_plans
from assetmatch.matcher.results import CANDIDATES, Candidate, Gap, Plan, Result
from assetmatch.matcher.retrieval import Retrieval, Retriever
from assetmatch.matcher.review.actions import Attempt
from assetmatch.matcher.thresholds import Thresholds
from assetmatch.matcher.wording import language_for, say
from assetmatch.workspace.config import Config
from assetmatch.workspace.degraded import CUT_SHORT

_PLANS = 3
_CONTENDERS = 8
_LEAST_CHANCE = 0.04
_BY_WORDS = 0.3


@dataclass(frozen=True, slots=True)
class Match:
    result: Result
    """Its status is `unreviewed`, and it has the best plan alone."""
    allowed: int = 0
    """How many tables passed the filters."""
    retrieval: Retrieval | None = None
    """None when there was nothing to search, or nothing to search for."""
    answer: Answer | None = None
    other_plans: Callable[[], tuple[Plan, ...]] = tuple
    """Written out only when asked for, since most rounds are not the one that is delivered."""
    planner: Planner | None = None

    def completed(self, result: Result) -> Result:
        """`result` with the other plans, if its first plan is still this match's."""
        is_same = result.plans and result.plans[0].tables == self.result.plans[0].tables
        return replace(result, plans=(*result.plans, *self.other_plans())) if is_same else result


class Matcher:
    def __init__(
        self, retriever: Retriever, config: Config, thresholds: Thresholds, delisted: bool = False
    ) -> None:
        self.retriever, self.index, self.config = retriever, retriever.index, config
        self._thresholds, self._delisted = thresholds, delisted
        self._priorities = Priorities(config.ranking)
        self.first_attempt = Attempt(config.retrieval.recall_depth, config.retrieval.rerank_depth)

    def match(self, requirement: Requirement, attempt: Attempt, earlier: Match | None = None) -> Match:
        """`earlier` is another round's match of the same requirement, whose bindings are used again."""
        language, request = language_for(requirement), self.retriever.request(requirement, attempt)
        planner = (earlier and earlier.planner) or Planner(self.retriever.labels, read_spec(requirement))
        filters = attempt.filters(requirement)
        allowed = self.index.allowed(filters, self._delisted)
        cut = [CUT_SHORT(id=requirement.id, count=MOST_WORDS)] * request.truncated
        result = Result(
            *(requirement.id, requirement.title, requirement.text, language, requirement.source),
            status="unreviewed",
            wanted=requirement.wanted,
            candidates=(),
            plans=(),
            filters=filters,
            searched=request.searched,
            degraded=(*requirement.degraded, *cut),
            spec=planner.spec,
        )
        if all(term.is_number for term in request.terms) or not allowed.any():
            why = say(language, "nothing_near" if allowed.any() else "filtered_out")
            wanted = requirement.wanted or (Wanted(requirement.text),)
            return Match(
                replace(result, gaps=tuple(Gap(w.name, w.required, why) for w in wanted)), int(allowed.sum())
            )

        weight = self._thresholds.rerank_weight
        found = self.retriever.retrieve(request, attempt.for_retrieval, self._delisted, weight)
        ordered = self._ordered(request.requirement, found)
        wording = Wording(language, self.config.sql.dialect)
        answerer = Answerer(self.retriever, planner, found, ordered[0], allowed, self._thresholds, wording)
        answer = answerer.answer(attempt)
        planned = () if answer.lacks_subject else answer.plan.tables
        result = replace(
            result,
            wanted=answer.wanted,
            candidates=self._candidates(
                found, planned, 1 - answer.plan.coverage if found.cover else 0, answer.sureness
            ),
            plans=(answer.plan,),
            gaps=answer.gaps,
            degraded=(*result.degraded, *found.degraded),
            spec=answer.spec,
            reading=answer.reading,
        )
        return Match(
            result, int(allowed.sum()), found, answer, lambda: answerer.others(answer, ordered), planner
        )

    def _ordered(self, requirement: Requirement, found: Retrieval) -> list[Members]:
        contenders = []
        for members, chance in list(found.plans.items())[:_CONTENDERS]:
            proofs = found.cover.proofs(members) if found.cover else []
            covered = [wanted for wanted, proof in zip(requirement.wanted, proofs, strict=True) if proof]
            required = sum(wanted.required for wanted in covered)
            contenders.append(Contender(frozenset(members), chance, required, len(covered)))
        priority = {
            member: self._priorities.of(self.index.table(int(found.evidence.rows[member])))
            for plan in contenders
            for member in plan.members
        }
        best, *others = order_plans(contenders, priority, self.config.review.threshold, self.config.ranking)
        offered = [best, *(plan for plan in others if plan.relevance >= _LEAST_CHANCE)]
        return [tuple(sorted(plan.members)) for plan in offered[:_PLANS]]

    def _candidates(
        self, found: Retrieval, planned: tuple[str, ...], unproved: float, sureness: float
    ) -> tuple[Candidate, ...]:
        """A planned table has at least the `sureness` that binding gives it, recalled or not."""
        rows = found.evidence.rows.tolist()
        tables = [self.index.table(row) for row in rows]
        # Plans cover only the finalists, so each table's own chance ranks the rest.
        scores = 0.9 * found.needed + 0.1 * found.scores.tables * [
            0.0 if table.copy_of else 1 for table in tables
        ]
        # The less of a list is proved, the less the scorer had to go on, and the more plain words count.
        scores += (1 - scores) * _BY_WORDS * unproved * found.evidence.bm25**2 * (scores > 0)
        alone = np.array([found.plans.get((member,), 0) for member in range(len(rows))]) / np.maximum(
            found.needed, 1e-9
        )
        is_planned = np.array([table.id in planned for table in tables])
        scores = np.where(is_planned, scores + (1 - scores) * sureness, scores * (1 - sureness))
        scores *= 1 if planned else min(1 - found.scores.lacks_subject, 0.2)
        joined = [self.index.table_by_id(id) for id in planned if self.index.rows[id] not in rows]
        best = np.argsort(-scores - is_planned * (sureness > 0), kind="stable")[
            : CANDIDATES - len(joined)
        ].tolist()
        candidates = [
            Candidate(
                table=tables[member].id,
                title=tables[member].label,
                score=round(float(scores[member]), 4),
                alone=round(float(scores[member] * alone[member]), 4),
                hits=matched,
                layer=tables[member].layer,
                planned=bool(is_planned[member]),
            )
            for member, matched in zip(best, hits(self.index, found.evidence, best), strict=True)
        ]
        candidates += [
            Candidate(one.id, one.label, round(sureness, 4), 0, layer=one.layer, planned=True)
            for one in joined
        ]
        return tuple(sorted(candidates, key=lambda candidate: -candidate.score))
