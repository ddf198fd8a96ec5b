"""What a short text is likely to be: by its shape, its wording, its meaning, and the catalog's labels."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from assetmatch.intake.classifier import KINDS, Classifier
from assetmatch.intake.names import LONGEST_NAME, length, read_name
from assetmatch.intake.scope import find_time_range
from assetmatch.vocab.normalise import normalise

_ENCODED_A_SHEET = 400
"""Rows past these are more of the same, and their wording is enough."""
_CATALOG_ODDS = 3.0
_DATA = re.compile(
    r"[\W\d_]*|[-+¥$€£]?[\d,.x*]+ ?(?:%|[kmw万亿元个件人次天年月日]|kg|km|min|h|[ap]m)*|[a-z]|x+"
    r"|[a-z]{1,4}[-_]?\d[\d.\-]*[a-z]?"
    r"|[\d年月日:/.\-t ]{6,}|\S+@\S+|https?://\S+|[ymd/-]{6,}"
)
_ROLLING = re.compile(r"(?:近|过去|last|past) ?\d")
_DANGLING = re.compile(r"^[的内]+|(?: (?:in|over|for))?(?: the)?$")
_RUNNING_TEXT = re.compile(r"[,。?!;]|^=|\w ?[+×÷] ?\w\w")


class Kinds(NamedTuple):
    """A probability for each kind in `data/phrases.yaml`."""

    field: float = 0
    note: float = 0
    title: float = 0
    group: float = 0
    party: float = 0
    value: float = 0
    names: float = 0
    definition: float = 0
    need: float = 0
    pick: float = 0
    request: float = 0
    time: float = 0
    condition: float = 0
    excluded: float = 0
    other: float = 0

    @property
    def label(self) -> float:
        """That it is a header or a form's key."""
        return sum(self[6:])

    @property
    def likeliest(self) -> str:
        return KINDS[self.index(max(self))]


def mean_kinds(all_kinds: Iterable[Kinds]) -> Kinds:
    return Kinds(*(sum(column) / len(column) for column in zip(*all_kinds, strict=True)))


def is_data(text: str) -> bool:
    """A number, a date, a code or a placeholder."""
    return len(text) < 80 and bool(_DATA.fullmatch(text.lower()))


class Evidence:
    def __init__(self, by_words: Classifier, by_meaning: Classifier | None, labels: Collection[str]) -> None:
        self._by_words = by_words
        self._by_meaning = by_meaning or by_words
        self._labels = labels
        self._known: dict[str, Kinds] = {}
        self._budget = _ENCODED_A_SHEET

    def begin_sheet(self, texts: Iterable[str]) -> None:
        """Encodes its first texts together, which is several times faster than one by one."""
        self._budget = _ENCODED_A_SHEET
        names = (
            name for name in map(_name_in, islice(texts, 10 * _ENCODED_A_SHEET)) if isinstance(name, str)
        )
        self._learn([name for name in dict.fromkeys(names) if name not in self._known][:_ENCODED_A_SHEET])
        self._budget = _ENCODED_A_SHEET

    def __call__(self, text: str) -> Kinds:
        """Of the name at the start of `text`: its number and any definition after it do not count."""
        name = _name_in(text)
        if isinstance(name, Kinds):
            return name
        if name not in self._known:
            self._learn([name])
        return self._known[name]

    def _learn(self, names: list[str]) -> None:
        if not names:
            return
        classifier = self._by_meaning if self._budget > 0 else self._by_words
        self._budget -= len(names)
        for name, row in zip(names, classifier.classify(names), strict=True):
            if name in self._labels:
                row[0] *= _CATALOG_ODDS
            if _RUNNING_TEXT.search(name) or length(name) > LONGEST_NAME:
                row[:2] = row[0] * 0.2, row[1] + row[0] * 0.8
            self._known[name] = Kinds(*(row / row.sum()).tolist())


@lru_cache(maxsize=1 << 14)
def _name_in(text: str) -> str | Kinds:
    """Or the kinds themselves, where the shape leaves no doubt."""
    if text in ("#", "№"):
        return Kinds(other=1)
    if is_data(text) or is_data(name := normalise(read_name(text[:300]).name)):
        return Kinds(value=1)
    return Kinds(note=1) if length(name) > 2 * LONGEST_NAME else _without_its_window(name)


def _without_its_window(name: str) -> str:
    """With its window, 最近1/7/30日各城市下单数 is as long as a sentence."""
    window = find_time_range(name) if length(name) > 4 and _ROLLING.search(name) else ""
    rest = _DANGLING.sub("", name.replace(window, " ").strip()) if window else ""
    return rest if length(rest) >= 1 and (name.startswith(window) or name.endswith(window)) else name
