"""Where one word of a request lands in the catalog. Words repeat, so each is looked up once."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.neighbours import Neighbours
from assetmatch.matcher.index.ragged import Array, Ragged, largest_by
from assetmatch.search.protocols import Floats
from assetmatch.vocab.lexicon import translations
from assetmatch.vocab.normalise import HAN
from assetmatch.vocab.segment import grams

_NEIGHBOURS = 24
_CACHE_BYTES, _FEWEST_KEPT = 96 << 20, 256
_LEAST_LIKENESS = 0.3
_BY_CATEGORY = 0.3
SAME, SYNONYM, SPELLING, COSINE = range(4)


def closeness(channels: Array) -> Array:
    """One number from the four channels on the last axis. Only the same word reaches 1."""
    by_meaning = np.clip((channels[..., COSINE] - 0.3) / 0.7, 0, 0.8)
    by_letters = np.maximum(0.9 * channels[..., SYNONYM], 0.8 * channels[..., SPELLING])
    closest: Array = np.maximum(channels[..., SAME], np.maximum(by_letters, by_meaning))
    return closest


@dataclass(frozen=True, slots=True)
class Landing:
    words: Array
    """Catalog words like it, in order, each with a row of `channels`."""
    channels: Floats
    grams: Array
    gram_shares: Floats
    """Each gram's share of the word's weight."""
    anywhere: Floats
    """For every table, how well it matches; then the same for its name."""
    in_name: Floats
    by_group: Floats
    """The best of `anywhere` in each database, and what each key passes on of it."""
    by_key: Floats
    name_share: Array
    """How much of each table's name it says."""
    rarity: float
    best: float

    def nearby(self, among: Neighbours) -> Array:
        """How well each of these tables matches, or any table that it can be joined to."""
        found: Array = np.maximum(self.anywhere.take(among.rows), among.holders.by_table(self.by_key))
        return found


class WordFinder:
    def __init__(self, index: Index) -> None:
        self._index = index
        each = 12 * index.size + 4 * len(index.layout.key_strength) + 8192
        self.find = lru_cache(maxsize=max(_FEWEST_KEPT, _CACHE_BYTES // each))(self._find)

    @cached_property
    def chinese_share(self) -> float:
        """Of the catalog's words."""
        words = self._index.layout.words
        return sum(not word.isascii() for word in words) / max(len(words), 1)

    def _find(self, text: str, stem: str, key: str) -> Landing:
        index, layout = self._index, self._index.layout
        channels = np.zeros((len(layout.words), 4), np.float32)
        channels[index.words_by_stem.get(stem, []), SAME] = 1
        if self.chinese_share < 1 if HAN.search(text) else self.chinese_share > 0:
            for other, weight in translations(text).items():
                channels[index.words_by_stem.get(other, []), SYNONYM] = 0.9 * weight**0.5
        channels[index.words_by_key.get(key, []), SYNONYM] = 1

        own = dict.fromkeys(grams(text))
        known = np.array([index.gram_numbers[gram] for gram in own if gram in index.gram_numbers], np.int64)
        total = layout.gram_weight[known].sum() + len(own) - len(known)
        holders, which = layout.gram_words.take(known)
        shared = np.bincount(holders, layout.gram_weight[known][which], len(layout.words))
        spelling = shared / np.sqrt(np.maximum(total * layout.word_gram_weight, 1e-6))
        channels[:, SPELLING] = np.where(
            spelling > _LEAST_LIKENESS / (1 if text.isascii() else 2), spelling, 0
        )
        if index.vectors:
            cosines, nearest = index.vectors.words.nearest(index.vectors.of([text])[0], _NEIGHBOURS)
            channels[nearest, COSINE] = cosines

        words = np.flatnonzero(channels.any(axis=1))
        close = closeness(channels[words])
        strong = close > _LEAST_LIKENESS

        def in_tables(postings: Ragged, weight: Array | float = 1) -> Array:
            tables, owners = postings.take(words[strong])
            return largest_by((close[strong] * weight)[owners], tables, index.size)

        in_name = in_tables(layout.word_named)
        anywhere = np.maximum.reduce(
            [in_name, in_tables(layout.word_fields), in_tables(layout.word_context) / 2]
        )
        anywhere = np.maximum(anywhere, _BY_CATEGORY * index.in_categories_of(key))
        best = float(anywhere.max())
        holding = float(np.square(np.square(anywhere / max(best, 0.5))).sum())
        return Landing(
            words=words,
            channels=channels[words],
            grams=known,
            gram_shares=(layout.gram_weight[known] / max(total, 1e-6)).astype(np.float32),
            anywhere=anywhere,
            in_name=in_name,
            by_group=largest_by(anywhere, layout.table_group, len(index.group_sizes)),
            by_key=index.neighbours.offered(anywhere),
            name_share=in_tables(layout.word_named, layout.word_weight[words[strong]]) / index.name_weight,
            rarity=float(np.log((index.size + 20) / (holding + 1)) / np.log(index.size + 20)),
            best=best,
        )
