"""A table as the few names that are worth reading for one request."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assetmatch.matcher.evidence.labels import CONTAINED, FIT
from assetmatch.matcher.evidence.tables import Evidence
from assetmatch.matcher.index.labels import Role, field_names
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.index.traits import value_type
from assetmatch.vocab.segment import joined

FACTS = 8
_MOST_FIELDS = 24
_JOINS = [1, 2, 4, 5]
"""The pair signals for a declared key and an inferred one, each way."""
_PROMISE = np.array([1, 1.8, 0.1, 2, 1.3, -0.9, -1.5, 2.2], np.float32)
"""For a field: its fit, how much of it is said, its cosine with the request, how like a name and a date it
is, whether it is a foreign or a primary key, and how early it stands. A value in the request needs a name or
a date that no word matches."""


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    facts: tuple[float, ...]
    """What the text does not show, such as how well it matched and what type of value it holds."""
    position: int = -1
    """Of the field."""


@dataclass(frozen=True, slots=True)
class Passage:
    member: int
    database: str
    head: Piece
    fields: list[Piece]
    """The most promising first."""
    joins: Array
    """How surely it joins each recalled table."""


def passages(index: Index, evidence: Evidence, members: Sequence[int]) -> list[Passage]:
    labels, terms = evidence.labels.of_tables(members), evidence.request.terms
    weights = np.array([0.3 + 0.7 * term.is_plain for term in terms]) * (0.5 + evidence.grid.terms[:, 0])
    fit = ((labels.cells[..., FIT] + labels.cells[..., CONTAINED] / 4) * weights).max(axis=1)
    kinds = index.layout.label_kinds[labels.labels]
    signals = np.column_stack(
        [fit, labels.wholes[:, [0, 2]], kinds[:, 0], kinds[:, 2:4].max(axis=1), labels.slot_role == Role.KEY]
    ).astype(np.float32)

    def words(text: str) -> str:
        return joined(index.segmenter.words(text))

    found = []
    for member in members:
        table = index.table(int(evidence.rows[member]))
        # The last row is the table's own name, whose position is -1.
        best = np.zeros((len(table.fields) + 1, len(_PROMISE)), np.float32)
        own = (labels.slot_table == member) & (labels.slot_role != Role.CONTEXT)
        np.maximum.at(best[:, :6], labels.slot_field[own], signals[own])
        best[:-1, 6] = [field.primary_key for field in table.fields]
        best[:, 7] = 1 / (1 + np.arange(len(best)) / 4)
        facts, fields = best[:, [0, 1, 2, 5, 6]].tolist(), []
        for at in np.argsort(-best[:-1] @ _PROMISE, kind="stable")[:_MOST_FIELDS].tolist():
            kind, name = value_type(table.fields[at]), next(iter(field_names(table.fields[at])), "")
            fields.append(Piece(words(name), (*facts[at], kind == "number", kind == "time", 0), at))
        name = words(table.label)
        name = name if table.layer.lower() in name else f"{table.layer.lower()} {name}"
        head = Piece(name, (*facts[-1], 0, 0, math.log1p(len(table.fields)) / 3))
        joins = evidence.grid.pairs[member][:, _JOINS].max(axis=1)
        found.append(Passage(member, words(table.database), head, fields, joins))
    return found
