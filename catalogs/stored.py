"""The catalog artifact."""

from assetmatch.catalogs.model import Table
from assetmatch.workspace.store import Artifact

TABLES = "tables.jsonl"


def read_tables(catalog: Artifact) -> list[Table]:
    return catalog.read_lines(TABLES, Table)
