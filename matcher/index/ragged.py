"""Lists of lists of integers, held as two arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True)
class Ragged:
    offsets: Array
    values: Array

    @classmethod
    def of(cls, rows: Sequence[Sequence[int]]) -> "Ragged":
        return cls(offsets_of([len(row) for row in rows]), np.fromiter(chain.from_iterable(rows), np.int32))

    @classmethod
    def of_matrix(cls, matrix: Any) -> "Ragged":
        """The columns that each row of a sparse matrix has."""
        rows = matrix.tocsr()
        return cls(rows.indptr.astype(np.int64), rows.indices.astype(np.int32))

    def matrix(self, columns: int, weights: Array | None = None) -> Any:
        """As a sparse matrix of its own, with `weights` or else true at each value."""
        from scipy.sparse import csr_array

        data = np.ones(len(self.values), bool) if weights is None else weights
        offsets = self.offsets.astype(np.int32 if len(data) < 1 << 31 else np.int64)
        return csr_array((data, self.values.copy(), offsets), (len(self), columns))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> Array:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    @property
    def sizes(self) -> Array:
        return np.diff(self.offsets)

    def take(self, rows: Array) -> tuple[Array, Array]:
        """The values of `rows` end to end, and for each its row's position in `rows`."""
        places, owners = spans(self.offsets, rows)
        return self.values.take(places, axis=0), owners

    def rows(self, rows: Array) -> "Ragged":
        return Ragged(offsets_of(self.sizes[rows]), self.take(rows)[0])

    def where(self, chosen: Array) -> "Ragged":
        """With only the chosen values."""
        return Ragged(offsets_of(chosen)[self.offsets], self.values[chosen])

    def inverted(self, count: int) -> "Ragged":
        """For each of `count` values, the rows that have it. No row has one twice."""
        return Ragged.of_matrix(self.matrix(count).T)


def offsets_of(sizes: Sequence[int] | Array) -> Array:
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.int64)


def distinct(values: Array) -> Array:
    """As `np.unique`, which takes ten times as long over millions of integers."""
    ordered = np.sort(values)
    return np.concatenate([ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]])


def firsts(values: Array) -> Array:
    """Where each value first appears, in order."""
    return np.sort(np.unique(values, return_index=True)[1])


def first_seen(numbers: Array) -> tuple[Array, Array]:
    """`firsts` of small numbers, and the numbers replaced by their rank among those."""
    places = np.full(numbers.max(initial=0) + 1, len(numbers))
    np.minimum.at(places, numbers, np.arange(len(numbers)))
    first = np.sort(places[places < len(numbers)])
    ranks = np.zeros(len(places), np.int32)
    ranks[numbers[first]] = np.arange(len(first))
    return first, ranks.take(numbers)


def rarity(holders: Array, total: int) -> Array:
    """From near 0 for what every table has, to 1 for what one has. A small catalog says little either way."""
    found: Array = (np.log((total + 20) / np.maximum(holders, 1)) / np.log(total + 20)).astype(np.float32)
    return found


def spans(offsets: Array, rows: Array) -> tuple[Array, Array]:
    """Every position from `offsets[row]` to the next offset, and for each its row's position in `rows`."""
    starts, sizes = offsets[rows], offsets[rows + 1] - offsets[rows]
    owners = np.repeat(np.arange(len(rows)), sizes)
    return np.arange(len(owners)) + (starts - np.cumsum(sizes) + sizes)[owners], owners


def reduce_by(how: np.ufunc, values: Array, owners: Array, count: int) -> Array:
    """Combines the rows of `values` that have one owner.

    `owners` is sorted; an owner with none gets zeros.
    """
    result = np.zeros((count, *values.shape[1:]), np.float32)
    if len(owners):
        starts = np.flatnonzero(np.diff(owners, prepend=-1))
        result[owners[starts]] = how.reduceat(values, starts, axis=0)
    return result


def largest_by(values: Array, owners: Array, count: int) -> Array:
    """The largest of each owner's values, and at least zero. `owners` may come in any order."""
    result = np.zeros(count, np.float32)
    # Above zero, floats are in the order of their bits, and integers compare in half the time.
    np.maximum.at(result.view(np.int32), owners, values.astype(np.float32, copy=False).view(np.int32))
    return result
