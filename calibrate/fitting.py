"""Choosing thresholds. Each is tried alone, against the figure that it governs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from assetmatch.calibrate.figures import Marks, figures, marks
from assetmatch.calibrate.question import Question
from assetmatch.matcher.engine import Engine
from assetmatch.matcher.judges.record import load_judge
from assetmatch.matcher.retrieval import Retriever
from assetmatch.matcher.thresholds import Thresholds
from assetmatch.workspace.config import Config
from assetmatch.workspace.folder import Progress, no_progress

Trials = dict[tuple[str, float], Marks]
"""How one question does with each value of each threshold."""

_WRONG_REFUSAL_COSTS = 2
_LEAST_GAIN = 0.005


def _refusals(found: Mapping[str, float]) -> float:
    return found["absent_refused"] - _WRONG_REFUSAL_COSTS * found["wrongly_refused"]


def _support(found: Mapping[str, float]) -> float:
    """Most requirements can be served, so a false alarm counts for more than a gap that slips by."""
    return (2 * found["served_supported"] + found["gap_caught"]) / 3


_GOVERNS: dict[str, tuple[Callable[[Mapping[str, float]], float], tuple[float, ...]]] = {
    "relevant": (lambda found: found["kappa"], (0.15, 0.25, 0.35, 0.5)),
    "partial": (lambda found: found["kappa"], (0.25, 0.35, 0.45, 0.6)),
    "field": (lambda found: found["field_f1"], (0.2, 0.3, 0.4, 0.5, 0.6)),
    "lacks_subject": (_refusals, (0.1, 0.2, 0.3, 0.45, 0.6, 0.7, 0.8)),
    "lacks_any": (_support, (0.2, 0.3, 0.4, 0.5, 0.65)),
}


def try_thresholds(
    retriever: Retriever,
    config: Config,
    start: Thresholds,
    questions: Sequence[Question],
    progress: Progress = no_progress,
) -> list[Trials]:
    engines = {}
    for name, (_, values) in _GOVERNS.items():
        for value in {*values, getattr(start, name)}:
            thresholds = replace(start, **{name: value})
            engines[name, value] = Engine(retriever, config, thresholds, load_judge(config, thresholds))
    trials = []
    for done, question in enumerate(questions):
        progress("Trying thresholds", done, len(questions))
        requirement = question.requirement
        trials.append({key: marks(question, e.answer(requirement).result) for key, e in engines.items()})
    return trials


def best_thresholds(start: Thresholds, trials: Sequence[Trials]) -> Thresholds:
    """A threshold stays as it is unless another value is clearly better, or if the gold cannot tell."""
    chosen = {}
    for name, (worth, values) in _GOVERNS.items():
        try:
            worths = {
                v: worth(figures([trial[name, v] for trial in trials]))
                for v in (getattr(start, name), *values)
            }
        except KeyError:
            continue
        best = max(worths, key=worths.__getitem__)
        if worths[best] > worths[getattr(start, name)] + _LEAST_GAIN:
            chosen[name] = best
    return replace(start, **chosen)
