"""Fitting the scorer that picks the recalled tables from the pool."""

import warnings
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import torch
from torch import nn

from assetmatch.matcher.evidence.recall import Channels
from assetmatch.matcher.evidence.tables import Gatherer
from tools.fit.examples import indexed, requests_of
from tools.fit.sets import Case

_QUESTIONS_A_CASE = 500
_ROWS = 160
_PASSES = 12


def pools(cases: Iterable[Case]) -> tuple[torch.Tensor, torch.Tensor]:
    """For each question, its right tables among wrong ones: the pool's first, and a draw from the rest."""
    rng = np.random.default_rng(0)
    signals, right = [], []
    for case in cases:
        if len(case.tables) < _ROWS:
            continue
        with indexed(case) as index:
            gatherer, allowed = Gatherer(index), index.allowed([])
            for question, request in requests_of(case)[:_QUESTIONS_A_CASE]:
                rows, found = gatherer.pool(request, allowed, Channels())
                needed = np.isin(rows, [index.rows.get(id, -1) for id in question.tables])
                if needed.any() and len(rows) >= _ROWS:
                    kept = np.argsort(
                        np.minimum(np.arange(len(rows)), 80) + rng.random(len(rows)) - 99 * needed
                    )
                    signals.append(found[kept[:_ROWS]].astype(np.float16))
                    right.append(needed[kept[:_ROWS]])
    return torch.from_numpy(np.stack(signals)), torch.from_numpy(np.stack(right))


def fit_pool_scorer(cases: Iterable[Case], path: Path) -> None:
    signals, right = pools(cases)
    torch.manual_seed(0)
    model = nn.Sequential(
        nn.Linear(signals.shape[-1], 48), nn.ReLU(), nn.Linear(48, 24), nn.ReLU(), nn.Linear(24, 1)
    )
    steps = [batch for _ in range(_PASSES) for batch in torch.randperm(len(right)).split(64)]
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-2, len(steps))
    for batch in steps:
        logits, needed = model(signals[batch].float())[..., 0], right[batch]
        # The log of how many wrong tables stand ahead: being first is worth little more than being tenth.
        ahead = logits.masked_fill(needed, -1e4).logsumexp(1, keepdim=True) - logits
        optimiser.zero_grad()
        torch.autograd.backward(nn.functional.softplus(ahead - 2)[needed].mean())
        optimiser.step()
        schedule.step()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        sample = (signals[0].float(),)
        torch.onnx.export(
            model, sample, path, input_names=["signals"], dynamic_axes={"signals": [0]}, dynamo=False
        )
