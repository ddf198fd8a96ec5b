"""The default lexical index: BM25 with its scores worked out at build time."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import bm25s
import numpy as np

from assetmatch.search.protocols import Floats

# The variant whose scores equal rank-bm25's, which serves as the oracle.
_OKAPI = {"method": "atire", "idf_method": "robertson"}


class Bm25sIndex:
    def __init__(self, index: bm25s.BM25) -> None:
        self._index = index

    @classmethod
    def build(cls, documents: Sequence[Sequence[str]], folder: Path) -> None:
        vocabulary: dict[str, int] = {"": 0}
        ids = [
            [vocabulary.setdefault(token, len(vocabulary)) for token in tokens or [""]]
            for tokens in documents
        ]
        index = bm25s.BM25(**_OKAPI)
        index.index((ids, vocabulary), show_progress=False)
        index.save(folder, show_progress=False)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(bm25s.BM25.load(folder, show_progress=False))

    def scores(self, tokens: Sequence[str]) -> Floats:
        return np.asarray(self._index.get_scores_from_ids(self._index.get_tokens_ids(tokens)), np.float32)
