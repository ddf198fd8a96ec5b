"""A request and a few passages, laid out as one run of tokens for the cross-encoder."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from assetmatch.matcher.evidence.request import Request
from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.reading.passages import FACTS, Passage, Piece

MOST_TABLES = 12
REQUEST, DATABASE, TABLE, FIELD = range(4)
MARKS = 6 + FACTS + 2 * MOST_TABLES
MATCHES = slice(6, 9)
"""The marks that tell how well a name matched the request."""
_START, _END = 0, 2
"""The tokens that open a text and part its sections."""
_LONGEST_REQUEST, _LONGEST_DATABASE, _LONGEST_HEAD, _LONGEST_FIELD = 72, 4, 16, 9

Tokens = Callable[[str], Sequence[int]]


@dataclass(frozen=True, slots=True)
class Page:
    ids: Array
    pieces: Array
    """For each token, the piece that it is in. The request is piece 0."""
    marks: Array
    """For each piece: its kind, its facts, its table's place on the page, and the places that it joins."""
    places: Array
    """For each piece: its kind, its table's position among the recalled ones, and its field's position."""

    @property
    def token_marks(self) -> Array:
        """Marks part the names, in place of commas, which saves a third of the tokens."""
        marks = self.marks[self.pieces]
        marks[:, 4], marks[:, 5] = np.diff(self.pieces, prepend=-1), self.pieces % 2
        return marks


def lay_out(request: Request, passages: Sequence[Passage], length: int, tokens: Tokens) -> Page:
    """The tables take turns to show a field, until they fill `length` tokens. Every head is shown."""
    databases = list(dict.fromkeys(passage.database for passage in passages))
    passages = sorted(passages, key=lambda passage: databases.index(passage.database))
    heads = [[_END, *tokens(passage.head.text)[:_LONGEST_HEAD]] for passage in passages]
    shown: list[list[tuple[Piece, Sequence[int]]]] = [[] for _ in passages]
    room = length - sum(map(len, heads)) - 3 * len(databases)
    for turn in zip_longest(*(passage.fields for passage in passages)):
        for fields, piece in zip(shown, turn, strict=True):
            if piece and room > 0 and (ids := tokens(piece.text)[:_LONGEST_FIELD]):
                fields.append((piece, ids))
                room -= len(ids)

    asked = tokens(", ".join(filter(None, request.parts)))[:_LONGEST_REQUEST]
    blank, members = (0.0,) * FACTS, [passage.member for passage in passages]
    rows: list[tuple[Sequence[int], tuple[float, ...], int, int, int]] = [
        ([_START, *asked, _END], blank, REQUEST, -1, -1)
    ]
    for place, (passage, head, fields) in enumerate(zip(passages, heads, shown, strict=True)):
        if not place or passage.database != passages[place - 1].database:
            rows.append(([_END, *tokens(passage.database)[:_LONGEST_DATABASE]], blank, DATABASE, -1, -1))
        rows.append((head, passage.head.facts, TABLE, place, -1))
        fields.sort(key=lambda field: field[0].position)
        rows += [(ids, piece.facts, FIELD, place, piece.position) for piece, ids in fields]

    runs, facts, *numbers = zip(*rows, strict=True)
    kinds, owners, positions = map(np.array, numbers)
    # A last row of zeros serves the pieces of no table, whose owner is -1.
    of_table = np.zeros((len(members) + 1, 2 * MOST_TABLES))
    for place, passage in enumerate(passages):
        of_table[place, place] = 1
        of_table[place, MOST_TABLES : MOST_TABLES + len(members)] = passage.joins[members]
    return Page(
        ids=np.concatenate(runs).astype(np.int64),
        pieces=np.repeat(np.arange(len(runs)), [len(run) for run in runs]),
        marks=np.hstack([np.eye(6)[kinds], facts, of_table[owners]], dtype=np.float32),
        places=np.column_stack([kinds, np.array([*members, -1])[owners], positions]),
    )
