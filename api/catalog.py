"""Ingesting a catalog."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from filelock import FileLock

from assetmatch.catalogs.diff import Changes, compare
from assetmatch.catalogs.infer import infer
from assetmatch.catalogs.model import Table
from assetmatch.catalogs.ordered import read_ordered
from assetmatch.catalogs.protocol import CatalogReader, Reading, Skipped
from assetmatch.catalogs.review import review
from assetmatch.catalogs.stored import read_profile, read_tables, store_tables
from assetmatch.catalogs.structure.amendments import Amendment
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import CATALOG, Workspace
from assetmatch.workspace.plugins import load_plugin
from assetmatch.workspace.store import Shelf
from assetmatch.workspace.untracked import make_untracked


@dataclass(frozen=True)
class Ingested:
    version: str
    tables: int
    fields: int
    skipped: tuple[Skipped, ...]
    warnings: tuple[str, ...]
    changes: Changes | None
    """None for a workspace's first catalog."""
    profiled: int = 0
    """How many tables' rows have been sampled."""


def ingest(
    workspace: Workspace,
    sources: Sequence[str],
    *,
    add: bool = False,
    ordered: Path | None = None,
    profile: bool = False,
) -> Ingested:
    """Makes `sources` (files, folders, database URLs) the catalog or, with `add`, a part of it.

    `ordered` lists the assets already ordered; it may be given alone, and holds until another is given.
    With `profile`, samples of the databases' rows confirm or refute the inferred structure.
    """
    config, shelf = workspace.config, workspace.shelf(CATALOG)
    if sources:
        reader: CatalogReader = load_plugin("catalog_reader", config.catalog.reader)(workspace)
        reading = reader.read(sources)
    elif ordered:
        reading, add = Reading([]), True
        shelf.peek()
    else:
        raise BadInput(
            "no_source", "Give a catalog file, a folder or a database URL: `assetmatch ingest FILE`."
        )
    warnings = list(reading.warnings)
    make_untracked(workspace.state)
    # Two `--add`s at once must not each build on the catalog that the other replaces.
    with FileLock(workspace.state / "ingest.lock"):
        since, before, profiled = _current(shelf, needed=add)
        kept = [replace(table, ordered=False) if ordered else table for table in before] if add else []
        tables = list({table.id: table for table in (*kept, *reading.tables)}.values())
        tables = infer(tables, reading.foldable, config)
        if ordered:
            ids, problems = read_ordered(ordered, tables, config)
            warnings += problems
        elif any(table.ordered for table in reading.tables):
            ids = set()
        else:
            ids = {table.id for table in before if table.ordered}
        tables = [replace(table, ordered=True) if table.id in ids else table for table in tables]
        # What was found in a table's rows holds until the table is read again.
        unchanged = {table.id for table in kept} - {table.id for table in reading.tables}
        profiled = [amendment for amendment in profiled if amendment.table in unchanged]
        if profile:
            from assetmatch.catalogs.profile.sources import profile_databases

            found = profile_databases(workspace, reading, tables)
            profiled, warnings = [*profiled, *found.amendments], [*warnings, *found.warnings]
        catalog = store_tables(shelf, tables, reading.skipped, profiled)
    return Ingested(
        catalog.id,
        len(tables),
        sum(len(table.fields) for table in tables),
        tuple(reading.skipped),
        (*review(tables, config.ranking), *warnings),
        compare(since, before, tables) if since else None,
        len(profiled),
    )


def _current(shelf: Shelf, *, needed: bool) -> tuple[str | None, list[Table], list[Amendment]]:
    """A new ingest is the remedy for a damaged catalog, so damage stops only what builds on it."""
    try:
        since = shelf.current_id()
        catalog = shelf.open(since) if since else None
        return (since, read_tables(catalog), read_profile(catalog)) if catalog else (None, [], [])
    except BadInput:
        if needed:
            raise
        return None, [], []
