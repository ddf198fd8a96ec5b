"""Searching a copy of the catalog: by exact name, by terms weighted for rarity, and by nearest vector."""

from collections.abc import Sequence
from math import log

import msgspec

from assetmatch.catalogs.model import Table
from assetmatch.intake.model import Filter
from assetmatch.matcher.index.labels import Role, labels_of, name_key
from assetmatch.matcher.lookup import Found, Matched
from assetmatch.matcher.replica.copies import TABLES
from assetmatch.matcher.replica.searcher import Searcher
from assetmatch.matcher.replica.terms import storable, terms_of
from assetmatch.search.replica import replica
from assetmatch.vocab.facets import facet_key
from assetmatch.vocab.segment import Segmenter
from assetmatch.workspace.config import Config

_DEPTH = 200
_ENOUGH_TABLES = 5_000
_LEAST_COSINE, _MEANING, _EXACT = 0.3, 0.5, 10
_MOST_FIELDS = 3
# What `ts_rank` gives a term that occurs once with weight 1.
_FULL_RANK = 0.6079271
_QUERY = """
WITH found AS (
    (SELECT place FROM {name} WHERE {allowed} AND names @> ARRAY[%(name)s] ORDER BY place LIMIT %(depth)s)
    UNION (SELECT place FROM {name} WHERE {allowed} AND terms @@ %(rare)s::tsquery
           ORDER BY ({words}) DESC, place LIMIT %(depth)s)
    {nearest}
), scored AS (
    SELECT place, body, is_copy, names @> ARRAY[%(name)s] AS exact, {words} AS words, {cosine} AS cosine
    FROM found JOIN {name} USING (place)
)
SELECT body, exact,
    (words + %(meaning)s * GREATEST(cosine, 0)) / (1 + is_copy::int) + %(exact)s * exact::int AS score
FROM scored WHERE exact OR words > 0 OR cosine >= %(least)s ORDER BY score DESC, place LIMIT %(limit)s"""
_NEAREST = """UNION
    (SELECT place FROM {name} WHERE {allowed} ORDER BY embedding <#> %(vector)s::halfvec LIMIT %(depth)s)"""
_TERMS = "SELECT term, number, tables FROM {name}_terms WHERE term = ANY(%s) ORDER BY tables, term"
# Else the graph gives its nearest 40, and the filters take from those. Compiling takes longer than it saves.
_SETTINGS = f"""
SET LOCAL hnsw.iterative_scan = relaxed_order; SET LOCAL hnsw.ef_search = {_DEPTH}; SET LOCAL jit = off"""


def look_up(
    config: Config,
    searcher: Searcher,
    query: str,
    filters: Sequence[Filter],
    limit: int,
    delisted: bool,
) -> list[Found]:
    copy, segmenter, vector = searcher.copy, searcher.segmenter, searcher.vector(query)
    asked = terms_of(segmenter, query)
    allowed, values = _allowed(filters, delisted)
    with replica(config, TABLES) as connection:
        known = connection.execute(_TERMS.format(name=copy.name).encode(), [[*asked]]).fetchall()
        holders = {term: tables for term, _, tables in known}
        weights = {
            term: weight * log(2 + copy.tables / holders.get(term, 1)) for term, weight in asked.items()
        }
        total = sum(weights.values())
        ranks = (
            f"{weights[term] / total / _FULL_RANK} * ts_rank('{{0.4, 0, 0.9, 1}}', terms, '{number}')"
            for term, number, _ in known
        )
        sql = _QUERY.format(
            name=copy.name,
            allowed=allowed,
            words=" + ".join(["0::float", *ranks]),
            nearest="" if vector is None else _NEAREST.format(name=copy.name, allowed=allowed),
            cosine="0" if vector is None else "-(embedding <#> %(vector)s::halfvec)",
        )
        values |= {
            "name": storable(name_key(query)),
            "rare": " | ".join(_rarest(known, every=bool(filters))) or None,
            "vector": None if vector is None else str(vector.tolist()),
            **{"depth": max(limit, _DEPTH), "limit": limit},
            **{"meaning": _MEANING, "exact": _EXACT, "least": _LEAST_COSINE},
        }
        connection.execute(_SETTINGS.encode())
        rows = connection.execute(sql.encode(), values, prepare=False).fetchall()
    return [
        _found(msgspec.json.decode(body, type=Table), exact, score, segmenter, weights)
        for body, exact, score in rows
    ]


def _rarest(known: Sequence[tuple[str, int, int]], every: bool) -> list[str]:
    """A table is ranked on all the terms, but only if it has one of these. That bounds the work."""
    numbers, reached = [], 0
    for _, number, tables in known:
        if reached >= _DEPTH and reached + tables > _ENOUGH_TABLES and not every:
            break
        numbers.append(str(number))
        reached += tables
    return numbers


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
        shares[position] = max(shares.get(position, 0), share * (0.4 if role == Role.CONTEXT else 1))
    least = 0.6 * max(shares.values(), default=0)
    best = sorted(
        (at for at, share in shares.items() if share and share >= least), key=lambda at: -shares[at]
    )
    fields = (table.fields[at] for at in best[:_MOST_FIELDS])
    matched = tuple(Matched(table.field_id(field), field.name, field.title) for field in fields)
    return Found(
        table.id, table.label, round(score, 3), exact, matched, table.layer, table.period, table.domain
    )
