"""Models run by sentence-transformers itself: for a GPU, or for a model that does not export."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from sentence_transformers import CrossEncoder, SentenceTransformer

from assetmatch.search.exported import not_to_be_had
from assetmatch.search.hub import load_pretrained
from assetmatch.search.protocols import Floats
from assetmatch.search.quantise import SMALLEST_TABLE_WORTH_IT, STEPS, WEIGHT_STEPS
from assetmatch.search.tokens import MAX_TOKENS

_TEXTS_A_BATCH = 256


def _load(kind: str, name: str, device: str | None = None) -> Any:
    try:
        return load_pretrained(
            SentenceTransformer if kind == "encoder" else CrossEncoder, name, device=device
        )
    except Exception as error:  # A damaged file raises whatever the library that reads it likes.
        raise not_to_be_had(kind, name, str(error)) from error


class TorchEncoder:
    def __init__(self, name: str, device: str | None = None) -> None:
        self._model = _load("encoder", name, device)

    def encode(self, texts: Sequence[str]) -> Floats:
        vectors = self._model.encode(list(texts), batch_size=_TEXTS_A_BATCH, normalize_embeddings=True)
        return np.asarray(vectors, np.float32)


class RoundedEncoder(TorchEncoder):
    """Rounds where the int8 export does, so that labels encoded on a GPU meet requests encoded on a CPU."""

    def __init__(self, name: str, device: str) -> None:
        super().__init__(name, device)
        self._model.max_seq_length = MAX_TOKENS
        for layer in self._model[0].modules():
            if isinstance(layer, torch.nn.Linear):
                layer.weight.data = _rounded(layer.weight.data, WEIGHT_STEPS)
                layer.register_forward_pre_hook(lambda _, inputs: _rounded(inputs[0], STEPS))
            elif isinstance(layer, torch.nn.Embedding) and layer.num_embeddings >= SMALLEST_TABLE_WORTH_IT:
                layer.weight.data = _rounded(layer.weight.data, STEPS)


def _rounded(rows: torch.Tensor, steps: int) -> torch.Tensor:
    step = rows.abs().amax(dim=-1, keepdim=True).clamp(min=1e-12) / steps
    return (rows / step).round() * step


class TorchReranker:
    def __init__(self, name: str) -> None:
        self._model = _load("reranker", name)

    def score(self, query: str, documents: Sequence[str]) -> Floats:
        pairs = [(query, document) for document in documents]
        return np.asarray(self._model.predict(pairs, activation_fn=torch.nn.Identity()), np.float32)
