"""Fitting one scorer, and writing it as ONNX."""

import re
import warnings
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from assetmatch.matcher.index.meaning import ANCHORS
from assetmatch.matcher.scorer import FINALISTS, INPUTS, padded
from tools.fit.examples import Example
from tools.fit.network import GridScorer, TableScorer
from tools.fit.pages import GAPS

DEVICE = "cuda" if torch.cuda.device_count() else "cpu"
_BATCH = 32


@dataclass(frozen=True)
class Fit:
    """Fits that are held back in different ways err differently, which is what their mean gains from."""

    seed: int
    passes: int
    noise: float = 0.1
    without_anchors: float = 0
    """The share of requests whose words are not told what kind of thing they are."""
    decay: float = 0.1
    rate: float = 4e-3
    cell: int = 32
    state: int = 64
    """The widths of the network."""


def batches(examples: Sequence[Example], rng: Random) -> list[list[Example]]:
    """Each holds requests of one length, so that only items need padding."""
    by_length = defaultdict(list)
    for example in sorted(rng.sample(examples, len(examples)), key=lambda e: len(e.ids) // 12):
        by_length[len(example.grid.terms)].append(example)
    found = [alike[at : at + _BATCH] for alike in by_length.values() for at in range(0, len(alike), _BATCH)]
    return rng.sample(found, len(found))


def inputs(batch: Sequence[Example]) -> list[Tensor]:
    size = max(FINALISTS, *(len(example.ids) for example in batch))
    parts = zip(*(padded(example.grid, size) for example in batch), strict=True)
    return [torch.from_numpy(np.stack(part)) for part in parts]


def _with_answers(batch: Sequence[Example]) -> list[Tensor]:
    grid = inputs(batch)
    size = grid[-1].shape[1]
    needed = [np.pad(e.needed.astype(np.int8), (0, size - len(e.ids)), constant_values=-1) for e in batch]
    gaps = [GAPS.index(example.question.gap) for example in batch]
    # Large catalogs come mostly without gaps. At full weight, size would pass for a sign of having none.
    weights = [2.0 if re.search("gaps|small|made", example.case) else 0.5 for example in batch]
    answers = needed, gaps, weights, [example.missing for example in batch]
    return [*grid, *(torch.from_numpy(np.array(part, np.float32)) for part in answers)]


def masked_loss(logits: Tensor, truth: Tensor) -> Tensor:
    losses = functional.binary_cross_entropy_with_logits(logits, truth.clamp(min=0), reduction="none")
    return (losses * (truth >= 0)).sum()


def _blurred(grid: list[Tensor], size: int, fit: Fit) -> list[Tensor]:
    """The first `size` items, with noise on what describes them and the terms.

    The same few thousand questions come back in every variant, and exact values would let the network
    recognise a question or a table instead of weighing its evidence.
    """
    cells, terms, items, pairs, whole, real = grid
    terms, items = (part + fit.noise * torch.randn_like(part) for part in (terms, items[:, :size]))
    terms[..., -len(ANCHORS) :] *= torch.rand_like(terms[:, :1, :1]) > fit.without_anchors
    return [cells[:, :, :size], terms, items, pairs[:, :size, :size], whole, real[:, :size]]


def _loss(model: GridScorer, batch: Sequence[Tensor], rng: Random, fit: Fit) -> Tensor:
    *grid, needed, gaps, weights, lacking = (part.to(DEVICE).float() for part in batch)
    size = grid[-1].shape[1]
    # Most batches leave out the least likely tables, which saves time and varies the depth.
    size = min(size, rng.choice((20, 24, 40))) if isinstance(model, TableScorer) else size
    grid, needed = _blurred(grid, size, fit), needed[:, :size]
    with torch.autocast(DEVICE, torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported()):
        outputs = model(*grid, hint=needed.clamp(min=0)) if isinstance(model, TableScorer) else model(*grid)
    *early, last = outputs[0].unbind(1)
    loss = masked_loss(last, needed) + 0.15 * sum(masked_loss(scores, needed) for scores in early)
    if isinstance(model, TableScorer):
        _, finalists, plans, gap, missing = outputs
        right = (
            needed.clamp(min=0).gather(1, finalists) @ 2.0 ** torch.arange(FINALISTS, device=DEVICE)
        ).long() - 1
        loss = 0.5 * loss + functional.cross_entropy(plans, right, ignore_index=-1, reduction="sum")
        loss = loss + weights @ functional.cross_entropy(gap, gaps.long(), reduction="none")
        loss = loss + 0.2 * masked_loss(missing, lacking)
    return loss / _BATCH


def train(kind: type[GridScorer], examples: Sequence[Example], fit: Fit) -> GridScorer:
    torch.manual_seed(fit.seed)
    rng = Random(fit.seed)
    model = kind([part.shape[-1] for part in examples[0].grid], fit.cell, fit.state).to(DEVICE)
    plan = [batches(examples, rng) for _ in range(fit.passes)]
    optimiser = torch.optim.AdamW(model.parameters(), fit.rate, weight_decay=fit.decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, fit.rate, sum(map(len, plan)), pct_start=0.1)
    for number, epoch in enumerate(plan, start=1):
        total = torch.zeros((), device=DEVICE)
        for batch in map(_with_answers, epoch):
            loss = _loss(model, batch, rng, fit)
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(model.parameters(), 3, foreach=True)
            optimiser.step()
            schedule.step()
            total += loss.detach()
        print(
            f"{kind.__name__} {fit.seed}, pass {number}: loss {total.item() * _BATCH / len(examples):.3f}",
            flush=True,
        )
    return model.eval()


def export(model: GridScorer, example: Example, path: Path) -> None:
    free = {"cells": [1, 2], "terms": [1], "items": [1], "pairs": [1, 2], "real": [1]}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        torch.onnx.export(
            model.cpu(),
            tuple(part.float() for part in inputs([example])),
            path,
            input_names=list(INPUTS),
            dynamic_axes=free,
            opset_version=17,
            dynamo=False,
        )
