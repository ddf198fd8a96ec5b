"""The `match` stage: a retrieval written out as candidates, plans and gaps, with no verdicts yet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from assetmatch.intake.model import Requirement, Wanted
from assetmatch.matcher.evidence.hits import hits, nearest_field
from assetmatch.matcher.evidence.request import MOST_WORDS
from assetmatch.matcher.fields.names import DATE, TIME
from assetmatch.matcher.plans.assemble import assemble
from assetmatch.matcher.plans.cover import Members
from assetmatch.matcher.plans.mentions import NearMiss, mentions, missing_names
from assetmatch.matcher.plans.order import Contender, Priorities, order_plans
from assetmatch.matcher.plans.sql import Output
from assetmatch.matcher.results import CANDIDATES, Candidate, Gap, Plan, Result
from assetmatch.matcher.retrieval import Retrieval, Retriever
from assetmatch.matcher.review.actions import Attempt
from assetmatch.matcher.thresholds import Thresholds
from assetmatch.matcher.wording import language_for, say
from assetmatch.vocab.normalise import Language
from assetmatch.workspace.config import Config
from assetmatch.workspace.degraded import CUT_SHORT

_PLANS = 3
_CONTENDERS = 8
_LEAST_CHANCE = 0.04
_SOME_DOUBT = 0.25
_BY_WORDS = 0.3


@dataclass(frozen=True, slots=True)
class Match:
    result: Result
    """Its status is `unreviewed`, and it has the best plan alone."""
    allowed: int = 0
    """How many tables passed the filters."""
    retrieval: Retrieval | None = None
    """None when there was nothing to search, or nothing to search for."""
    other_plans: Callable[[], tuple[Plan, ...]] = tuple
    """Written out only when asked for, since most rounds are not the one that is delivered."""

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

    def match(self, requirement: Requirement, attempt: Attempt) -> Match:
        language = language_for(requirement)
        request = self.retriever.request(requirement, attempt)
        requirement = request.requirement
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
        )
        if all(term.is_number for term in request.terms) or not allowed.any():
            why = say(language, "nothing_near" if allowed.any() else "filtered_out")
            wanted = requirement.wanted or (Wanted(requirement.text),)
            return Match(
                replace(result, gaps=tuple(Gap(w.name, w.required, why) for w in wanted)), int(allowed.sum())
            )

        found = self.retriever.retrieve(request, attempt, self._delisted, self._thresholds.rerank_weight)
        ordered = self._ordered(requirement, found)
        plan, near_misses = self._plan(requirement, found, ordered[0], language)
        lacking = self._lacks_subject(requirement, found, plan)
        served = [Wanted(name) for name in dict.fromkeys(field.wanted for field in plan.fields)]
        wanted = requirement.wanted or (*(() if lacking else served), *map(Wanted, plan.missing))
        gaps = [self._gap(each, found, language, near_misses) for each in wanted if each.name in plan.missing]
        result = replace(
            result,
            wanted=wanted,
            candidates=self._candidates(
                found, () if lacking else ordered[0], 1 - plan.coverage if found.cover else 0
            ),
            plans=(plan,),
            gaps=tuple(gaps),
            degraded=(*result.degraded, *found.degraded),
        )
        return Match(
            result,
            int(allowed.sum()),
            found,
            (lambda: tuple(self._plan(requirement, found, other, language)[0] for other in ordered[1:])),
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

    def _plan(
        self, requirement: Requirement, found: Retrieval, members: Members, language: Language
    ) -> tuple[Plan, list[NearMiss]]:
        rows, scores, limits = found.evidence.rows.tolist(), found.scores, self._thresholds
        near_misses: list[NearMiss] = []
        if found.cover:
            proofs = list(zip(requirement.wanted, found.cover.proofs(members), strict=True))
            outputs = [Output(wanted.name, rows[way[0]], way[1]) for wanted, way in proofs if way]
            missing = [wanted.name for wanted, way in proofs if not way]
        else:
            named, near_misses = mentions(self.index, self.retriever.prover, found, members, limits.field)
            outputs = [Output(mention.name, rows[mention.member], mention.proof) for mention in named]
            missing = [miss.name for miss in near_misses]
            if not missing and (
                scores.lacks_field + scores.lacks_subject >= limits.lacks_any
                or scores.lacks_subject >= limits.lacks_subject
            ):
                missing = missing_names(found.evidence, members, scores.missing)
            missing = list(dict.fromkeys(missing))
            outputs = [output for output in outputs if output.name not in missing]
        tree = self.retriever.joiner.tree(tuple(rows[member] for member in members))
        coverage = len(outputs) / (len(outputs) + len(missing)) if missing else 1
        dialect = self.config.sql.dialect
        return assemble(
            self.index, tree, outputs, missing, found.plans[members], coverage, language, dialect
        ), near_misses

    def _lacks_subject(self, requirement: Requirement, found: Retrieval, plan: Plan) -> bool:
        """For a list, proof outweighs the scorer; but every table has a date, so a date proves nothing."""
        doubted = found.scores.lacks_subject >= self._thresholds.lacks_subject
        if not requirement.wanted:
            return doubted or (bool(plan.missing) and not plan.fields and found.scores.lacks_field > 0.5)
        read = self.retriever.prover.comparer.names.read
        telling = [
            w for w in requirement.wanted if read(w.name).head not in (DATE, TIME)
        ] or requirement.wanted
        share = np.mean([wanted.name not in plan.missing for wanted in telling])
        # With nothing proved, less doubt is enough; with none, the fields are only worded or derived
        # otherwise.
        return bool(share <= 0.5 if doubted else share == 0 and found.scores.lacks_subject >= _SOME_DOUBT)

    def _candidates(self, found: Retrieval, planned: Sequence[int], unproved: float) -> tuple[Candidate, ...]:
        needed, alone = np.zeros((2, len(found.evidence.rows)))
        for members, chance in found.plans.items():
            needed[list(members)] += chance
            alone[members[0]] += chance * (len(members) == 1)
        tables = [self.index.table(row) for row in found.evidence.rows.tolist()]
        # Plans cover only the finalists, so each table's own chance ranks the rest.
        scores = 0.9 * needed + 0.1 * found.scores.tables * [0.0 if table.copy_of else 1 for table in tables]
        # The less of a list is proved, the less the scorer had to go on, and the more plain words count.
        scores += (1 - scores) * _BY_WORDS * unproved * found.evidence.bm25**2 * (scores > 0)
        on_subject = 1 if planned else min(1 - found.scores.lacks_subject, 0.2)
        best = np.argsort(-scores, kind="stable")[:CANDIDATES].tolist()
        return tuple(
            Candidate(
                table=tables[member].id,
                title=tables[member].label,
                score=round(float(scores[member] * on_subject), 4),
                alone=round(
                    float(scores[member] * on_subject * alone[member] / max(needed[member], 1e-9)), 4
                ),
                hits=matched,
                layer=tables[member].layer,
                planned=member in planned,
            )
            for member, matched in zip(best, hits(self.index, found.evidence, best), strict=True)
        )

    def _gap(
        self, wanted: Wanted, found: Retrieval, language: Language, near_misses: Sequence[NearMiss]
    ) -> Gap:
        rows, cover = found.evidence.rows.tolist(), found.cover
        if cover and (held := cover.anywhere(wanted)):
            table = self.index.table(rows[held[0]])
            field = table.fields[held[1].positions[0]]
            why = say(language, "elsewhere", table=table.label)
            return Gap(wanted.name, wanted.required, why, table.field_id(field), field.title, in_catalog=True)
        vetoed = [(rows[miss.member], miss.field) for miss in near_misses if miss.name == wanted.name]
        nearest = (
            vetoed[0]
            if vetoed
            else nearest_field(self.index, found.evidence, wanted.name, found.scores.tables)
        )
        if not nearest:
            return Gap(wanted.name, wanted.required, say(language, "nothing_near"))
        row, field = nearest
        why = self.retriever.prover.why_not(wanted.name, field, self.index.table(row), language)
        return Gap(wanted.name, wanted.required, why, self.index.table(row).field_id(field), field.title)
