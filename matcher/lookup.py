"""Searching the catalog by hand.

A name that is typed exactly comes first; any word or piece of one counts.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assetmatch.intake.model import Filter
from assetmatch.matcher.evidence.recall import best_rows
from assetmatch.matcher.evidence.words import WordFinder, closeness
from assetmatch.matcher.index.labels import field_names
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.ragged import Array, largest_by
from assetmatch.vocab.function_words import GRAMMAR
from assetmatch.vocab.normalise import HAN, normalise
from assetmatch.vocab.segment import Word, grams, joined

_BY_ROLE = np.array([1, 0.9, 0.9, 0.4])
_LEAST_CLOSENESS = 0.4
_PIECE = 0.15
_EXACT = 10
_MOST_FIELDS = 3


@dataclass(frozen=True, slots=True)
class Matched:
    field: str
    name: str
    title: str


@dataclass(frozen=True, slots=True)
class Found:
    table: str
    title: str
    score: float
    exact: bool
    fields: tuple[Matched, ...]
    """Those that matched, best first; none if only the table's own name or description did."""
    layer: str
    period: str
    domain: str


def look_up(index: Index, query: str, filters: Sequence[Filter], limit: int, delisted: bool) -> list[Found]:
    layout = index.layout
    every = index.segmenter.words(query)
    words = [word for word in every if word.text not in GRAMMAR] or list(every)
    finder, slot_table = WordFinder(index), np.repeat(np.arange(index.size), np.diff(layout.slot_offsets))
    weighted = [(word, 1.0) for word in words] + [(piece, _PIECE) for piece in _pieces(index, query, words)]
    scores, of_label = np.zeros(index.size), np.zeros(len(layout.label_words))
    for word, weight in weighted:
        match = _label_matches(index, finder, word) * weight / len(words)
        of_label += match
        scores += _PIECE * weight * index.in_categories_of(word.key)
        scores += largest_by(match[layout.slot_label] * _BY_ROLE[layout.slot_role], slot_table, index.size)
    # All the words in one label beat the same words spread over several, and a short label beats a long one.
    whole = _containing(index, joined(every))
    of_label = (
        of_label
        + whole
        + (whole + of_label / 4) * len(words) / np.maximum(layout.label_words.sizes, len(words))
    )
    of_slot = of_label[layout.slot_label] * _BY_ROLE[layout.slot_role]
    scores += largest_by(of_slot, slot_table, index.size)
    scores *= np.where(layout.table_copy, 0.5, 1)
    exact = index.named(query)
    scores[exact] += _EXACT

    found = []
    for row in best_rows(scores, index.allowed(filters, delisted) & (scores > 0), limit).tolist():
        table, slots = index.table(row), np.arange(layout.slot_offsets[row], layout.slot_offsets[row + 1])
        slots = slots[(layout.slot_field[slots] >= 0) & (of_slot[slots] > 0)]
        slots = slots[np.argsort(-of_slot[slots], kind="stable")]
        fields = [
            table.fields[at]
            for at in layout.slot_field[slots[of_slot[slots] >= 0.6 * of_slot[slots[:1]].sum()]]
        ]
        fields.sort(key=lambda field: normalise(query) not in map(normalise, field_names(field)))
        matched = tuple(Matched(table.field_id(f), f.name, f.title) for f in dict.fromkeys(fields))[
            :_MOST_FIELDS
        ]
        about = table.layer, table.period, table.domain
        found.append(
            Found(table.id, table.label, round(float(scores[row]), 3), row in exact, matched, *about)
        )
    return found


def _pieces(index: Index, query: str, words: Sequence[Word]) -> list[Word]:
    """Every short stretch of its Chinese, so that a longer phrase finds all that a part of it finds."""
    text, segmenter = normalise(query)[:24], index.segmenter
    stretches = {text[at : at + size] for size in (1, 2, 3, 4) for at in range(len(text))}
    texts = sorted(s for s in stretches - {word.text for word in words} if all(map(HAN.match, s)))
    return [Word(s, s, segmenter.key(s), 0, 0) for s in texts if len(s) < 3 or segmenter.frequency(s)]


def _containing(index: Index, text: str) -> Array:
    """1 for each label that has all the grams of `text`."""
    labels, asked = index.layout.label_grams, set(grams(text))
    held = np.isin(labels.values, [index.gram_numbers.get(gram, -1) for gram in asked])
    counts = np.diff(np.concatenate([[0], np.cumsum(held)])[labels.offsets])
    contains: Array = (counts == max(len(asked), 1)).astype(float)
    return contains


def _label_matches(index: Index, finder: WordFinder, word: Word) -> Array:
    labels, landing = index.layout.label_words, finder.find(*word[:3])
    by_word = np.zeros(len(index.layout.words))
    by_word[landing.words] = closeness(landing.channels)
    by_word[by_word < _LEAST_CLOSENESS] = 0
    closest = largest_by(
        by_word[labels.values] ** 2, np.repeat(np.arange(len(labels)), labels.sizes), len(labels)
    )
    match: Array = np.maximum(closest, 0.9 * _containing(index, word.text)) * (0.5 + landing.rarity / 2)
    return match
