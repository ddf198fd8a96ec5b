"""Matching a draft: in one go through the review loop, stage by stage, or on from a user's feedback."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

import msgspec

from assetmatch.api.batches import answers
from assetmatch.api.ready import Ready, index
from assetmatch.intake.model import Requirement
from assetmatch.intake.spec.reader import read_spec
from assetmatch.intake.stored import read_requirements
from assetmatch.matcher.demand import demand
from assetmatch.matcher.engine import prepared
from assetmatch.matcher.feedback import FORMS, Revision, read_feedback
from assetmatch.matcher.metrics import possible_names, with_metrics, without_metrics
from assetmatch.matcher.results import Effect, Metric, Result, Run, Step
from assetmatch.matcher.review.actions import Attempt
from assetmatch.matcher.review.loop import Outcome, review_once
from assetmatch.matcher.runs import ATTEMPTS, REQUIREMENTS, Batch, Decision, read_run, store_batch
from assetmatch.matcher.wording import say
from assetmatch.vocab.normalise import normalise
from assetmatch.workspace.degraded import INTERRUPTED, UNREAD_FEEDBACK
from assetmatch.workspace.errors import BadInput, Refused
from assetmatch.workspace.folder import CANDIDATES, DRAFT, RUN, Workspace
from assetmatch.workspace.store import Kind

if TYPE_CHECKING:
    from assetmatch.semantic import Principal


def run(
    workspace: Workspace,
    draft: str | None = None,
    *,
    delisted: bool = False,
    ready: Ready | None = None,
    principal: "Principal | None" = None,
) -> Run:
    """After Ctrl-C, or a `KeyboardInterrupt` from the progress callback, what is finished is delivered."""
    return _from_draft(workspace, RUN, draft, delisted, ready or index(workspace), principal)


def match(
    workspace: Workspace,
    draft: str | None = None,
    *,
    delisted: bool = False,
    ready: Ready | None = None,
    principal: "Principal | None" = None,
) -> Run:
    """Candidates and plans, with no verdicts."""
    return _from_draft(workspace, CANDIDATES, draft, delisted, ready or index(workspace), principal)


def judge(workspace: Workspace, candidates: str | None = None) -> Run:
    """One round of verdicts on stored candidates. It makes a run, which can be published or resumed."""
    artifact = workspace.shelf(CANDIDATES).open(candidates)
    ready = index(workspace)
    if artifact.manifest.inputs["index"] != ready.opened.artifact.manifest.checksum:
        message = (
            f"Candidates {artifact.id} came from an index that has "
            "since changed. Run `assetmatch match` again."
        )
        raise BadInput("stale_candidates", message)
    requirements, delisted = (
        artifact.read_lines(REQUIREMENTS, Requirement),
        artifact.manifest.summary["delisted"],
    )
    metrics = _published(workspace, ready, requirements, None)
    inputs = ready.inputs("judge", artifact.manifest.checksum, metrics)
    if reused := workspace.shelf(RUN).reuse(inputs):
        return read_run(reused)
    engine = ready.engine(delisted=delisted)
    searched = [without_metrics(requirement, metrics) for requirement in requirements]
    # `match` knows of no metrics, and took each one's name for a field that the catalog lacks.
    plain = ready.engine(judging=False, delisted=delisted)
    outcomes = (
        review_once(
            engine.matcher, engine.judge, rest, stored if rest == whole else plain.answer(rest).result
        )
        for rest, whole, stored in zip(
            prepared(engine.matcher, searched, "Judging", workspace.progress),
            requirements,
            read_run(artifact).results,
            strict=True,
        )
    )
    batch = _batch(ready, requirements, outcomes, metrics)
    return _store(workspace, RUN, ready, batch, inputs, delisted=delisted, candidates=artifact.id)


def resume(
    workspace: Workspace,
    run: str,
    feedback: str,
    id: str | None = None,
    *,
    ready: Ready | None = None,
    principal: "Principal | None" = None,
) -> Run:
    """The run's next revision.

    Only the requirement `id` is answered again, from where its last round stood.
    """
    artifact = workspace.shelf(RUN).open(run)
    results = list(read_run(artifact).results)
    requirements, attempts = (
        artifact.read_lines(REQUIREMENTS, Requirement),
        artifact.read_lines(ATTEMPTS, Attempt),
    )
    at = _position([result.id for result in results], id, artifact.id)
    ready, before = ready or index(workspace), results[at]
    revision = read_feedback(feedback, requirements[at], before, ready.opened.index)
    if not revision.understood:
        message = (
            f"The feedback '{feedback}' was not understood, so nothing changed. Try: {'; '.join(FORMS)}."
        )
        raise BadInput("feedback_not_understood", message, FORMS)

    delisted = artifact.manifest.summary["delisted"]
    metrics = _published(workspace, ready, [revision.requirement], principal)
    outcome = ready.engine(delisted=delisted).answer(
        without_metrics(revision.requirement, metrics), attempts[at]
    )
    unread = (UNREAD_FEEDBACK(clause=clause) for clause in revision.not_understood)
    score = before.audit[-1].effect.after if before.audit else None
    step = Step(
        "feedback", say(before.language, "feedback", text=feedback), before.status, Effect(score, None)
    )
    answered = with_metrics(outcome.result, revision.requirement, metrics, ready.opened.index)
    answered = replace(answered, audit=(*before.audit, step, *outcome.result.audit))
    results[at] = ready.stamped(replace(answered, degraded=(*answered.degraded, *unread)))
    decisions = (
        [_decision(requirements[at], revision, before)] if revision.accepted or revision.rejected else []
    )
    requirements[at], attempts[at] = revision.requirement, outcome.attempt
    unfinished = artifact.manifest.summary["interrupted"] or outcome.interrupted
    batch = Batch(requirements, results, attempts, decisions, unfinished)
    inputs = ready.inputs("resume", artifact.id, before.id, feedback)
    return _store(
        workspace, RUN, ready, batch, inputs, delisted=delisted, revises=artifact.id, feedback=feedback
    )


def fail_on(run: Run, status: str) -> None:
    """Raises `Refused` if any answer is `status` or worse. One that nobody reviewed is worse.

    `partial` fails on `likely` too, since a script has nobody to confirm an assumption.
    """
    failing = {"unsupported", "unreviewed"}
    if status != "unsupported":
        failing |= {"partial", "likely"}
    if failed := [f"{result.id} is {result.status}" for result in run.results if result.status in failing]:
        raise Refused("fail_on", f"--fail-on {status}: {', '.join(failed[:10])}{', …' * (len(failed) > 10)}.")


def load_run(workspace: Workspace, id: str | None = None) -> Run:
    return read_run(workspace.shelf(RUN).open(id))


def _from_draft(
    workspace: Workspace,
    kind: Kind,
    draft: str | None,
    delisted: bool,
    ready: Ready,
    principal: "Principal | None",
) -> Run:
    artifact, judging = workspace.shelf(DRAFT).open(draft), kind == RUN
    requirements = read_requirements(artifact)
    metrics = _published(workspace, ready, requirements, principal) if judging else {}
    searched = [without_metrics(requirement, metrics) for requirement in requirements]
    # The same words can mean other days tomorrow, as "in March" does once March has begun.
    specs = [read_spec(requirement) for requirement in searched]
    inputs = ready.inputs(artifact.manifest.checksum, delisted, metrics, specs)
    if reused := workspace.shelf(kind).reuse(inputs):
        return read_run(reused)
    outcomes = answers(workspace, ready, searched, judging=judging, delisted=delisted)
    batch = _batch(ready, requirements, outcomes, metrics, judging)
    return _store(workspace, kind, ready, batch, inputs, delisted=delisted, draft=artifact.id)


def _published(
    workspace: Workspace, ready: Ready, requirements: Sequence[Requirement], principal: "Principal | None"
) -> dict[str, Metric]:
    """The metrics that the requirements name, of the models that the asker may see."""
    if not (workspace.root / "releases" / "models").exists():
        return {}
    from assetmatch.semantic import metrics_for

    names = [name for requirement in requirements for name in possible_names(requirement, ready.opened.index)]
    found = metrics_for(workspace, names, principal)
    return {name: msgspec.convert(metric, Metric, from_attributes=True) for name, metric in found.items()}


def _batch(
    ready: Ready,
    requirements: Sequence[Requirement],
    outcomes: Iterable[Outcome],
    metrics: Mapping[str, Metric],
    judging: bool = True,
) -> Batch:
    done: list[Outcome] = []
    with suppress(KeyboardInterrupt):
        for outcome in outcomes:
            done.append(outcome)
            if outcome.interrupted:
                break
    if not done:
        raise KeyboardInterrupt
    results = [
        ready.stamped(with_metrics(outcome.result, requirement, metrics, ready.opened.index), judging=judging)
        for outcome, requirement in zip(done, requirements, strict=False)
    ]
    interrupted = len(done) < len(requirements) or done[-1].interrupted
    if interrupted:
        note = INTERRUPTED(done=len(done), total=len(requirements))
        results = [replace(result, degraded=(*result.degraded, note)) for result in results]
    return Batch(
        requirements[: len(done)], results, [outcome.attempt for outcome in done], interrupted=interrupted
    )


def _store(
    workspace: Workspace, kind: Kind, ready: Ready, batch: Batch, inputs: dict[str, str], **facts: object
) -> Run:
    wanted = demand(batch.results, ready.retriever.prover.comparer) if len(batch.results) > 1 else ()
    calibration = ready.standing.artifact
    facts |= {"index": ready.opened.artifact.id, "calibration": calibration and calibration.id}
    return read_run(store_batch(workspace.shelf(kind), batch, wanted, inputs, ready.opened.catalog, facts))


def _position(ids: list[str], id: str | None, run: str) -> int:
    if id in ids or (id is None and len(ids) == 1):
        return ids.index(id) if id else 0
    problem = f"has no requirement '{id}'" if id else f"has {len(ids)} requirements"
    raise BadInput(
        "which_requirement", f"Run {run} {problem}. Pick one with --id, such as --id {ids[0]}.", ids[:50]
    )


def _decision(requirement: Requirement, revision: Revision, result: Result) -> Decision:
    fields = [field for plan in result.plans[:1] for field in plan.fields if field.table in revision.accepted]
    pairs = [(normalise(field.wanted), normalise(field.title)) for field in fields if field.how == "direct"]
    synonyms = tuple(
        (words, label) for words, label in pairs if label and words not in label and label not in words
    )
    return Decision(requirement, tuple(revision.accepted), tuple(revision.rejected), synonyms)
