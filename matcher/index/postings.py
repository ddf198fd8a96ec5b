"""The catalog's labels, words and grams, numbered as they first appear, and the tables that hold each."""

from typing import Any, NamedTuple

import numpy as np

from assetmatch.matcher.index.keys import Links
from assetmatch.matcher.index.labels import Role
from assetmatch.matcher.index.ragged import Array, Ragged, distinct, first_seen, offsets_of, rarity, reduce_by
from assetmatch.matcher.index.readings import Readings
from assetmatch.search.documents import Documents

_LONGEST_ENCODED = 12


class Slots(NamedTuple):
    """Each use of a label by a table, in order of table, then role."""

    tables: int
    table: Array
    role: Array
    field: Array
    label: Array
    label_text: Array
    """For each label, the first text that was read as it."""
    encoded: Array
    """The labels that are something's main name."""

    def by_table(self, weights: Array) -> Any:
        """A sparse matrix of tables by labels, with a weight for each role."""
        chosen = weights[self.role] > 0
        offsets = offsets_of(np.bincount(self.table[chosen], minlength=self.tables))
        return Ragged(offsets, self.label[chosen]).matrix(len(self.label_text), weights[self.role[chosen]])


def find_slots(read: Readings, rows: Array, links: Links) -> Slots:
    slots, table = read.table_slots.ragged.take(rows)
    text_label, word_count = read.text_label.ragged.values.T
    worded = word_count[slots[:, 0]] > 0
    (text, role, field, main), table = np.ascontiguousarray(slots[worded].T), table[worded]
    first, label = first_seen(text_label[text])
    encoded = (np.bincount(label, main) > 0) & (word_count[text[first]] <= _LONGEST_ENCODED)

    starts = offsets_of(read.table_fields.ragged.sizes[rows])
    points = np.zeros(starts[-1] + 1, bool)
    points[(starts[links.table] + links.field)[~links.owner]] = True
    role[(role == Role.FIELD) & points[starts[table] + field]] = Role.KEY

    shape = len(rows), len(Role), field.max(initial=0) + 2, max(len(first), 1)
    ordered = distinct(np.ravel_multi_index((table, role, field + 1, label), shape))
    table, role, field, label = (column.astype(np.int32) for column in np.unravel_index(ordered, shape))
    return Slots(
        len(rows), table, role.astype(np.int8), field - 1, label, text[first], np.flatnonzero(encoded)
    )


def word_arrays(read: Readings, slots: Slots) -> dict[str, Any]:
    words, (label_words,) = _renumbered(read.text_words.ragged.rows(slots.label_text))
    grams, (label_grams, word_grams) = _renumbered(
        read.text_grams.ragged.rows(slots.label_text), read.word_grams.ragged.rows(words)
    )

    def in_roles(*roles: Role) -> Any:
        return slots.by_table(np.isin(np.arange(len(Role)), roles))

    def tables_with(labels: Any) -> Ragged:
        return Ragged.of_matrix((labels @ label_words.matrix(len(words))).T)

    def weight(holds: Any) -> Array:
        return rarity(np.bincount(holds.indices, minlength=holds.shape[1]), slots.tables)

    names, every = in_roles(Role.NAME, Role.FIELD, Role.KEY), in_roles(*Role)
    every.sum_duplicates()
    gram_weight = weight(names @ label_grams.matrix(len(grams)))
    values, owners = word_grams.take(np.arange(len(words)))
    stems, keys = read.word_terms.ragged.values[words].T
    return {
        "slot_offsets": offsets_of(np.bincount(slots.table, minlength=slots.tables)),
        "slot_label": slots.label,
        "slot_role": slots.role,
        "slot_field": slots.field,
        "label_words": label_words,
        "label_grams": label_grams,
        "label_weight": weight(every),
        "words": read.words.texts(words),
        "word_stems": read.terms.texts(stems),
        "word_keys": read.terms.texts(keys),
        "word_weight": weight(names @ label_words.matrix(len(words))),
        "word_named": tables_with(in_roles(Role.NAME)),
        "word_fields": tables_with(in_roles(Role.FIELD, Role.KEY)),
        "word_context": tables_with(in_roles(Role.CONTEXT)),
        "word_gram_weight": reduce_by(np.add, gram_weight[values], owners, len(words)),
        "grams": read.terms.texts(grams),
        "gram_weight": gram_weight,
        "gram_words": word_grams.inverted(len(grams)),
    }


def encoded_texts(read: Readings, slots: Slots) -> tuple[list[str], list[str]]:
    """The words and the main names."""
    words, _ = _renumbered(read.text_words.ragged.rows(slots.label_text))
    names = read.text_label.ragged.values[slots.label_text[slots.encoded], 0]
    return read.words.texts(words), read.labels.texts(names)


def documents(read: Readings, slots: Slots) -> Documents:
    """A table's labels, with its names twice."""
    tokens, (label_tokens,) = _renumbered(read.text_tokens.ragged.rows(slots.label_text))
    times = np.array([1 + (role == Role.NAME) for role in Role], np.float32)
    return Documents(slots.by_table(times) @ label_tokens.matrix(len(tokens)), read.terms.texts(tokens))


def _renumbered(*parts: Ragged) -> tuple[Array, list[Ragged]]:
    """The old number of each value in use, and the parts with new numbers.

    So an index is the same whatever was read before it.
    """
    values = np.concatenate([part.values for part in parts])
    first, numbers = first_seen(values)
    ends = offsets_of([len(part.values) for part in parts])
    return values[first], [Ragged(p.offsets, numbers[ends[i] : ends[i + 1]]) for i, p in enumerate(parts)]
