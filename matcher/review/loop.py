"""The review loop: bounded rounds, no action twice, and the best round delivered."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from assetmatch.intake.model import Requirement
from assetmatch.intake.spec.reader import as_typed
from assetmatch.matcher.judges.protocol import Judge
from assetmatch.matcher.match import Match, Matcher
from assetmatch.matcher.results import Effect, Result, Step
from assetmatch.matcher.review.actions import Attempt, Rerank, Stop, apply
from assetmatch.matcher.review.diagnoses import DIAGNOSES, Remedy, Round
from assetmatch.matcher.review.verdicts import Judged, judged
from assetmatch.matcher.review.watching import announce
from assetmatch.matcher.wording import say
from assetmatch.workspace.degraded import JUDGE_FAILED
from assetmatch.workspace.errors import Unavailable


@dataclass(frozen=True, slots=True)
class Outcome:
    result: Result
    attempt: Attempt
    """The one that gave the result, from which `resume` goes on."""
    failure: Unavailable | None = None
    interrupted: bool = False


def unreviewed(result: Result) -> Result:
    step = Step(
        "retrieve", say(result.language, "retrieve"), say(result.language, "unreviewed"), Effect(None, None)
    )
    return replace(result, audit=(step,))


def review(matcher: Matcher, judge: Judge | None, requirement: Requirement, attempt: Attempt) -> Outcome:
    """With no judge, this is one plain retrieval.

    If the judge fails or Ctrl-C comes, the best so far stands.
    """
    given, requirement = requirement, as_typed(requirement)
    match = matcher.match(requirement, attempt)
    outcome = Outcome(unreviewed(match.result), attempt)
    try:
        for best, result in _rounds(matcher, judge, requirement, attempt, match) if judge else ():
            match, outcome = best.match, Outcome(result, best.attempt)
            announce(result)
    except Unavailable as error:
        outcome = Outcome(with_failure(outcome.result, error), outcome.attempt, error)
    except KeyboardInterrupt:
        outcome = replace(outcome, interrupted=True)
    return replace(outcome, result=_as_given(match.completed(outcome.result), given))


def review_once(matcher: Matcher, judge: Judge | None, requirement: Requirement, matched: Result) -> Outcome:
    """Verdicts on a retrieval that is already made, with no further rounds."""
    attempt = matcher.first_attempt
    if judge is None:
        return Outcome(unreviewed(matched), attempt)
    try:
        verdicts = judged(matcher, judge, as_typed(requirement), matched, attempt)
    except Unavailable as error:
        return Outcome(with_failure(unreviewed(matched), error), attempt, error)
    result = replace(verdicts.result, audit=(_retrieval_step(verdicts),))
    return Outcome(_as_given(result, requirement), attempt)


def _as_given(result: Result, requirement: Requirement) -> Result:
    """With the title, and the cell or line of each field, that `as_typed` has left out."""
    sources = {one.name: one.source for one in requirement.wanted}
    wanted = (replace(one, source=one.source or sources.get(one.name, "")) for one in result.wanted)
    return replace(result, title=requirement.title, wanted=tuple(wanted))


def _retrieval_step(first: Judged) -> Step:
    return Step(
        "retrieve", say(first.result.language, "retrieve"), first.review.literal, Effect(None, first.score)
    )


def with_failure(result: Result, error: Unavailable) -> Result:
    return replace(result, degraded=(*result.degraded, JUDGE_FAILED(cause=error.message)))


def _rounds(
    matcher: Matcher, judge: Judge, requirement: Requirement, attempt: Attempt, match: Match
) -> Iterator[tuple[Round, Result]]:
    """After each step, the best round so far, and its result with the whole audit trail."""
    best = last = Round(
        requirement, attempt, match, judged(matcher, judge, requirement, match.result, attempt)
    )
    steps = [_retrieval_step(best.judged)]
    while True:
        yield best, replace(best.judged.result, audit=tuple(steps), searched=last.match.result.searched)
        if steps[-1].action == Stop.name:
            return
        action, reason = _next_action(matcher, best, last, {step.action for step in steps})
        before = best.judged.score
        if isinstance(action, Stop):
            steps.append(Step(action.name, reason, best.judged.result.status, Effect(before, before)))
            continue
        attempt = apply(last.attempt, action)
        match = matcher.match(requirement, attempt, last.match)
        last = Round(requirement, attempt, match, judged(matcher, judge, requirement, match.result, attempt))
        steps.append(Step(action.name, reason, last.judged.review.literal, Effect(before, last.judged.score)))
        # With as many fields missing, scores tie. The round that has read more tables then knows better.
        wins_tie = isinstance(action, Rerank) and last.judged.score == before
        best = last if last.judged.score > before or wins_tie else best


def _next_action(matcher: Matcher, best: Round, last: Round, taken: set[str]) -> Remedy:
    settings = matcher.config.review
    if best.judged.score >= settings.threshold:
        return Stop(), best.say("accepted", score=best.judged.score, threshold=settings.threshold)
    remedies = (remedy for diagnose in DIAGNOSES if (remedy := diagnose(last)))
    remedy = next((remedy for remedy in remedies if remedy[0].name not in taken), None)
    if remedy and len(taken) < settings.max_rounds:
        return remedy
    if remedy:
        return Stop(), best.say("out_of_rounds")
    return Stop(), best.say("lacking", terms=best.listing(best.missing)) if best.missing else best.say(
        "exhausted"
    )
