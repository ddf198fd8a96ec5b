"""Searching the catalog by hand.

A name that is typed exactly comes first; any word or piece of one counts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial, reduce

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
    finder = WordFinder(index)
    weighted = [(word, 1.0) for word in words] + [(piece, _PIECE) for piece in _pieces(index, query, words)]
    scores, of_label = np.zeros(index.size), np.zeros(len(layout.label_words))
    for word, weight in weighted:
        labels, match = _label_matches(index, finder, word)
        match *= weight / len(words)
        of_label[labels] += match
        scores += _PIECE * weight * index.in_categories_of(word.key)
        scores += _by_table(index, labels, match)
    # All the words in one label beat the same words spread over several, and a short label beats a long one.
    whole = np.zeros(len(of_label))
    whole[_containing(index, joined(every))] = 1
    labels = np.flatnonzero(of_label + whole)
    whole, lengths = whole[labels], np.maximum(layout.label_words.sizes[labels], len(words))
    of_label[labels] = of_label[labels] + whole + (whole + of_label[labels] / 4) * len(words) / lengths
    scores += _by_table(index, labels, of_label[labels])
    scores *= np.where(layout.table_copy, 0.5, 1)
    exact = index.named(query)
    scores[exact] += _EXACT

    found = []
    for row in best_rows(scores, index.allowed(filters, delisted) & (scores > 0), limit).tolist():
        table, slots = index.table(row), np.arange(layout.slot_offsets[row], layout.slot_offsets[row + 1])
        slots = slots[layout.slot_field[slots] >= 0]
        of_slot = of_label[layout.slot_label[slots]] * _BY_ROLE[layout.slot_role[slots]]
        best = np.argsort(-of_slot, kind="stable")
        best = best[(of_slot[best] > 0) & (of_slot[best] >= 0.6 * of_slot.max(initial=0))]
        fields = [table.fields[at] for at in layout.slot_field[slots[best]]]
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


def _by_table(index: Index, labels: Array, matches: Array) -> Array:
    """The best match among each table's labels."""
    slots, owners = index.label_slots.take(labels)
    by_slot = matches[owners] * _BY_ROLE[index.layout.slot_role[slots]]
    return largest_by(by_slot, index.slot_table[slots], index.size)


def _containing(index: Index, text: str) -> Array:
    """The labels that have all the grams of `text`."""
    asked = [index.gram_numbers.get(gram, -1) for gram in set(grams(text))]
    if min(asked, default=-1) < 0:
        return np.zeros(0, int)
    holders = sorted((index.gram_labels[gram] for gram in asked), key=len)
    return reduce(partial(np.intersect1d, assume_unique=True), holders)


def _label_matches(index: Index, finder: WordFinder, word: Word) -> tuple[Array, Array]:
    """The labels that match it, and how well."""
    landing = finder.find(*word[:3])
    close = closeness(landing.channels).astype(float)
    near = close >= _LEAST_CLOSENESS
    by_word, owners = index.word_labels.take(landing.words[near])
    spelled = _containing(index, word.text)
    labels, places = np.unique(np.concatenate([by_word, spelled]), return_inverse=True)
    values = np.concatenate([close[near][owners] ** 2, np.full(len(spelled), 0.9)])
    return labels, largest_by(values, places, len(labels)).astype(float) * (0.5 + landing.rarity / 2)
