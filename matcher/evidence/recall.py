"""Recall: quick signals for every table pick a pool, and a small fitted scorer picks the few to look at."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import iadd
from typing import NamedTuple

import numpy as np

from assetmatch.matcher.evidence.request import Request
from assetmatch.matcher.evidence.words import Landing
from assetmatch.matcher.index.build import lexical_tokens
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.neighbours import Neighbours
from assetmatch.matcher.index.ragged import Array, distinct, largest_by
from assetmatch.matcher.scorer import score_pool

SHORTLIST = 5000
"""Joins are followed among this many tables, which in a larger catalog are picked by the other signals."""
_POOL = 500
_LEADERS = 3


class Channels(NamedTuple):
    """The weight of each way to find a table."""

    bm25: float = 1.0
    vector: float = 1.0
    history: float = 1.0
    words: float = 1.0
    name: float = 0.5
    group: float = 1.0
    nearby: float = 1.0
    name_share: float = 0.5


class Recalled(NamedTuple):
    rows: Array
    signals: Array
    """Those that the table scorer is shown."""
    pool: Array
    """All the rows that were looked at, best first."""


_NEARBY = Channels._fields.index("nearby")


def recall_pool(
    index: Index,
    request: Request,
    landings: Sequence[Landing],
    past: Array,
    allowed: Array,
    channels: Channels,
    whole: Sequence[float],
    also: Sequence[int],
) -> tuple[Array, Array]:
    """The pool's rows, and their signals."""
    weights = _term_weights(request, landings)
    signals = _channel_signals(index, request, landings, weights, past)
    among = index.neighbours
    if index.size > SHORTLIST:
        among = Neighbours(index.layout, _shortlist(index, signals, allowed, channels, also))
        signals, allowed = signals.take(among.rows, axis=1), allowed[among.rows]
    signals[_NEARBY] = _weighted(weights, (landing.nearby(among) for landing in landings))
    own, groups = _own(signals, channels, allowed), index.layout.table_group[among.rows]
    lead = _lead(own)
    company = [*among.each_way(lead), largest_by(lead, groups, len(index.group_sizes))[groups]]
    pool = best_rows(own + company[0] / 2 + 2 * company[1], allowed, _POOL)
    if also:
        pool = np.concatenate([pool, np.setdiff1d(np.searchsorted(among.rows, also), pool)])
    rows = among.rows[pool]

    # What a table adds to the leaders is what brings in the second table of a join.
    matches = np.array([landing.anywhere[rows] for landing in landings]) ** 2
    named = np.array([landing.in_name[rows] for landing in landings]) ** 2
    leaders = np.argsort(-own[pool], kind="stable")[:_LEADERS]
    adds = [weights @ np.maximum(m - m[:, leaders].mean(axis=1, keepdims=True), 0) for m in (matches, named)]
    peaks = [(weights[:, None] * m).max(axis=0) for m in (matches, named)]
    style = index.layout.table_style
    alike = np.exp(-np.abs(style[rows, None] - style[rows[leaders]]).sum(axis=-1)).mean(axis=1)
    columns = [*signals[:, pool], own[pool] / 4, *(c[pool] for c in company), *adds, *peaks, alike]
    found = np.column_stack(columns)
    standing = np.log1p([index.lookups[rows], index.group_sizes[groups[pool]]]).T / 5
    about = [found, found - found.max(axis=0), index.layout.table_traits[rows], standing]
    return rows, np.hstack([*about, np.tile(whole, (len(rows), 1))], dtype=np.float32)


def recall(pool: Array, signals: Array, depth: int, also: Sequence[int] = ()) -> Recalled:
    """The best rows of the pool, with those in `also`."""
    ranked = np.argsort(-score_pool(signals), kind="stable")
    best = ranked[(np.arange(len(pool)) < depth) | np.isin(pool[ranked], also)]
    return Recalled(pool[best], signals[best, : len(Channels._fields) + 10], pool[ranked])


def best_rows(scores: Array, allowed: Array, count: int) -> Array:
    rows = np.flatnonzero(allowed)
    if len(rows) > count:
        rows = rows[scores[rows] >= np.partition(scores[rows], -count)[-count]]
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]


def _own(signals: Array, channels: Channels, allowed: Array) -> Array:
    own: Array = (np.array(channels, np.float32)[:, None] * signals).sum(axis=0) * allowed
    return own


def _lead(own: Array) -> Array:
    lead: Array = np.maximum(own / max(float(own.max()), 1e-6), 0) ** 6
    return lead


def _shortlist(
    index: Index, signals: Array, allowed: Array, channels: Channels, also: Sequence[int]
) -> Array:
    """In order of row: the tables that do best by themselves, and those that the very best point to."""
    own = _own(signals, channels, allowed)
    leaders = Neighbours(index.layout, best_rows(own, allowed, _POOL))
    pointed = index.neighbours.owners.by_table(leaders.pointers.by_key(_lead(own[leaders.rows])))
    return distinct(np.append(best_rows(own + 2 * pointed, allowed, SHORTLIST), np.array(also, np.int64)))


def _weighted(weights: Array, matches: Iterable[Array]) -> Array:
    total: Array = reduce(iadd, (weight * each * each for weight, each in zip(weights, matches, strict=True)))
    return total


def _term_weights(request: Request, landings: Sequence[Landing]) -> Array:
    weights = [
        landing.rarity
        * landing.best**2
        * (1 if term.is_plain else 0.3)
        / (1 + (term.quoted or term.capitalised))
        for term, landing in zip(request.terms, landings, strict=True)
    ]
    return np.array(weights, np.float32) / max(sum(weights), 1e-6)


def _channel_signals(
    index: Index, request: Request, landings: Sequence[Landing], weights: Array, past: Array
) -> Array:
    """A row for each of `Channels`, and a column a table. Joins are not yet followed for `nearby`."""
    signals = np.zeros((len(Channels._fields), index.size), np.float32)
    bm25 = index.lexical.scores(lexical_tokens(term.word for term in request.terms))
    signals[0] = bm25 / max(float(bm25.max()), 1e-6)
    if index.vectors:
        cosines, rows = index.vectors.tables.nearest(index.vectors.of(request.texts[:1])[0], _POOL)
        signals[1] = cosines[-1]
        signals[1, rows] = cosines
    signals[2] = past
    signals[3] = signals[_NEARBY] = _weighted(weights, (landing.anywhere for landing in landings))
    signals[4] = _weighted(weights, (landing.in_name for landing in landings))
    signals[5] = _weighted(weights, (landing.by_group for landing in landings))[index.layout.table_group]
    by_key = {term.word.key: landing for term, landing in zip(request.terms, landings, strict=True)}
    signals[7] = np.minimum(sum(landing.name_share for landing in by_key.values()), 1.5)
    return signals
