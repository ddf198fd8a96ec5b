"""Recall: quick signals for every table pick a pool, and a small fitted scorer picks the few to look at."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from assetmatch.matcher.evidence.request import Request
from assetmatch.matcher.evidence.words import Landing
from assetmatch.matcher.index.build import lexical_tokens
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.ragged import Array, largest_by
from assetmatch.matcher.scorer import score_pool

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
    own = (np.array(channels, np.float32)[:, None] * signals).sum(axis=0) * allowed
    lead = np.maximum(own / max(float(own.max()), 1e-6), 0) ** 6
    groups = index.layout.table_group
    company = [
        index.spread(lead),
        index.follow(lead, to_owners=True),
        index.follow(lead, to_owners=False),
        largest_by(lead, groups, int(groups.max()) + 1)[groups],
    ]
    rows = best_rows(own + company[0] / 2 + 2 * company[1], allowed, _POOL)
    rows = np.concatenate([rows, np.setdiff1d(np.array(also, np.int64), rows)]) if also else rows

    # What a table adds to the leaders is what brings in the second table of a join.
    matches = np.array([landing.anywhere[rows] for landing in landings]) ** 2
    named = np.array([landing.in_name[rows] for landing in landings]) ** 2
    leaders = np.argsort(-own[rows], kind="stable")[:_LEADERS]
    adds = [weights @ np.maximum(m - m[:, leaders].mean(axis=1, keepdims=True), 0) for m in (matches, named)]
    peaks = [(weights[:, None] * m).max(axis=0) for m in (matches, named)]
    style = index.layout.table_style
    alike = np.exp(-np.abs(style[rows, None] - style[rows[leaders]]).sum(axis=-1)).mean(axis=1)
    columns = [*signals[:, rows], own[rows] / 4, *(c[rows] for c in company), *adds, *peaks, alike]
    found = np.column_stack(columns)
    standing = np.log1p([index.lookups[rows], np.bincount(groups)[groups[rows]]]).T / 5
    about = [found, found - found.max(axis=0), index.layout.table_traits[rows], standing]
    return rows, np.hstack([*about, np.tile(whole, (len(rows), 1))], dtype=np.float32)


def recall(pool: Array, signals: Array, depth: int, also: Sequence[int] = ()) -> tuple[Array, Array]:
    """The best rows of the pool with those in `also`, and the signals that the table scorer is shown."""
    ranked = np.argsort(-score_pool(signals), kind="stable")
    best = ranked[(np.arange(len(pool)) < depth) | np.isin(pool[ranked], also)]
    return pool[best], signals[best, : len(Channels._fields) + 10]


def best_rows(scores: Array, allowed: Array, count: int) -> Array:
    rows = np.flatnonzero(allowed)
    if len(rows) > count:
        rows = rows[scores[rows] >= np.partition(scores[rows], -count)[-count]]
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]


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
    """A row for each of `Channels`, and a column a table."""
    signals = np.zeros((len(Channels._fields), index.size), np.float32)
    bm25 = index.lexical.scores(lexical_tokens(term.word for term in request.terms))
    signals[0] = bm25 / max(float(bm25.max()), 1e-6)
    if index.vectors:
        cosines, rows = index.vectors.tables.nearest(index.vectors.of(request.texts[:1])[0], _POOL)
        signals[1] = cosines[-1]
        signals[1, rows] = cosines
    signals[2] = past
    for weight, landing in zip(weights, landings, strict=True):
        for channel, match in enumerate(
            (landing.anywhere, landing.in_name, landing.in_group, landing.nearby)
        ):
            signals[3 + channel] += weight * match * match
    distinct = {term.word.key: landing for term, landing in zip(request.terms, landings, strict=True)}
    signals[7] = np.minimum(sum(landing.name_share for landing in distinct.values()), 1.5)
    return signals
