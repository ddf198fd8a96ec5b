"""Searching a copy of the catalog: by exact name, by terms weighted for rarity, and by nearest vector."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import msgspec

from assetmatch.catalogs.model import Table
from assetmatch.intake.model import Filter
from assetmatch.matcher.evidence.recall import best_rows
from assetmatch.matcher.index.labels import labels_of, name_key
from assetmatch.matcher.lookup import Found, Matched
from assetmatch.matcher.replica.copies import TABLES
from assetmatch.matcher.replica.searcher import Searcher
from assetmatch.matcher.replica.terms import WEIGHT_OF, score_tables, storable, terms_of, weigh
from assetmatch.search.protocols import Floats
from assetmatch.search.replica import replica
from assetmatch.vocab.facets import facet_key
from assetmatch.vocab.segment import Segmenter
from assetmatch.workspace.config import Config

_DEPTH = 200
_LEAST_COSINE, _MEANING, _EXACT = 0.3, 0.5, 10
_MOST_FIELDS = 3
# Else the graph gives its nearest 40, and the filters take from those. Compiling takes longer than it saves.
_SETTINGS = f"""
SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.ef_search = {_DEPTH}; SET LOCAL jit = off"""
_NAMED = "names @> ARRAY[%(name)s]"
_DISTANCE = "embedding <#> %(vector)s::halfvec"


class _Candidate(NamedTuple):
    place: int
    is_copy: bool
    exact: bool
    cosine: float


def look_up(
    config: Config, searcher: Searcher, query: str, filters: Sequence[Filter], limit: int, delisted: bool
) -> list[Found]:
    copy, asked, vector = searcher.copy, terms_of(searcher.segmenter, query), searcher.vector(query)
    allowed, values = _allowed(filters, delisted)
    depth = max(limit, _DEPTH)
    values |= {"name": storable(name_key(query)), "vector": None if vector is None else str(vector.tolist())}
    columns = f"place, is_copy, {_NAMED}, COALESCE(-({_DISTANCE}), 0)"

    with replica(config, TABLES) as connection:

        def rows(sql: str, **more: object) -> list[Any]:
            return connection.execute(sql.encode(), values | more, prepare=False, binary=True).fetchall()

        def candidates(rest: str, **more: object) -> list[_Candidate]:
            return [
                _Candidate(*row)
                for row in rows(f"SELECT {columns} FROM {copy.name} WHERE {allowed} {rest}", **more)
            ]

        connection.execute(_SETTINGS.encode())
        postings = dict(rows(f"SELECT * FROM {copy.name}_terms WHERE term = ANY(%(terms)s)", terms=[*asked]))
        weights = weigh(asked, postings, copy.tables)
        words = score_tables(weights, postings, copy.tables)
        found: list[_Candidate] = []
        for places in _best_first(words, depth):
            if len(found := found + candidates("AND place = ANY(%(places)s)", places=places)) >= limit:
                break
        found += candidates(f"AND {_NAMED}")
        if vector is not None:
            nearest = candidates(f"ORDER BY {_DISTANCE} LIMIT {depth}")
            found += [one for one in nearest if one.cosine >= _LEAST_COSINE]
        scores = {one: _score(one, float(words[one.place])) for one in found}
        best = sorted(scores, key=lambda one: (-scores[one], one.place))[:limit]
        sql = f"SELECT place, body FROM {copy.name} WHERE place = ANY(%(places)s)"
        bodies = dict(rows(sql, places=[one.place for one in best]))
    tables = (msgspec.json.decode(bodies[one.place], type=Table) for one in best)
    return [
        _found(table, one.exact, scores[one], searcher.segmenter, weights)
        for table, one in zip(tables, best, strict=True)
    ]


def _best_first(scores: Floats, count: int) -> Iterator[list[int]]:
    """The places that have a score, in ever larger lots, for when the filters turn many away."""
    left = scores > 0
    while left.any():
        places = best_rows(scores, left, count)
        yield places.tolist()
        left[places], count = False, count * 8


def _score(found: _Candidate, words: float) -> float:
    return (words + _MEANING * max(found.cosine, 0)) / (1 + found.is_copy) + _EXACT * found.exact


def _allowed(filters: Sequence[Filter], delisted: bool) -> tuple[str, dict[str, object]]:
    """As `Index.allowed`: a table that states no value passes a guessed filter, but not the user's."""
    conditions = ["TRUE" if delisted else "listed"]
    values: dict[str, object] = {}
    for number, filter in enumerate(filters):
        keys = [facet_key(filter.facet, value) for value in filter.values]
        keys += [""] if filter.inferred and not filter.exclude else []
        values[f"filter{number}"] = [storable(f"{filter.facet}={key}") for key in keys]
        conditions.append(f"{'NOT' if filter.exclude else ''} facets && %(filter{number})s::text[]")
    return " AND ".join(conditions), values


def _found(table: Table, exact: bool, score: float, segmenter: Segmenter, weights: dict[str, float]) -> Found:
    shares: dict[int, float] = {}
    for text, role, position, _ in labels_of(table, set()):
        share = sum(weights.get(term, 0) for term in terms_of(segmenter, text)) if position >= 0 else 0
        shares[position] = max(shares.get(position, 0), share * WEIGHT_OF[role])
    least = 0.6 * max(shares.values(), default=0)
    best = sorted(
        (at for at, share in shares.items() if share and share >= least), key=lambda at: -shares[at]
    )
    fields = (table.fields[at] for at in best[:_MOST_FIELDS])
    matched = tuple(Matched(table.field_id(field), field.name, field.title) for field in fields)
    return Found(
        table.id, table.label, round(score, 3), exact, matched, table.layer, table.period, table.domain
    )
