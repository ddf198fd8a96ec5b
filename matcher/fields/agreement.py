"""Whether two names mean the same. Every word of each must be accounted for, or they do not."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from assetmatch.matcher.fields.names import (
    COUNT,
    COUNTS,
    ID,
    NAME,
    PEOPLE,
    PIECES,
    TIMES,
    Name,
    NameReader,
    Part,
)
from assetmatch.matcher.index.loaded import Index
from assetmatch.vocab.lexicon import translations

_PERSON = re.compile(r"[员工者生师手人客]$")
_HOW_MUCH = ("数量", "量", "quantity")
_LEAST_COSINE = 0.8


@dataclass(frozen=True, slots=True)
class Setting:
    """What may go unsaid in a name, because the table or the requirement's title says it."""

    table: tuple[Part, ...]
    subjects: tuple[Part, ...]
    """What a row of the table is."""
    title: tuple[Part, ...]


class Comparer:
    def __init__(self, index: Index) -> None:
        self._index = index
        self.names = NameReader(index.segmenter)
        self._goods, self._order = index.segmenter.key("商品"), index.segmenter.key("订单")
        self._alike = lru_cache(maxsize=1 << 16)(self._are_alike)

    def same(self, one: Part, other: Part) -> bool:
        return one.key == other.key or self._alike(one, other)

    def unmatched(self, parts: Sequence[Part], among: Sequence[Part]) -> list[Part]:
        left = [part for part in parts if not any(self.same(part, other) for other in among)]
        # Chinese can be cut in two ways, and then differs in its words but not in its characters.
        text = "".join(part.text for part in left)
        cuts = [part.text for part in among]
        runs = ("".join(cuts[i:j]) for i in range(len(cuts)) for j in range(i + 1, min(i + 4, len(cuts) + 1)))
        return [] if left and text in runs else left

    def same_head(self, wanted: Name, field: Name) -> bool:
        heads = {wanted.head, field.head}
        if heads == {COUNT, PEOPLE}:
            counted = (wanted if wanted.head == COUNT else field).qualifiers
            return bool(counted and _PERSON.search(counted[-1].text))
        if heads == {COUNT, TIMES}:
            # 充电量 is how much, and 充电次数 how often. Of orders, the two are one.
            count = wanted if wanted.head == COUNT else field
            return count.parts[-1].text not in _HOW_MUCH or self._order in (
                part.key for part in count.parts[-2:]
            )
        return heads == {COUNT, PIECES} or self.same(wanted.parts[-1], field.parts[-1])

    def agreement(self, wanted: Sequence[Part], field: Sequence[Part], head: str, setting: Setting) -> float:
        """1 for the same qualifiers, less where the setting supplies some, and 0 for a near miss."""
        ours, theirs = self.unmatched(wanted, field), self.unmatched(field, wanted)
        if head == PIECES:
            ours, theirs = ([part for part in side if part.key != self._goods] for side in (ours, theirs))
        # The last qualifier of a count is what is counted: 保养门店数 is not 保养次数 in a table of stores.
        recounted = head in COUNTS and wanted and field and (wanted[-1] in ours or field[-1] in theirs)
        if (ours and theirs) or recounted:
            return 0
        if ours:
            # A bare 名称 in 门店员工表 is the employee's, not the store's.
            stolen = not field and head in (ID, NAME) and self.unmatched(ours[-1:], setting.subjects)
            return 0 if stolen or self.unmatched(ours, setting.table) else 0.9
        if theirs:
            if not self.unmatched(theirs, setting.title):
                return 0.85
            return 0 if wanted or self.unmatched(theirs, setting.table) else 0.7
        return 1

    def _are_alike(self, one: Part, other: Part) -> bool:
        segmenter, vectors = self._index.segmenter, self._index.vectors
        if "#" in (one.key[0], other.key[0]) or segmenter.contrast(one.key, other.key):
            return False
        if one.text.isascii() != other.text.isascii():
            english, chinese = sorted((one.text, other.text), key=lambda text: not text.isascii())
            return translations(english).get(chinese) == 1
        # The vocabulary keeps near misses in different groups on purpose.
        if not vectors or (segmenter.knows(one.text) and segmenter.knows(other.text)):
            return False
        meanings = [
            {word for word, weight in translations(p.text).items() if weight == 1} for p in (one, other)
        ]
        if meanings[0].isdisjoint(meanings[1]):
            return False
        first, second = vectors.of([one.text, other.text])
        return bool(first @ second >= _LEAST_COSINE)
