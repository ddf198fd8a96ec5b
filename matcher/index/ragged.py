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
    def from_pairs(cls, rows: Array, values: Array, count: int) -> "Ragged":
        """Each row's distinct values."""
        pairs = np.unique(rows.astype(np.int64) << 32 | values)
        return cls(
            offsets_of(np.bincount(pairs >> 32, minlength=count)), (pairs & 0xFFFFFFFF).astype(np.int32)
        )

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
        return self.values[places], owners

    def inverted(self, count: int) -> "Ragged":
        return Ragged.from_pairs(self.values, np.repeat(np.arange(len(self)), self.sizes), count)


def offsets_of(sizes: Sequence[int] | Array) -> Array:
    return np.concatenate([[0], np.cumsum(sizes)]).astype(np.int64)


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
    np.maximum.at(result, owners, values.astype(np.float32))
    return result
