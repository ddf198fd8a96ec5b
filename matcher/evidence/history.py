"""What the team's past requests say about a new one."""

from dataclasses import dataclass

import numpy as np

from assetmatch.matcher.evidence.request import Request
from assetmatch.matcher.index.build import lexical_tokens
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.ragged import Array, Ragged, largest_by
from assetmatch.vocab.function_words import GRAMMAR
from assetmatch.vocab.normalise import normalise

_NEIGHBOURS = 12
TABLE_SIGNALS, CELL_SIGNALS, PAIR_SIGNALS = 8, 2, 2


@dataclass(frozen=True, slots=True)
class Precedent:
    tables: Array
    cells: Array
    pairs: Array
    likeness: float
    """Of the nearest past request."""

    @classmethod
    def none(cls, terms: int, tables: int) -> "Precedent":
        shapes = (tables, TABLE_SIGNALS), (terms, tables, CELL_SIGNALS), (tables, tables, PAIR_SIGNALS)
        return cls(np.zeros(shapes[0]), np.zeros(shapes[1]), np.zeros(shapes[2]), 0)


class History:
    """Counts are taken for each request, so that its own entry can be left out of every one of them.

    An entry is a request's own if the text is the same and, unless `strict`, the id is too.
    """

    def __init__(self, index: Index, strict: bool = False) -> None:
        past = [entry for entry in index.past if all(id in index.rows for id in entry.tables)]
        self._size, self._strict = index.size, strict
        self._ids = np.array([entry.id for entry in past])
        self._texts = np.array([hash(normalise(entry.text)) for entry in past])
        self._numbers: dict[str, int] = {}
        rows = []
        for entry in past:
            words = [word for word in index.segmenter.words(entry.text) if word.text not in GRAMMAR]
            tokens = dict.fromkeys(lexical_tokens(words))
            rows.append([self._numbers.setdefault(token, len(self._numbers)) for token in tokens])
        tokens_of = Ragged.of(rows)
        self._entries = tokens_of.inverted(len(self._numbers))
        self._tables = Ragged.of([[index.rows[id] for id in entry.tables] for entry in past])
        self.named = np.bincount(self._tables.values, minlength=index.size) > 0
        # A word seen once is mostly a company or a person, and says little of the table.
        seen = self._entries.sizes
        self._weight = np.log1p(len(past) / np.maximum(seen, 1)) * seen / (seen + 1.5)
        values, owners = tokens_of.take(np.arange(len(past)))
        self._length = np.sqrt(np.bincount(owners, self._weight[values] ** 2, len(past)) + 1e-6)

    def __len__(self) -> int:
        return len(self._ids)

    def recall(self, request: Request) -> Array:
        """For every table, the likeness of the nearest past request that used it."""
        _, holds, weight = self._holders(request)
        likeness = self._likeness(holds, weight, weight)
        nearest = np.argsort(-likeness, kind="stable")[:_NEIGHBOURS]
        tables, owners = self._tables.take(nearest)
        return largest_by(likeness[nearest][owners], tables, self._size)

    def precedent(self, request: Request, rows: Array) -> Precedent:
        tokens, holds, weight = self._holders(request)
        tables, owners = self._tables.take(np.arange(len(self)))
        column = np.full(self._size, len(rows))
        column[rows] = np.arange(len(rows))
        used = np.zeros((len(self), len(rows) + 1), np.float32)
        used[owners, column[tables]] = 1
        used = used[:, :-1] * self._others(request)[:, None]
        uses, together = used.sum(axis=0), holds @ used
        given = together / (holds.sum(axis=1, keepdims=True) + 1)
        telling = np.maximum(given - uses / len(self), 0).max(axis=1, initial=0)
        plain, likeness = (
            self._likeness(holds, weight, weight),
            self._likeness(holds, weight, weight * telling),
        )
        nearest = np.argsort(-likeness, kind="stable")[:_NEIGHBOURS]
        best = float(likeness[nearest[0]])
        votes = (likeness[nearest] / max(best, 1e-6)) ** 6
        voted = used[nearest] * (votes / max(votes.sum(), 1e-6))[:, None]
        lift = np.log((together + 0.1) / (holds.sum(axis=1, keepdims=True) * uses / len(self) + 0.1))
        by_token = np.stack([given, together / (uses + 1)], axis=-1)
        by_token = np.concatenate([by_token, np.zeros((1, *by_token.shape[1:]))])
        signals = [
            (used * plain[:, None]).max(axis=0),
            (used * likeness[:, None]).max(axis=0) / max(best, 1e-6),
            voted.sum(axis=0),
            voted[self._tables.sizes[nearest] == 1].sum(axis=0),
            np.log1p(uses) / 4,
            uses > 0,
            lift.sum(axis=0) / max(len(lift), 1),
            given.max(axis=0, initial=0),
        ]
        return Precedent(
            tables=np.stack(signals, axis=-1),
            cells=by_token[[tokens.get(term.word.key, -1) for term in request.terms]],
            pairs=np.stack([voted.T @ used[nearest], used.T @ used / (uses[:, None] + 1)], axis=-1),
            likeness=float(plain.max()),
        )

    def _others(self, request: Request) -> Array:
        own = self._texts == hash(normalise(request.requirement.text))
        others: Array = ~own if self._strict else ~(own & (self._ids == request.requirement.id))
        return others

    def _holders(self, request: Request) -> tuple[dict[str, int], Array, Array]:
        """The request's tokens that the history has, the entries that hold each, and each one's weight."""
        known = [
            t for t in dict.fromkeys(lexical_tokens(t.word for t in request.terms)) if t in self._numbers
        ]
        numbers = np.array([self._numbers[token] for token in known], np.int64)
        entries, which = self._entries.take(numbers)
        holds = np.zeros((len(known), len(self)), np.float32)
        holds[which, entries] = self._others(request)[entries]
        weight = self._weight[numbers] * holds.any(axis=1)
        return {token: row for row, token in enumerate(known)}, holds, weight

    def _likeness(self, holds: Array, weight: Array, asked: Array) -> Array:
        likeness: Array = (weight * asked) @ holds / (self._length * (np.linalg.norm(asked) + 1e-6))
        return likeness
