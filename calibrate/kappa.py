"""Cohen's kappa between a judge and a gold set."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

import numpy as np

from assetmatch.calibrate.question import Question
from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.results import Label, Result

LABELS: tuple[Label, ...] = get_args(Label)
JUDGED_DEPTH = 10
_RESAMPLES = 1000


class Pair(NamedTuple):
    table: str
    gold: Label
    judge: Label
    score: float


def pairs_of(question: Question, result: Result) -> list[Pair]:
    """The first ten candidates and every right table. A table that the judge never saw counts as rejected."""
    gold = dict(question.labels)
    shown = result.candidates if gold else result.candidates[:JUDGED_DEPTH]
    said = {candidate.table: candidate for candidate in shown}
    if question.gap:
        return []
    if not gold:
        needed: Label = "relevant" if len(question.tables) == 1 else "partial"
        gold = {**dict.fromkeys(said, LABELS[-1]), **dict.fromkeys(question.tables, needed)}
    return [
        Pair(id, label, said[id].verdict or "irrelevant", said[id].score)
        if id in said
        else Pair(id, label, "irrelevant", 0)
        for id, label in gold.items()
    ]


def confusion(pairs: Sequence[Pair]) -> Array:
    """Counts by the gold's label, then the judge's."""
    counts = np.zeros((len(LABELS), len(LABELS)))
    for pair in pairs:
        counts[LABELS.index(pair.gold), LABELS.index(pair.judge)] += 1
    return counts


def kappa(counts: Array) -> float:
    """0 where both sides only ever give one and the same label, which shows no skill."""
    total = counts.sum()
    chance = float(counts.sum(axis=0) @ counts.sum(axis=1) / total**2) if total else 1
    return 0.0 if chance == 1 else float((np.trace(counts) / total - chance) / (1 - chance))


def binary(counts: Array) -> Array:
    """With `relevant` and `partial` as one."""
    merge = np.array([[1, 1, 0], [0, 0, 1]])
    merged: Array = merge @ counts @ merge.T
    return merged


def interval(by_requirement: Array) -> tuple[float, float]:
    """Pairs of one requirement rise and fall together, so whole requirements are drawn."""
    count = len(by_requirement)
    draws = np.random.default_rng(0).multinomial(count, np.full(count, 1 / count), _RESAMPLES)
    low, high = np.percentile(
        [kappa(counts) for counts in np.tensordot(draws, by_requirement, 1)], [2.5, 97.5]
    )
    return round(float(low), 3), round(float(high), 3)
