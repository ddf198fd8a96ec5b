"""Lists that only grow, and the file that keeps them between builds."""

import hashlib
from array import array
from collections.abc import Iterable, Mapping
from pathlib import Path
from zipfile import BadZipFile

import msgspec
import numpy as np

from assetmatch.matcher.index.ragged import Array, Ragged
from assetmatch.workspace.files import replacing

UNREADABLE = OSError, EOFError, BadZipFile, KeyError, ValueError, NotImplementedError, RuntimeError
"""How a damaged file of arrays fails. Each array in it has a checksum."""


def fingerprint(text: str | bytes) -> int:
    """64 bits that stand for it, so that millions can be compared as arrays."""
    data = text.encode() if isinstance(text, str) else text
    return int.from_bytes(hashlib.sha256(data).digest()[:8], "little", signed=True)


class Numbering(dict[str, int]):
    """Gives each new text the next number."""

    def __missing__(self, text: str) -> int:
        self[text] = number = len(self)
        return number

    def of(self, texts: Iterable[str]) -> list[int]:
        return [self[text] for text in texts]

    def texts(self, numbers: Array) -> list[str]:
        return list(map(list(self).__getitem__, numbers.tolist()))


class Rows:
    """Rows of any number of entries, each of `width` integers."""

    def __init__(self, width: int = 1, code: str = "i") -> None:
        self.values, self.ends, self._width = array(code), array("q", [0]), width

    def __len__(self) -> int:
        return len(self.ends) - 1

    def add(self, values: Iterable[int]) -> None:
        self.values.extend(values)
        self.ends.append(len(self.values) // self._width)

    @property
    def ragged(self) -> Ragged:
        """A view: nothing can be added while it lives."""
        values = np.asarray(self.values)
        return Ragged(np.asarray(self.ends), values.reshape(-1, self._width) if self._width > 1 else values)


def as_array(value: object) -> Array:
    return np.frombuffer(msgspec.msgpack.encode(value), np.uint8)


def save_arrays(path: Path, arrays: Mapping[str, Array]) -> None:
    with replacing(path, durable=False) as aside:
        np.savez(aside, allow_pickle=False, **arrays)
