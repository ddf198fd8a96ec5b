"""Measuring a judge: it answers the gold's requirements as `run` would, and its verdicts are compared."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from assetmatch.calibrate.fitting import best_thresholds, try_thresholds
from assetmatch.calibrate.kappa import LABELS, binary, confusion, interval, kappa, pairs_of
from assetmatch.calibrate.question import Question
from assetmatch.matcher.engine import Engine
from assetmatch.matcher.judges.record import GATE, Calibration, Disagreement, load_judge
from assetmatch.matcher.results import Result
from assetmatch.matcher.retrieval import Retriever
from assetmatch.matcher.thresholds import Thresholds, shipped_thresholds
from assetmatch.vocab.normalise import normalise
from assetmatch.workspace.config import Config
from assetmatch.workspace.errors import Refused
from assetmatch.workspace.folder import Progress, no_progress

FEWEST_REQUIREMENTS = 50
_FOLDS, _MOST_FITTED_ON, _DISAGREEMENTS = 5, 300, 10


def answer(
    retriever: Retriever,
    config: Config,
    thresholds: Thresholds,
    questions: Sequence[Question],
    progress: Progress = no_progress,
) -> list[Result]:
    """A reply that cannot be read is the judge's own failing, and counts. A server that is down does not."""
    engine, results = Engine(retriever, config, thresholds, load_judge(config, thresholds)), []
    for outcome in engine.answers([question.requirement for question in questions], progress):
        if outcome.interrupted:
            raise KeyboardInterrupt
        if outcome.failure and outcome.failure.rule != "llm_malformed":
            raise outcome.failure
        results.append(outcome.result)
    return results


def check_size(questions: Iterable[Question]) -> None:
    count = len({normalise(question.text) for question in questions if not question.gap})
    if count < FEWEST_REQUIREMENTS:
        raise Refused(
            "too_little_gold",
            f"Kappa needs {FEWEST_REQUIREMENTS} different requirements "
            "that the catalog can serve, and the gold "
            f"has {count}. Label more: `assetmatch calibrate sample` writes a workbook for it.",
        )


def calibration_of(
    questions: Sequence[Question], results: Sequence[Result], config: Config, gold: str
) -> Calibration:
    judged = [
        (q, pairs) for q, result in zip(questions, results, strict=True) if (pairs := pairs_of(q, result))
    ]
    by_requirement = np.array([confusion(pairs) for _, pairs in judged])
    counts = by_requirement.sum(axis=0)
    wrong = [
        Disagreement(q.id, q.text, *pair) for q, pairs in judged for pair in pairs if pair.gold != pair.judge
    ]
    wrong.sort(key=lambda each: -each.score if each.gold == "irrelevant" else each.score - 1)
    # The worst of each kind, since tables that were never found would otherwise fill the list.
    worst = [[each for each in wrong if (each.gold == "irrelevant") == kind] for kind in (True, False)]
    return Calibration(
        kappa=round(kappa(counts), 4),
        interval=interval(by_requirement),
        pairs=int(counts.sum()),
        passed=kappa(counts) > GATE,
        confusion={
            a: dict(zip(LABELS, map(int, row), strict=True)) for a, row in zip(LABELS, counts, strict=True)
        },
        binary_kappa=round(kappa(binary(counts)), 4),
        requirements=len(judged),
        judge=config.stages.judge,
        fingerprint=load_judge(config).fingerprint,
        gold=gold,
        disagreements=tuple(each for kind in worst for each in kind[: _DISAGREEMENTS // 2]),
        degraded=tuple(dict.fromkeys(problem for result in results for problem in result.degraded))[:5],
    )


def fitted_calibration(
    retriever: Retriever,
    config: Config,
    questions: Sequence[Question],
    feedback: Sequence[Question],
    gold: str,
    progress: Progress = no_progress,
) -> Calibration:
    """Each fifth of the gold is answered with thresholds fitted on the rest. `feedback` is only fitted on."""
    texts = sorted({normalise(question.text) for question in questions})
    fold_of = {text: number % _FOLDS for number, text in enumerate(texts)}
    step = -(-len(questions) // _MOST_FITTED_ON)
    fitted_on = [*questions[::step], *feedback[-_MOST_FITTED_ON:]]
    start = shipped_thresholds()
    trials = try_thresholds(retriever, config, start, fitted_on, progress)
    asked: list[Question] = []
    results: list[Result] = []
    for fold in range(_FOLDS):
        others = [t for q, t in zip(fitted_on, trials, strict=True) if fold_of.get(normalise(q.text)) != fold]
        held = [question for question in questions if fold_of[normalise(question.text)] == fold]
        asked += held
        results += answer(retriever, config, best_thresholds(start, others), held, progress)
    return replace(calibration_of(asked, results, config, gold), thresholds=best_thresholds(start, trials))
