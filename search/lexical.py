"""The default lexical index: BM25 with its scores worked out at build time."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import bm25s
import numpy as np

from assetmatch.search.documents import Documents
from assetmatch.search.protocols import Floats

# The variant whose scores equal rank-bm25's, which serves as the oracle.
_OKAPI = {"method": "atire", "idf_method": "robertson"}


class _FromCounts(bm25s.BM25):  # type: ignore[misc]
    """bm25s scores one document at a time, and offers this method to those who have a quicker way."""

    counts: Any

    def build_index_from_ids(self, **_: object) -> dict[str, Any]:
        by_token, total = self.counts.tocsc(), self.counts.shape[0]
        # Like rank-bm25, it takes an empty document as one of a single token.
        lengths = np.maximum(self.counts.sum(axis=1, dtype=float), 1)
        holders = np.diff(by_token.indptr)
        idf = np.log(np.maximum((total - holders + 0.5) / (holders + 0.5), 1)) * (self.k1 + 1)
        damping = (self.k1 * (1 - self.b + self.b * lengths / lengths.mean())).astype(np.float32)
        times = by_token.data.astype(np.float32, copy=False)
        scores = np.repeat(idf.astype(np.float32), holders) * times / (times + damping[by_token.indices])
        self.nonoccurrence_array = None
        # The last column is for the empty token, which bm25s adds.
        ends = np.append(by_token.indptr, by_token.nnz)
        return {"data": scores, "indices": by_token.indices, "indptr": ends, "num_docs": total}


class Bm25sIndex:
    def __init__(self, index: bm25s.BM25) -> None:
        self._index = index

    @classmethod
    def build(cls, documents: Sequence[Sequence[str]], folder: Path) -> None:
        counted, index = Documents.of(documents), _FromCounts(**_OKAPI)
        index.counts = counted.counts
        vocabulary = {token: number for number, token in enumerate([*counted.tokens, ""])}
        index.index(bm25s.tokenization.Tokenized([], vocabulary), show_progress=False)
        index.save(folder, show_progress=False)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(bm25s.BM25.load(folder, show_progress=False))

    def scores(self, tokens: Sequence[str]) -> Floats:
        return np.asarray(self._index.get_scores_from_ids(self._index.get_tokens_ids(tokens)), np.float32)
