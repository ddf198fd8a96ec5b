"""The word lists of `data/structure.yaml`, and names in the form that they are matched in."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import yaml

_PIECES = re.compile(r"[\u3400-\u9fff]+|[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|%")


class Label(NamedTuple):
    """A name or a comment."""

    words: tuple[str, ...]
    """In lower case. A run of Chinese is one word."""
    terms: frozenset[str]
    """Its words, and each two or three in a row."""
    chinese: str

    @classmethod
    def of(cls, words: Iterable[str]) -> "Label":
        words = tuple(words)
        runs = ("_".join(words[at : at + size]) for size in (2, 3) for at in range(len(words) - size + 1))
        return cls(words, frozenset((*words, *runs)), " ".join(word for word in words if not word.isascii()))


class WordList:
    def __init__(self, entries: str) -> None:
        self.entries = tuple(entries.split())
        self.english = frozenset(entry for entry in self.entries if entry.isascii())
        self.chinese = tuple(entry for entry in self.entries if not entry.isascii())

    def __contains__(self, word: str) -> bool:
        return word in self.english or word in self.chinese

    def within(self, *labels: Label) -> bool:
        for label in labels:
            if not self.english.isdisjoint(label.terms):
                return True
            if label.chinese and any(map(label.chinese.__contains__, self.chinese)):
                return True
        return False

    def ends(self, *labels: Label) -> bool:
        for words, _, _ in labels:
            if words and (words[-1] in self.english or words[-1].endswith(self.chinese)):
                return True
            if "_".join(words[-2:]) in self.english:
                return True
        return False

    def begins(self, *labels: Label) -> bool:
        firsts = (label.words[0] for label in labels if label.words)
        return any(first in self.english or first.startswith(self.chinese) for first in firsts)

    def is_all_of(self, *labels: Label) -> bool:
        return any("_".join(label.words) in self for label in labels)


def pieces(text: str) -> list[str]:
    """The words of `orderID`, `order_id` or "Order id"."""
    return [piece.lower() for piece in _PIECES.findall(text)]


@cache
def listed(name: str) -> WordList:
    return WordList(_data()[name])


@cache
def units() -> dict[str, WordList]:
    return {unit: WordList(entries) for unit, entries in _data()["units"].items()}


@cache
def _data() -> dict[str, Any]:
    text = (Path(__file__).parent / "data" / "structure.yaml").read_bytes()
    return dict(yaml.load(text, yaml.CBaseLoader))
