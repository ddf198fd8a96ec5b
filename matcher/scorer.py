"""The fitted scorers. They read grids of evidence, so nothing in them belongs to one catalog."""

from dataclasses import dataclass
from functools import cache

import numpy as np
import onnxruntime

from assetmatch.matcher.evidence.grid import Grid
from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.thresholds import WEIGHTS

FINALISTS = 8
PLANS = (np.arange(1, 1 << FINALISTS)[:, None] >> np.arange(FINALISTS)) & 1
"""Every choice among the finalists."""
_LEAST_CHANCE = 0.001
INPUTS = (*Grid._fields, "real")


@dataclass(frozen=True, slots=True)
class TableScores:
    plans: dict[tuple[int, ...], float]
    """The chance of each likely set of tables, if the catalog has an answer."""
    tables: Array
    """Each table's chance, judged by itself."""
    lacks_field: float
    lacks_subject: float
    missing: Array
    """For each term, the chance that it names what the catalog lacks."""


def padded(grid: Grid, size: int) -> tuple[Array, ...]:
    """The grid with empty items added up to `size`, and which items are real."""
    count = len(grid.items)
    real, extra = np.arange(max(size, count)) < count, (0, max(size - count, 0))
    if count >= size:
        return *grid, real
    cells, items = np.pad(grid.cells, ((0, 0), extra, (0, 0))), np.pad(grid.items, (extra, (0, 0)))
    return cells, grid.terms, items, np.pad(grid.pairs, (extra, extra, (0, 0))), grid.whole, real


def sigmoid(logits: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-np.clip(logits, -40, 40)))
    return chances


def logit(chances: Array) -> Array:
    held = np.clip(chances.astype(float), 1e-9, 1 - 1e-6)
    logits: Array = np.log(held / (1 - held))
    return logits


def softmax(logits: Array) -> Array:
    raised = np.exp(logits - logits.max())
    shares: Array = raised / raised.sum()
    return shares


@cache
def _sessions(name: str) -> list[onnxruntime.InferenceSession]:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    paths = sorted(WEIGHTS.glob(f"{name}-*.onnx"))
    return [onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"]) for path in paths]


def _run(name: str, grid: Grid) -> list[list[Array]]:
    """The outputs of each fit. Fits from different seeds err differently, so their mean errs less."""
    feeds = {
        k: part[None].astype(np.float32) for k, part in zip(INPUTS, padded(grid, FINALISTS), strict=True)
    }
    return [[output[0] for output in session.run(None, feeds)] for session in _sessions(name)]


def score_tables(grid: Grid) -> TableScores:
    return read_scores(_run("tables", grid), len(grid.items))


def read_scores(fits: list[list[Array]], count: int) -> TableScores:
    plans: dict[tuple[int, ...], float] = {}
    for _, finalists, logits, _, _ in fits:
        chances = softmax(logits - 1e4 * (PLANS @ (finalists >= count)))
        for number in np.flatnonzero(chances > _LEAST_CHANCE):
            members = tuple(sorted(finalists[PLANS[number] == 1].tolist()))
            plans[members] = plans.get(members, 0) + float(chances[number]) / len(fits)
    gap = np.mean([softmax(fit[3]) for fit in fits], axis=0)
    return TableScores(
        plans=dict(sorted(plans.items(), key=lambda entry: -entry[1])),
        tables=np.mean([sigmoid(fit[0][-1, :count]) for fit in fits], axis=0),
        lacks_field=float(gap[1]),
        lacks_subject=float(gap[2]),
        missing=np.mean([sigmoid(fit[4]) for fit in fits], axis=0),
    )


def score_fields(grid: Grid) -> Array:
    """For each field, the chance that the answer reads it."""
    chances: Array = np.mean([sigmoid(fit[0][-1, : len(grid.items)]) for fit in _run("fields", grid)], axis=0)
    return chances


def score_pool(signals: Array) -> Array:
    """A logit for each table of the recall pool."""
    logits: Array = _sessions("recall")[0].run(None, {"signals": signals})[0][:, 0]
    return logits
