"""A cross-encoder with low-rank additions to its weights. It is only imported to fit or to export."""

import torch
from safetensors.torch import load_file
from torch import Tensor, nn
from transformers import AutoModel

from assetmatch.search.hub import load_pretrained
from assetmatch.search.tuning import ADDITIONS

_LINEAR_A_LAYER = 6
_KEPT_LAYERS = 3
"""The first layers stay as they are, which makes fitting quicker."""


class _LowRank(nn.Module):
    def __init__(self, layer: nn.Linear, rank: int) -> None:
        super().__init__()
        self.layer = layer
        self.down = nn.Parameter(torch.randn(rank, layer.in_features) / layer.in_features**0.5)
        self.up = nn.Parameter(torch.zeros(layer.out_features, rank))

    def forward(self, states: Tensor) -> Tensor:
        rows = states.flatten(0, 1)
        outputs: Tensor = self.layer(rows).addmm(rows @ self.down.T, self.up.T)
        return outputs.view(*states.shape[:2], -1)

    def merged(self) -> nn.Linear:
        self.layer.weight += (self.up @ self.down).detach()
        return self.layer


class Tuned(nn.Module):
    """Gives outputs for every token. Marks are numbers that go with a token, beside its meaning."""

    def __init__(self, name: str, marks: int, outputs: int, layers: int, rank: int) -> None:
        super().__init__()
        base = load_pretrained(AutoModel.from_pretrained, name, attn_implementation="eager")
        base.requires_grad_(False)
        self.embeddings, width = base.embeddings, base.config.hidden_size
        self.kept, self.fitted = base.encoder.layer[:_KEPT_LAYERS], base.encoder.layer[_KEPT_LAYERS:layers]
        for path, module in list(self.fitted.named_modules()):
            if isinstance(module, nn.Linear):
                self.fitted.set_submodule(path, _LowRank(module, rank))
        self.marks = nn.Linear(marks, width, bias=False)
        nn.init.normal_(self.marks.weight, std=0.1)
        self.head = nn.Sequential(nn.Linear(width, 64), nn.GELU(), nn.Linear(64, outputs))

    def forward(self, ids: Tensor, marks: Tensor, real: Tensor | None = None) -> Tensor:
        states = self.embeddings(input_ids=ids)
        mask = None if real is None else (~real[:, None, None] * -1e4).to(states.dtype)
        for layer in self.kept:
            states = layer(states, mask)
        states = states + self.marks(marks)
        for layer in self.fitted:
            states = layer(states, mask)
        outputs: Tensor = self.head(states)
        return outputs

    def additions(self) -> dict[str, Tensor]:
        return {name: w.detach().half().cpu() for name, w in self.named_parameters() if w.requires_grad}


def merged(name: str) -> Tuned:
    """The model with the shipped additions worked into its weights. Their shapes tell its own."""
    additions = load_file(ADDITIONS)
    ranks = [len(weight) for key, weight in additions.items() if key.endswith(".down")]
    marks, outputs = additions["marks.weight"].shape[1], len(additions["head.2.bias"])
    model = Tuned(name, marks, outputs, _KEPT_LAYERS + len(ranks) // _LINEAR_A_LAYER, ranks[0])
    if model.load_state_dict(additions, strict=False).unexpected_keys:
        raise ValueError(f"{name} is not the model that {ADDITIONS.name} was fitted to")
    for path, module in list(model.named_modules()):
        if isinstance(module, _LowRank):
            model.set_submodule(path, module.merged())
    return model.eval()
