"""The terms that a label and a query meet in. PostgreSQL's own parser cannot cut Chinese."""

from array import array
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import pairwise
from math import log

import numpy as np

from assetmatch.catalogs.model import Table
from assetmatch.matcher.index.labels import Role, labels_of
from assetmatch.search.protocols import Floats
from assetmatch.vocab.function_words import GRAMMAR
from assetmatch.vocab.segment import Segmenter, grams, joined

_PIECE, _SPELLING, _PAIR, _WHOLE = 0.15, 0.5, 0.5, 1.0
_LONGEST = 200
WEIGHT_OF = {Role.NAME: 1, Role.FIELD: 0.9, Role.KEY: 0.9, Role.CONTEXT: 0.4}
_POSTING = np.dtype("<u4")
"""A table's place, times the number of roles, plus the best role in which it has the term."""


def terms_of(segmenter: Segmenter, text: str) -> dict[str, float]:
    """Each with its weight in a query. The pairs and the whole put words in one label above words apart."""
    every = segmenter.words(text)
    words = [word for word in every if word.text not in GRAMMAR] or every
    keys, as_spelled = [word.key for word in words], {f"'{word.stem}": _SPELLING for word in words}
    pieces = {f"~{gram}": _PIECE for gram in grams(joined(every)) if not gram.isascii()}
    pairs = {" ".join(pair): _PAIR for pair in pairwise(keys)}
    whole = {"=" + " ".join(keys): _WHOLE} if keys else {}
    terms = pieces | as_spelled | pairs | whole | dict.fromkeys(keys, 1.0)
    return {term: weight for term, weight in terms.items() if len(term) <= _LONGEST}


class Postings:
    """For each term, the tables that have it.

    They are summed on this side: with `ts_rank`, which knows no rarity, a query took ten times as long.
    """

    def __init__(self, segmenter: Segmenter) -> None:
        self._segmenter = segmenter
        self._numbers: dict[str, int] = {}
        self._terms, self._roles, self._ends = array("i"), array("b"), [0]
        self._numbered = lru_cache(maxsize=1 << 18)(self._number)

    def add(self, table: Table) -> None:
        best_last = sorted(labels_of(table, set()), key=lambda label: -label[1])
        roles = {number: role for text, role, *_ in best_last for number in self._numbered(text)}
        self._terms.extend(roles)
        self._roles.extend(roles.values())
        self._ends.append(len(self._terms))

    def packed(self) -> Iterator[tuple[str, bytes]]:
        from scipy.sparse import csr_array

        shape = len(self._ends) - 1, len(self._numbers)
        by_term = csr_array((np.asarray(self._roles), np.asarray(self._terms), self._ends), shape).tocsc()
        postings = by_term.indices.astype(_POSTING) * len(Role) + by_term.data.astype(_POSTING)
        for term, (start, end) in zip(self._numbers, pairwise(by_term.indptr.tolist()), strict=True):
            yield term, postings[start:end].tobytes()

    def _number(self, text: str) -> list[int]:
        return [
            self._numbers.setdefault(term, len(self._numbers)) for term in terms_of(self._segmenter, text)
        ]


def weigh(asked: Mapping[str, float], postings: Mapping[str, bytes], tables: int) -> dict[str, float]:
    """Each term's share of a query: more if it is rare."""
    holders = {term: max(len(postings.get(term, b"")) // _POSTING.itemsize, 1) for term in asked}
    weights = {term: weight * log(2 + tables / holders[term]) for term, weight in asked.items()}
    total = sum(weights.values())
    return {term: weight / total for term, weight in weights.items()}


def score_tables(weights: Mapping[str, float], postings: Mapping[str, bytes], tables: int) -> Floats:
    scores, by_role = np.zeros(tables, np.float32), np.array([WEIGHT_OF[role] for role in Role], np.float32)
    for term, packed in sorted(postings.items()):
        places, roles = np.divmod(np.frombuffer(packed, _POSTING), len(Role))
        scores[places] += weights[term] * by_role[roles]
    return scores


def storable(text: str) -> str:
    """PostgreSQL takes no NUL, and no half of a surrogate pair."""
    return text.replace("\0", "\ufffd").encode(errors="replace").decode()
