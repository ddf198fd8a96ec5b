"""The catalog artifact."""

from collections.abc import Sequence

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.protocol import Skipped
from assetmatch.workspace.store import Artifact, Shelf, digest, write_lines

TABLES = "tables.jsonl"


def read_tables(catalog: Artifact) -> list[Table]:
    return catalog.read_lines(TABLES, Table)


def store_tables(shelf: Shelf, tables: Sequence[Table], skipped: Sequence[Skipped] = ()) -> Artifact:
    """A catalog is known by its content alone, so a moved or re-saved source costs no new index."""
    inputs = {"content": digest(tables, skipped)}
    summary = {
        "tables": len(tables),
        "fields": sum(len(table.fields) for table in tables),
        "skipped": [{"where": item.where, "why": item.why} for item in skipped],
    }
    return shelf.reuse(inputs) or shelf.add(
        lambda folder: write_lines(folder / TABLES, tables), inputs, summary=summary
    )
