"""Each model's latest release, in the replica. It is read only by the checksums of releases that the caller
has opened, so it can show neither a model that they may not see, nor an old version."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import msgspec

from assetmatch.search.replica import replica
from assetmatch.semantic.release import Release
from assetmatch.semantic.search import Entry, entries_of
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.postgres import take_turns

if TYPE_CHECKING:
    from psycopg import Connection

_TABLES = """
CREATE TABLE IF NOT EXISTS release_nodes (
    model TEXT NOT NULL, place INTEGER NOT NULL, checksum TEXT NOT NULL, encoder TEXT NOT NULL,
    entry BYTEA NOT NULL, vectors vector[] NOT NULL, PRIMARY KEY (model, place)
)"""
_READ = """
SELECT entry, (SELECT COALESCE(max(-(one <#> %(query)s::vector)), 0) FROM unnest(vectors) AS one)
FROM release_nodes
WHERE model = %(model)s AND checksum = %(checksum)s AND encoder = COALESCE(%(encoder)s, encoder)
ORDER BY place"""


def scored_entries(workspace: Workspace, release: Release, text: str | None) -> list[tuple[Entry, float]]:
    """Each with the cosine of `text` to its nearest name or description. With none, no encoder is needed.

    A release that the replica lacks is copied first.
    """
    config = workspace.config
    encoder, query = (_encoder(workspace), _encoded(workspace, [text])[0]) if text else (None, None)
    asked = {"model": release.model.code, "checksum": release.checksum, "encoder": encoder, "query": query}
    with replica(config, _TABLES) as connection:
        rows = connection.execute(_READ, asked).fetchall()
    if not rows:
        written = _rows(workspace, release, encoder or "")
        with replica(config, _TABLES, writing=True) as connection:
            _replace(workspace, connection, release, written)
            rows = connection.execute(_READ, asked).fetchall()
    return [(msgspec.json.decode(entry, type=Entry), cosine) for entry, cosine in rows]


def is_copied(workspace: Workspace, release: Release) -> bool:
    query = "SELECT 1 FROM release_nodes WHERE model = %s AND checksum = %s AND encoder = %s LIMIT 1"
    with replica(workspace.config, _TABLES) as connection:
        given = release.model.code, release.checksum, _encoder(workspace)
        return bool(connection.execute(query, given).fetchall())


def copy_release(workspace: Workspace, release: Release) -> None:
    rows = _rows(workspace, release, _encoder(workspace))
    with replica(workspace.config, _TABLES, writing=True) as connection:
        _replace(workspace, connection, release, rows)


def keep_only(workspace: Workspace, codes: Sequence[str]) -> None:
    with replica(workspace.config, _TABLES, writing=True) as connection:
        connection.execute("DELETE FROM release_nodes WHERE model <> ALL(%s)", [list(codes)])


def _encoder(workspace: Workspace) -> str:
    from assetmatch.search.models import recipe

    return recipe(workspace.config, "encoder")


def _encoded(workspace: Workspace, texts: Sequence[str]) -> list[str]:
    """As pgvector writes a vector."""
    from assetmatch.search.models import load_encoder

    return [*map(str, load_encoder(workspace.config).encode(texts).tolist())]


def _rows(workspace: Workspace, release: Release, encoder: str) -> list[tuple[object, ...]]:
    entries = entries_of(release)
    texts = [text for entry in entries for text in entry.meanings]
    vectors = iter(_encoded(workspace, texts) if encoder else ())
    return [
        (
            *(release.model.code, place, release.checksum, encoder, msgspec.json.encode(entry)),
            [next(vectors) for _ in entry.meanings if encoder],
        )
        for place, entry in enumerate(entries)
    ]


def _replace(
    workspace: Workspace, connection: "Connection[Any]", release: Release, rows: list[tuple[object, ...]]
) -> None:
    take_turns(connection, f"{workspace.config.scale.postgres_schema} {release.model.code}")
    connection.execute("DELETE FROM release_nodes WHERE model = %s", [release.model.code])
    connection.cursor().executemany(
        "INSERT INTO release_nodes VALUES (%s, %s, %s, %s, %s, %s::vector[])", rows
    )
