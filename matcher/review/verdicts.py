"""The `judge` stage. A judge only labels candidates; this code turns labels into a status and a score."""

from dataclasses import dataclass, replace

from assetmatch.intake.model import Filter, Requirement
from assetmatch.matcher.judges.protocol import Judge, Review
from assetmatch.matcher.match import Matcher
from assetmatch.matcher.results import Assumption, Gap, Plan, Result, Status
from assetmatch.matcher.review.actions import Attempt
from assetmatch.matcher.wording import listing, say

_NAMES_THAT_TELL_A_SUBJECT = 3
_RIVALS = 2


@dataclass(frozen=True, slots=True)
class Judged:
    result: Result
    review: Review
    score: float


def judged(
    matcher: Matcher, judge: Judge, requirement: Requirement, matched: Result, attempt: Attempt
) -> Judged:
    """Raises `Unavailable` if the judge fails."""
    shown = matched.candidates[: judge.depth]
    pairs = [(candidate, matcher.index.table_by_id(candidate.table)) for candidate in shown]
    review = judge.review(requirement, pairs) if pairs else Review((), say(matched.language, "none_useful"))
    verdicts = dict(zip((candidate.table for candidate in shown), review.verdicts, strict=True))
    useful = {id: verdict.confidence for id, verdict in verdicts.items() if verdict.label != "irrelevant"}
    candidates = tuple(
        replace(candidate, verdict=verdict.label, reason=verdict.reason)
        if (verdict := verdicts.get(candidate.table))
        else replace(candidate, verdict="irrelevant", reason=say(matched.language, "not_shown"))
        for candidate in matched.candidates
    )

    def accepted(plan: Plan) -> bool:
        return useful.keys() >= set(plan.tables)

    if useful and not (matched.plans and accepted(matched.plans[0])):
        # The judge prefers other tables than the scorer did, so the plan is made again from those alone.
        narrowed = replace(requirement, filters=(*requirement.filters, Filter("table", tuple(useful))))
        again = matcher.match(narrowed, attempt).result
        matched = replace(
            matched,
            plans=again.plans,
            gaps=again.gaps,
            wanted=again.wanted,
            spec=again.spec,
            reading=again.reading,
        )
    result = replace(matched, candidates=candidates)
    if not (useful and result.plans) or _is_only_a_near_miss(requirement, result.plans[0]):
        unserved = Gap(requirement.title or requirement.text, True, review.literal)
        return Judged(
            replace(result, status="unsupported", plans=(), reading="", gaps=result.gaps or (unserved,)),
            review,
            0,
        )

    plan = result.plans[0]
    required = [wanted.name for wanted in result.wanted if wanted.required]
    lacking = sum(name in plan.missing for name in required)
    score = min(useful[id] for id in plan.tables)
    if lacking:
        # However sure the judge is, a plan without a required field is under the threshold. Only finding
        # more fields raises it, so a later round cannot win by chance with as many missing.
        score = matcher.config.review.threshold * (len(required) - lacking) / len(required)
    elif score < matcher.config.review.threshold:
        plan = replace(plan, assumptions=(*plan.assumptions, _close_call(result, plan)))
    status: Status = "partial" if lacking else "likely" if plan.assumptions else "supported"
    return Judged(
        replace(result, status=status, plans=(plan, *result.plans[1:])), review, round(max(score, 0.001), 4)
    )


def _close_call(result: Result, plan: Plan) -> Assumption:
    """The judge is unsure of the tables, so the likeliest others are offered."""
    rivals = [one.table for one in result.candidates if one.table not in plan.tables][:_RIVALS]
    return Assumption(
        listing(result.language, plan.titles), say(result.language, "close_call"), tuple(rivals)
    )


def _is_only_a_near_miss(requirement: Requirement, plan: Plan) -> bool:
    """A report's columns are often all worded or derived otherwise than the tables that serve it. Where the
    judge accepts those tables, that is no ground to say that the catalog lacks the subject.
    """
    return bool(plan.missing) and not plan.fields and len(requirement.wanted) < _NAMES_THAT_TELL_A_SUBJECT
