"""BM25 by rank-bm25, which scores every document afresh for each query."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import msgspec
import numpy as np
from rank_bm25 import BM25Okapi

from assetmatch.search.protocols import Floats

_FILE = "documents.json"


class RankBm25Index:
    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        # With epsilon at zero, a word in most documents counts for nothing, as in the default index.
        self._index = BM25Okapi([tokens or [""] for tokens in documents], epsilon=0)

    @classmethod
    def build(cls, documents: Sequence[Sequence[str]], folder: Path) -> None:
        (folder / _FILE).write_bytes(msgspec.json.encode(list(documents)))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(msgspec.json.decode((folder / _FILE).read_bytes()))

    def scores(self, tokens: Sequence[str]) -> Floats:
        return np.asarray(self._index.get_scores(list(tokens)), np.float32)
