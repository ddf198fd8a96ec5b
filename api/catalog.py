"""Ingesting a catalog."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from assetmatch.catalogs.diff import Changes, compare
from assetmatch.catalogs.protocol import CatalogReader, Skipped
from assetmatch.catalogs.stored import read_tables, store_tables
from assetmatch.workspace.folder import CATALOG, Workspace
from assetmatch.workspace.plugins import load_plugin


@dataclass(frozen=True)
class Ingested:
    version: str
    tables: int
    fields: int
    skipped: tuple[Skipped, ...]
    warnings: tuple[str, ...]
    changes: Changes | None
    """None for a workspace's first catalog."""


def ingest(
    workspace: Workspace, sources: Sequence[str], *, add: bool = False, ordered: Path | None = None
) -> Ingested:
    shelf = workspace.shelf(CATALOG)
    reader: CatalogReader = load_plugin("catalog_reader", workspace.config.catalog.reader)(workspace)
    reading = reader.read(sources)
    since = shelf.current_id()
    before = read_tables(shelf.open(since)) if since else []
    tables = list({table.id: table for table in [*(before if add else []), *reading.tables]}.values())
    catalog = store_tables(shelf, tables)
    return Ingested(
        catalog.id,
        len(tables),
        sum(len(table.fields) for table in tables),
        tuple(reading.skipped),
        tuple(reading.warnings),
        compare(since, before, tables) if since else None,
    )
