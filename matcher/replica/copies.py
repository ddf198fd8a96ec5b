"""Copying an index's tables to the replica. A copy is made in one transaction, so it is whole or absent."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, get_args

import msgspec
import numpy as np

from assetmatch.matcher.index.labels import Role, labels_of, names_of
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.stored import Opened
from assetmatch.matcher.replica.terms import storable, terms_of
from assetmatch.search.replica import replica
from assetmatch.vocab.facets import Facet, facet_key
from assetmatch.workspace.folder import Workspace, code_version
from assetmatch.workspace.postgres import take_turns
from assetmatch.workspace.store import digest

if TYPE_CHECKING:
    from psycopg import Connection

TABLES = """
CREATE TABLE IF NOT EXISTS catalog_copies (
    number BIGINT GENERATED ALWAYS AS IDENTITY, name TEXT PRIMARY KEY, about BYTEA NOT NULL
)"""
EXACT_UP_TO = 20_000
"""Tables. Past it, nearest vectors come from an HNSW graph."""
_KEPT = 2  # The one before may still be in use, by a search that has begun or a server not yet upgraded.
_AT_ONCE = 2_000
_WEIGHT_OF = {Role.NAME: "A", Role.FIELD: "B", Role.KEY: "B", Role.CONTEXT: "D"}


@dataclass(frozen=True)
class Copy:
    name: str
    """Of its table of tables. Its terms are in `{name}_terms`."""
    tables: int
    dimensions: int
    """0 on words alone."""
    facets: dict[str, list[str]]


def copy_name(index_inputs: Mapping[str, str]) -> str:
    return f"catalog_{digest(index_inputs, code_version('matcher/replica'))[:16]}"


def find_copy(workspace: Workspace, name: str) -> Copy | None:
    with replica(workspace.config, TABLES) as connection:
        return _found(connection, name)


def copy_catalog(workspace: Workspace, opened: Opened, *, again: bool = False) -> Copy:
    """Unless the replica has it. With `again`, even so."""
    name, index = copy_name(opened.artifact.manifest.inputs), opened.index
    with replica(workspace.config, TABLES, writing=True) as connection:
        take_turns(connection, f"{workspace.config.scale.postgres_schema} catalog")
        if not again and (found := _found(connection, name)):
            return found
        # Aside, so that a copy which is being made again can be searched until the end.
        dimensions = _write(workspace, connection, "aside", index)
        _drop(connection, name)
        rename = f"ALTER TABLE aside RENAME TO {name}; ALTER TABLE aside_terms RENAME TO {name}_terms"
        connection.execute(rename.encode())
        copy = Copy(name, index.size, dimensions, facet_values(index))
        connection.execute(
            "INSERT INTO catalog_copies (name, about) VALUES (%s, %s)", [name, msgspec.json.encode(copy)]
        )
        older = "SELECT name FROM catalog_copies ORDER BY number DESC OFFSET %s"
        for (old,) in connection.execute(older, [_KEPT]).fetchall():
            _drop(connection, old)
    return copy


def _found(connection: "Connection[Any]", name: str) -> Copy | None:
    whole = "to_regclass(name) IS NOT NULL AND to_regclass(name || '_terms') IS NOT NULL"
    row = connection.execute(
        f"SELECT about FROM catalog_copies WHERE name = %s AND {whole}", [name]
    ).fetchone()
    return msgspec.json.decode(row[0], type=Copy) if row else None


def _drop(connection: "Connection[Any]", name: str) -> None:
    from psycopg.sql import SQL, Identifier

    connection.execute(
        SQL("DROP TABLE IF EXISTS {}, {}").format(Identifier(name), Identifier(f"{name}_terms"))
    )
    connection.execute("DELETE FROM catalog_copies WHERE name = %s", [name])


def _write(workspace: Workspace, connection: "Connection[Any]", name: str, index: Index) -> int:
    """Gives the length of its vectors."""
    dimensions: int = index.vectors.tables.vectors(np.arange(1)).shape[1] if index.vectors else 0
    # A term is stored as its number, which is short and needs no quoting. The body is kept out of the row,
    # so that what is scanned stays in it.
    connection.execute(
        f"CREATE TABLE {name} (place INTEGER NOT NULL, listed BOOLEAN, is_copy BOOLEAN, names TEXT[], "
        f"facets TEXT[], terms TSVECTOR, embedding halfvec({dimensions or 1}), body BYTEA);"
        f"ALTER TABLE {name} ALTER terms SET STORAGE MAIN, ALTER embedding SET STORAGE MAIN;"
        f"CREATE TABLE {name}_terms (term TEXT NOT NULL, number INTEGER, tables INTEGER)".encode()
    )
    numbers: dict[str, int] = {}
    holders: Counter[int] = Counter()
    with connection.cursor().copy(f"COPY {name} FROM STDIN".encode()) as stream:
        for row in _rows(workspace, index, numbers, holders):
            stream.write_row(row)
    with connection.cursor().copy(f"COPY {name}_terms FROM STDIN".encode()) as stream:
        for term, number in numbers.items():
            stream.write_row((term, number, holders[number]))
    connection.execute(
        f"ALTER TABLE {name} ADD PRIMARY KEY (place); ALTER TABLE {name}_terms ADD PRIMARY KEY (term);"
        f"CREATE INDEX ON {name} USING gin (terms); CREATE INDEX ON {name} USING gin (names);"
        f"ANALYZE {name}, {name}_terms".encode()
    )
    if dimensions and index.size > EXACT_UP_TO:
        workspace.progress("Linking the replica's vectors", 0, 0)
        connection.execute(f"CREATE INDEX ON {name} USING hnsw (embedding halfvec_ip_ops)".encode())
    return dimensions


def facet_values(index: Index) -> dict[str, list[str]]:
    return {facet: sorted(set(values) - {""}) for facet, values in index.layout.table_facets.items()}


def _rows(
    workspace: Workspace, index: Index, numbers: dict[str, int], holders: Counter[int]
) -> Iterator[tuple[object, ...]]:
    @lru_cache(maxsize=1 << 18)
    def numbered(text: str) -> list[int]:
        return [numbers.setdefault(term, len(numbers)) for term in terms_of(index.segmenter, text)]

    for start in range(0, index.size, _AT_ONCE):
        workspace.progress("Copying to the replica", start, index.size)
        places = np.arange(start, min(start + _AT_ONCE, index.size))
        vectors = index.vectors.tables.vectors(places).tolist() if index.vectors else None
        for at, place in enumerate(places.tolist()):
            table = index.table(place)
            # The best role comes last, and so stays.
            labels = sorted(labels_of(table, set()), key=lambda label: -label[1])
            weights = {number: _WEIGHT_OF[role] for text, role, *_ in labels for number in numbered(text)}
            holders.update(weights.keys())
            facets = (
                f"{facet}={facet_key(facet, getattr(table, 'id' if facet == 'table' else facet))}"
                for facet in get_args(Facet)
            )
            yield (
                *(place, table.listed, bool(table.copy_of)),
                [*map(storable, names_of(table))],
                [*map(storable, facets)],
                " ".join(f"{number}:1{weight}" for number, weight in weights.items()),
                msgspec.json.encode(vectors[at]).decode() if vectors else None,
                msgspec.json.encode(table),
            )
