"""A compound word as the pieces that it is compared by: 订单数 is 订单 and 数, `orderdate` order and date."""

from collections.abc import Container, Iterator, Mapping

from assetmatch.vocab.lexicon import translations
from assetmatch.vocab.normalise import HAN
from assetmatch.vocab.segment import Segmenter

_SUFFIXES = {suffix: suffix for suffix in "数量额率名号码日"} | {"价": "价格", "费": "费用"}
"""Characters that end a compound, each with the word that it stands for."""
_PREFIXES = "总已被"


class WordSplitter:
    """`kinds`, `means` and `documents` are the lists of those names in `binding.yaml`."""

    def __init__(
        self, segmenter: Segmenter, kinds: Container[str], means: Mapping[str, str], documents: Container[str]
    ) -> None:
        self._segmenter, self._kinds, self._means, self._documents = segmenter, kinds, means, documents

    def pieces(self, word: str) -> Iterator[str]:
        """The word's pieces in order, or the word itself if it has none."""
        if meaning := self._meaning(word):
            yield from meaning.split()
        elif self._is_whole(word):
            yield word
        elif HAN.search(word):
            yield from self._chinese_pieces(word)
        else:
            yield from self._english_halves(word)

    def _meaning(self, word: str) -> str | None:
        """What the word is listed as standing for: "revenue" is "sales amount"."""
        meaning = self._means.get(word) or self._means.get(word.removesuffix("s"))
        if meaning or word.isascii():
            return meaning
        return self._means.get(self._segmenter.key(word))

    def _is_whole(self, word: str) -> bool:
        """A known word stays whole, unless it is long and ends in a word of kind, as 支付金额 does."""
        if word in self._kinds:
            return True
        ends_in_a_kind = len(word) >= 4 and word[-2:] in self._kinds
        return self._segmenter.knows(word.replace(" ", "")) and not ends_in_a_kind

    def _chinese_pieces(self, word: str) -> tuple[str, ...]:
        """Takes off a word of kind, a suffix, a known last word or a prefix, and splits the rest again."""
        is_long = len(word) > 2
        if len(word) == 3 and word[:2] in self._documents and word[2] in _SUFFIXES:
            return word[:2], _SUFFIXES[word[2]]
        if is_long and word[-2:] in self._kinds:
            return *self.pieces(word[:-2]), word[-2:]
        if word[-1] in _SUFFIXES and (is_long or word[1:] == "数"):
            return *self.pieces(word[:-1]), _SUFFIXES[word[-1]]
        if len(word) > 3 and self._segmenter.knows(word[-2:]):
            return *self.pieces(word[:-2]), *self.pieces(word[-2:])
        if is_long and word[0] in _PREFIXES:
            return word[0], *self.pieces(word[1:])
        return (word,)

    def _english_halves(self, word: str) -> list[str]:
        """The two words or abbreviations that were run together, as in `custname`."""
        if len(word) <= 5 or translations(word):
            return [word]
        in_full = self._segmenter.vocabulary.abbreviations
        for at in range(3, len(word) - 1):
            halves = [in_full.get(half, half) for half in (word[:at], word[at:])]
            if all(map(self._is_a_word, halves)):
                return halves
        return [word]

    def _is_a_word(self, text: str) -> bool:
        if text in self._kinds or self._segmenter.knows(text):
            return True
        return len(text) > 3 and bool(translations(text))
