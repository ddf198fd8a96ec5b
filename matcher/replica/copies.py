"""Copying an index's tables to the replica. A copy is made in one transaction, so it is whole or absent."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, get_args

import msgspec
import numpy as np

from assetmatch.catalogs.model import Table
from assetmatch.matcher.index.labels import names_of
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.stored import Opened
from assetmatch.matcher.replica.terms import Postings, storable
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
# The body is moved out of a long row before the vector is, so that what is scanned stays in it.
_ASIDE = """
CREATE TABLE aside (
    place INTEGER NOT NULL, listed BOOLEAN, is_copy BOOLEAN, names TEXT[], facets TEXT[],
    embedding halfvec({dimensions}), body BYTEA
);
ALTER TABLE aside ALTER embedding SET STORAGE MAIN;
CREATE TABLE aside_terms (term TEXT COLLATE "C" NOT NULL, postings BYTEA)"""
_INDEXES = """
ALTER TABLE aside ADD PRIMARY KEY (place); ALTER TABLE aside_terms ADD PRIMARY KEY (term);
CREATE INDEX ON aside USING gin (names); ANALYZE aside, aside_terms"""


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
        dimensions = _write(workspace, connection, index)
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


def _write(workspace: Workspace, connection: "Connection[Any]", index: Index) -> int:
    """Into `aside` and `aside_terms`. Gives the length of its vectors."""
    dimensions: int = index.vectors.tables.vectors(np.arange(1)).shape[1] if index.vectors else 0
    connection.execute(_ASIDE.format(dimensions=dimensions or 1).encode())
    postings = Postings(index.segmenter)
    with connection.cursor().copy("COPY aside FROM STDIN") as stream:
        for place, table, vector in _tables(workspace, index):
            postings.add(table)
            names, facets = [*map(storable, names_of(table))], [*map(storable, _facets(table))]
            stream.write_row(
                (place, table.listed, bool(table.copy_of), names, facets, vector, msgspec.json.encode(table))
            )
    with connection.cursor().copy("COPY aside_terms FROM STDIN (FORMAT BINARY)") as stream:
        stream.set_types(["text", "bytea"])
        for row in postings.packed():
            stream.write_row(row)
    connection.execute(_INDEXES)
    if dimensions and index.size > EXACT_UP_TO:
        workspace.progress("Linking the replica's vectors", 0, 0)
        connection.execute("CREATE INDEX ON aside USING hnsw (embedding halfvec_ip_ops)")
    return dimensions


def facet_values(index: Index) -> dict[str, list[str]]:
    return {facet: sorted(set(values) - {""}) for facet, values in index.layout.table_facets.items()}


def _tables(workspace: Workspace, index: Index) -> Iterator[tuple[int, Table, str | None]]:
    """Each with its vector, as pgvector writes one."""
    for start in range(0, index.size, _AT_ONCE):
        workspace.progress("Copying to the replica", start, index.size)
        places = np.arange(start, min(start + _AT_ONCE, index.size))
        vectors = index.vectors.tables.vectors(places).tolist() if index.vectors else None
        for at, place in enumerate(places.tolist()):
            yield place, index.table(place), msgspec.json.encode(vectors[at]).decode() if vectors else None


def _facets(table: Table) -> Iterator[str]:
    for facet in get_args(Facet):
        yield f"{facet}={facet_key(facet, table.id if facet == 'table' else getattr(table, facet))}"
