"""The replaceable stages of search."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Ints = NDArray[np.int64]


class Encoder(Protocol):
    """Built with a model's name. Raises `Unavailable` if that model cannot be had."""

    def encode(self, texts: Sequence[str]) -> Floats:
        """A unit vector a text, which does not depend on the other texts."""


class Reranker(Protocol):
    """Built with a model's name. Raises `Unavailable` if that model cannot be had."""

    def score(self, query: str, documents: Sequence[str]) -> Floats:
        """A logit a document."""


@runtime_checkable
class Reader(Protocol):
    """A reranker that is tuned to read many tables at once, as `matcher.reading` lays them out."""

    def tokens(self, text: str) -> Sequence[int]: ...

    def read(self, ids: Ints, marks: Floats) -> Floats:
        """A row of logits a token."""


class LexicalIndex(Protocol):
    @classmethod
    def build(cls, documents: Sequence[Sequence[str]], folder: Path) -> None: ...

    @classmethod
    def load(cls, folder: Path) -> Self: ...

    def scores(self, tokens: Sequence[str]) -> Floats:
        """A score for every document."""


class VectorIndex(Protocol):
    @classmethod
    def build(cls, vectors: Floats, folder: Path) -> None: ...

    @classmethod
    def load(cls, folder: Path) -> Self: ...

    def nearest(self, query: Floats, count: int) -> tuple[Floats, Ints]:
        """The cosines and rows of up to `count` vectors, best first."""

    def vectors(self, rows: Ints) -> Floats: ...
