"""Every term of a request against every label of the recalled tables."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from assetmatch.matcher.evidence.request import Request
from assetmatch.matcher.evidence.words import COSINE, Landing, closeness
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.ragged import Array, reduce_by, spans
from assetmatch.search.half import widened
from assetmatch.vocab.segment import grams, joined

_WINDOW = 2
CLOSENESS, CONTAINED, FIT, PHRASE = 4, 5, 6, 11
"""Columns of `LabelMatches.cells`: the closest word, the term's letters in the label, the whole label
matched around the term, and the cosine with the phrase that the term is in."""


@dataclass(frozen=True, slots=True)
class LabelMatches:
    labels: Array
    cells: Array
    """By label, term and signal."""
    wholes: Array
    """By label and signal, against the whole request."""
    vectors: Array | None
    words: Array
    said: Array
    """For each of `words`, which are those of the labels, its best match in the request."""
    slot_table: Array
    """The position of the slot's table among the recalled ones."""
    slot_label: Array
    """The position of its label in `labels`."""
    slot_role: Array
    slot_field: Array

    def of_tables(self, members: Sequence[int]) -> "LabelMatches":
        """With only these tables' slots, and a label for each."""
        slots = np.flatnonzero((self.slot_table[:, None] == members).any(axis=1))
        own = self.slot_label[slots]
        return replace(
            self,
            labels=self.labels[own],
            cells=self.cells[own],
            wholes=self.wholes[own],
            vectors=None if self.vectors is None else self.vectors[own],
            slot_table=self.slot_table[slots],
            slot_label=np.arange(len(slots)),
            slot_role=self.slot_role[slots],
            slot_field=self.slot_field[slots],
        )


def match_labels(index: Index, request: Request, landings: Sequence[Landing], rows: Array) -> LabelMatches:
    layout, count = index.layout, len(request.terms)
    slots, slot_table = spans(layout.slot_offsets, rows)
    labels, slot_label = np.unique(layout.slot_label[slots], return_inverse=True)
    flat_words, owners = layout.label_words.take(labels)
    words, places = np.unique(flat_words, return_inverse=True)

    channels = np.zeros((len(words), count, 5), np.float32)
    for term, landing in enumerate(landings):
        _, here, there = np.intersect1d(words, landing.words, assume_unique=True, return_indices=True)
        channels[here, term, :4] = landing.channels[there]
    by_term, by_phrase = np.zeros((2, len(labels), count), np.float32)
    by_whole = np.zeros(len(labels), np.float32)
    vectors = None
    if index.vectors:
        asked = index.vectors.of(request.texts)
        channels[..., COSINE] = index.vectors.words.vectors(words) @ asked[1 : count + 1].T
        vectors = widened(index.vectors.labels[labels])
        cosines = vectors @ asked.T
        by_whole, by_term = cosines[:, 0], cosines[:, 1 : count + 1]
        for column, (_, first, end) in enumerate(request.phrases, start=count + 1):
            by_phrase[:, first:end] = np.maximum(by_phrase[:, first:end], cosines[:, column, None])
    close = channels[..., CLOSENESS] = closeness(channels)

    # How much of each label the request says: near each term, and anywhere.
    said = np.column_stack([_around(close, request), close.max(axis=1), np.ones(len(words))])
    said = reduce_by(np.add, (said * (layout.word_weight[words, None] + 0.1))[places], owners, len(labels))
    weight = said[:, -1:]
    near, anywhere = said[:, :count] / weight, said[:, count : count + 1] / weight
    best = reduce_by(np.maximum, channels[places], owners, len(labels))
    contained, spelled = _gram_overlap(index, request, landings, labels)
    closest = best[..., CLOSENESS]
    extras = [
        contained,
        closest * near**2,
        closest * anywhere,
        closest * np.log1p(near * weight),
        contained * spelled[:, None],
        by_term,
        by_phrase,
    ]
    return LabelMatches(
        labels=labels,
        cells=np.concatenate([best, np.stack(extras, axis=-1)], axis=-1, dtype=np.float32),
        wholes=np.column_stack([anywhere, spelled, by_whole, anywhere**3 * np.log1p(weight)]),
        vectors=vectors,
        words=words,
        said=close.max(axis=1),
        slot_table=slot_table,
        slot_label=slot_label,
        slot_role=layout.slot_role[slots],
        slot_field=layout.slot_field[slots],
    )


def _around(close: Array, request: Request) -> Array:
    """For each term, the best match among the terms near it in its own part."""
    parts = np.array([term.part for term in request.terms])
    result = close.copy()
    for shift in range(1, (3 * _WINDOW if request.listed else _WINDOW) + 1):
        together = parts[shift:] == parts[:-shift]
        np.maximum(result[:, shift:], close[:, :-shift] * together, out=result[:, shift:])
        np.maximum(result[:, :-shift], close[:, shift:] * together, out=result[:, :-shift])
    return result


def _gram_overlap(
    index: Index, request: Request, landings: Sequence[Landing], labels: Array
) -> tuple[Array, Array]:
    """The share of each term's grams in each label, and of each label's grams in the request."""
    layout = index.layout
    in_text = (index.gram_numbers.get(gram, -1) for gram in grams(joined(t.word for t in request.terms)))
    asked = np.unique(np.concatenate([[-1, *in_text], *(landing.grams for landing in landings)]))
    shares = np.zeros((len(asked), len(landings)), np.float32)
    for term, landing in enumerate(landings):
        shares[np.searchsorted(asked, landing.grams), term] = landing.gram_shares
    flat, owners = layout.label_grams.take(labels)
    column = np.zeros(len(layout.grams) + 1, np.int32)
    column[asked] = np.arange(len(asked))
    columns = column[flat]
    holds = np.zeros((len(labels), len(asked)), np.float32)
    holds[owners, columns] = 1
    weights = layout.gram_weight[flat]
    spelled = np.bincount(owners, weights * (columns > 0), len(labels))
    return holds @ shares, spelled / np.maximum(np.bincount(owners, weights, len(labels)), 1e-6)
