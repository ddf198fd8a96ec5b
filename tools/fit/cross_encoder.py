"""Tuning the default cross-encoder to read pages. Only small additions to its weights are fitted."""

from collections.abc import Iterator, Sequence
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.reading.page import FIELD, MARKS, MATCHES, TABLE
from assetmatch.search.tuned import Tuned
from tools.fit.examples import Example
from tools.fit.pages import GAPS, Lesson
from tools.fit.training import DEVICE, masked_loss

_BATCH = 32
_LAYERS, _RANK = 8, 24
"""Eight of the model's twelve layers, which takes a third off its time."""
_RATES = 7e-4, 6e-4
"""One for each pass."""
_WITHOUT_MATCHES = 0.3
"""The share of pages that do not say what matched, so that the words themselves are learnt."""
_LENGTH_STEP = 8
"""Processors keep compiled code for each shape, so few shapes save gigabytes."""


def inputs(lessons: Sequence[Lesson]) -> list[Tensor]:
    def padded(arrays: Iterator[Array], value: int) -> Tensor:
        rows = torch.nn.utils.rnn.pad_sequence([*map(torch.from_numpy, arrays)], True, value)
        return functional.pad(
            rows.transpose(1, -1), (0, -rows.shape[1] % _LENGTH_STEP), value=value
        ).transpose(1, -1)

    pages = [lesson.page for lesson in lessons]
    return [
        padded((page.ids for page in pages), 1),
        padded((page.token_marks for page in pages), 0),
        padded((page.pieces for page in pages), -1),
        padded((page.places[:, 0] for page in pages), -1),
        padded((lesson.needed for lesson in lessons), -1),
        torch.tensor([lesson.gap for lesson in lessons]),
    ]


def read(model: Tuned, ids: Tensor, marks: Tensor, pieces: Tensor, count: int) -> Tensor:
    """Each piece's outputs: the mean of its tokens'."""
    with torch.autocast(DEVICE, torch.bfloat16):
        outputs = model(ids, marks.float(), pieces >= 0)
    members = (pieces[:, None] == torch.arange(count, device=DEVICE)[:, None]).float()
    return members @ outputs.float() / members.sum(-1, keepdim=True).clamp(min=1)


def _loss(model: Tuned, batch: Sequence[Tensor]) -> Tensor:
    ids, marks, pieces, kinds, needed, gaps = (part.to(DEVICE) for part in batch)
    marks[..., MATCHES] *= torch.rand(len(marks), 1, 1, device=DEVICE) >= _WITHOUT_MATCHES
    outputs = read(model, ids, marks, pieces, kinds.shape[1])
    tables, fields = (torch.where(kinds == kind, needed.float(), -1) for kind in (TABLE, FIELD))
    loss = masked_loss(outputs[..., 0], tables) + 0.5 * masked_loss(outputs[..., 1], fields)
    gap = functional.cross_entropy(outputs[:, 0, -len(GAPS) :], gaps, ignore_index=-1, reduction="sum")
    return (loss + gap) / _BATCH


def untuned(name: str) -> Tuned:
    torch.manual_seed(0)
    model = Tuned(name, MARKS, 2 + len(GAPS), _LAYERS, _RANK).to(DEVICE).eval()
    for weight in model.parameters():
        weight.data = weight.data if weight.requires_grad else weight.data.bfloat16()
    return model


def fit_pass(model: Tuned, lessons: Sequence[Lesson], rate: float, rng: Random) -> None:
    by_length = sorted(lessons, key=lambda lesson: (-len(lesson.page.ids) // _LENGTH_STEP, rng.random()))
    batches = [by_length[at : at + _BATCH] for at in range(0, len(by_length), _BATCH)]
    fitted = [weight for weight in model.parameters() if weight.requires_grad]
    optimiser = torch.optim.AdamW(fitted, rate, weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, rate, len(batches), pct_start=0.08, anneal_strategy="linear", cycle_momentum=False
    )
    total = 0.0
    for step, batch in enumerate(rng.sample(batches, len(batches)), start=1):
        loss = _loss(model, inputs(batch))
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        torch.nn.utils.clip_grad_norm_(fitted, 2, foreach=True)
        optimiser.step()
        schedule.step()
        total += loss.item()
        if step % 200 == 0:
            print(f"Cross-encoder, step {step} of {len(batches)}: loss {total / 200:.3f}", flush=True)
            total = 0


def tune(name: str, examples: Sequence[Example]) -> Tuned:
    """Each pass shows a question on another page."""
    model, rng = untuned(name), Random(0)
    for turn, rate in enumerate(_RATES):
        fit_pass(model, [example.lessons[turn] for example in examples if example.lessons], rate, rng)
    return model
