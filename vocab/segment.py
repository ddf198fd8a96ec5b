"""Text to words, with the vocabulary as the segmenter's user dictionary."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

import Stemmer

from assetmatch.vocab.normalise import HAN, normalise, plain
from assetmatch.vocab.vocabulary import Vocabulary

if TYPE_CHECKING:
    from assetmatch.vocab.chinese import ChineseWords

_PIECES = re.compile(
    r"(?P<han>[\u3400-\u9fff]+)|[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z\u00df-\u024f]+|\d+(?:\.\d+)?"
    r"|[^\W\d_A-Za-z\u3400-\u9fff]+"
)
_SPACE_IN_CHINESE = re.compile(r"(?<=[\u3400-\u9fff]) | (?=[\u3400-\u9fff])")
_IRREGULAR = {"people": "person", "children": "child", "men": "man", "women": "woman", "ids": "id"}
_LONGEST_ALIAS = 4


class Word(NamedTuple):
    text: str
    """Normalised, with an abbreviation written out."""
    stem: str
    key: str
    """What it shares with its synonyms."""
    start: int
    end: int
    """Its place in `plain(text)`."""


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    # A stemmer object must not be shared between threads, and making one is cheap.
    return str(Stemmer.Stemmer("english").stemWord(_IRREGULAR.get(word, word))) if word.isascii() else word


def joined(words: Iterable[Word]) -> str:
    """Words as one text, with no space inside Chinese."""
    return _SPACE_IN_CHINESE.sub("", " ".join(word.text for word in words))


def grams(text: str) -> list[str]:
    """Pieces that survive a different segmentation: characters and their pairs, or letter triples."""
    found: list[str] = []
    for run in re.findall(r"[\u3400-\u9fff]+|[^\W\u3400-\u9fff]+", text.replace(" ", "")):
        if HAN.match(run):
            found += [*run, *(run[i : i + 2] for i in range(len(run) - 1))]
        else:
            found += [run[i : i + 3] for i in range(max(len(run) - 2, 1))]
    return found


class Segmenter:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self._keys = _synonym_keys(vocabulary)
        self._contrasts: dict[str, set[int]] = {}
        for number, group in enumerate(vocabulary.contrasts):
            for word in group:
                spelling = _spelling(word)
                self._contrasts.setdefault(self._keys.get(spelling, spelling), set()).add(number)
        self.words = lru_cache(maxsize=1 << 16)(self._words)

    def knows(self, word: str) -> bool:
        return stem(word) in self._keys

    def key(self, word: str) -> str:
        return self._keys.get(spelling := _spelling(word), spelling)

    def contrast(self, key: str, other: str) -> bool:
        return key != other and bool(self._contrasts.get(key, set()) & self._contrasts.get(other, set()))

    @cached_property
    def categories(self) -> dict[str, set[str]]:
        """For a word's key, the business categories and subcategories that it points to."""
        found: dict[str, set[str]] = {}
        for category, subcategories in self.vocabulary.categories.items():
            for subcategory, words in subcategories.items():
                for word in words:
                    found.setdefault(self.key(word), set()).update(map(normalise, (category, subcategory)))
        return found

    def frequency(self, word: str) -> int:
        """How common a Chinese word is in general text."""
        return self._chinese.frequency(word)

    def _words(self, text: str) -> tuple[Word, ...]:
        pieces = list(self._pieces(plain(text)))
        words, at = [], 0
        while at < len(pieces):
            # An alias of several pieces, such as "zip code" or "SKU编码", is one word.
            for size in range(min(_LONGEST_ALIAS, len(pieces) - at), 0, -1):
                run = pieces[at : at + size]
                spelling = "".join(stem(piece) for piece, _, _ in run)
                if size == 1 or spelling in self._keys:
                    break
            surface = " ".join(piece for piece, _, _ in run)
            surface = surface.replace(" ", "") if HAN.search(surface) else surface
            words.append(Word(surface, spelling, self._keys.get(spelling, spelling), run[0][1], run[-1][2]))
            at += size
        return tuple(words)

    def _pieces(self, text: str) -> Iterator[tuple[str, int, int]]:
        for match in _PIECES.finditer(text):
            if match["han"]:
                end = match.start()
                for piece in self._chinese.cut(match[0]):
                    yield piece, end, (end := end + len(piece))
            else:
                piece = match[0].lower()
                for part in normalise(self.vocabulary.abbreviations.get(piece, piece)).split():
                    # A pinyin abbreviation is written out in Chinese.
                    yield from (
                        (word, *match.span())
                        for word in (self._chinese.cut(part) if HAN.match(part) else [part])
                    )

    @cached_property
    def _chinese(self) -> "ChineseWords":
        from assetmatch.vocab.chinese import ChineseWords

        words = dict.fromkeys([*map(normalise, self.vocabulary.terms), *self._keys])
        return ChineseWords([word for word in words if len(word) > 1 and all(map(HAN.match, word))])


def _spelling(phrase: str) -> str:
    return "".join(stem(match[0]) for match in _PIECES.finditer(normalise(phrase)))


def _synonym_keys(vocabulary: Vocabulary) -> dict[str, str]:
    keys: dict[str, str] = {}
    for number, group in enumerate(vocabulary.synonyms):
        spellings = [spelling for spelling in map(_spelling, group) if spelling]
        if number < vocabulary.shipped_groups:
            # Two shipped groups can meet in a stem ("state", "statement"), which must not join them.
            keys |= {spelling: spellings[0] for spelling in spellings if spelling not in keys}
        elif spellings:
            key = keys.get(spellings[0], spellings[0])
            keys |= {spelling: key for spelling, old in keys.items() if old in spellings}
            keys |= dict.fromkeys(spellings, key)
    return keys
