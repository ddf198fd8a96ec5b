"""Documents for a lexical index, held as counts, which take a tenth of the memory of lists of tokens."""

from collections.abc import Sequence
from typing import Any, overload

import numpy as np


class Documents(Sequence[list[str]]):
    """`counts` is a sparse matrix of documents by `tokens`. A document's tokens come in no special order."""

    def __init__(self, counts: Any, tokens: Sequence[str]) -> None:
        self.counts, self.tokens = counts.tocsr(), tokens

    @classmethod
    def of(cls, documents: Sequence[Sequence[str]]) -> "Documents":
        from scipy.sparse import coo_array

        if isinstance(documents, Documents):
            return documents
        numbers: dict[str, int] = {}
        columns = [numbers.setdefault(token, len(numbers)) for tokens in documents for token in tokens]
        rows = np.repeat(np.arange(len(documents)), [len(tokens) for tokens in documents])
        shape = len(documents), len(numbers)
        return cls(coo_array((np.ones(len(rows)), (rows, np.array(columns, int))), shape), list(numbers))

    def __len__(self) -> int:
        return int(self.counts.shape[0])

    @overload
    def __getitem__(self, at: int) -> list[str]: ...
    @overload
    def __getitem__(self, at: slice) -> list[list[str]]: ...
    def __getitem__(self, at: int | slice) -> list[str] | list[list[str]]:
        rows = range(len(self))[at]
        if isinstance(rows, range):
            return [self[row] for row in rows]
        span = slice(*self.counts.indptr[rows : rows + 2])
        numbers = np.repeat(self.counts.indices[span], self.counts.data[span].astype(int))
        return [self.tokens[number] for number in numbers]
