"""Models run by sentence-transformers itself: for a GPU, or for a model that does not export."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from sentence_transformers import CrossEncoder, SentenceTransformer

from assetmatch.search.protocols import Floats
from assetmatch.workspace.errors import Unavailable


def _load(loader: Any, name: str) -> Any:
    try:
        return loader(name)
    except (OSError, ValueError) as error:
        raise Unavailable("model_unavailable", f"The model {name} could not be had ({error}).") from error


class TorchEncoder:
    def __init__(self, name: str) -> None:
        self._model = _load(SentenceTransformer, name)

    def encode(self, texts: Sequence[str]) -> Floats:
        return np.asarray(self._model.encode(list(texts), normalize_embeddings=True), np.float32)


class TorchReranker:
    def __init__(self, name: str) -> None:
        self._model = _load(CrossEncoder, name)

    def score(self, query: str, documents: Sequence[str]) -> Floats:
        pairs = [(query, document) for document in documents]
        return np.asarray(self._model.predict(pairs, activation_fn=torch.nn.Identity()), np.float32)
