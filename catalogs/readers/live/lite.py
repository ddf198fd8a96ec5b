"""A SQLite file, through its pragmas. SQLAlchemy's inspector scans the whole schema for each table."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.readers.live.reflect import Skip

_TABLES = "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'"
_COLUMNS = "SELECT name, type, pk FROM pragma_table_xinfo(?) WHERE hidden != 1"
_KEYS = """SELECT lower("from"), "table" || coalesce('.' || "to", '') FROM pragma_foreign_key_list(?)"""


def read_sqlite(path: str, skip: Skip) -> Iterator[Table]:
    with closing(sqlite3.connect(f"{Path(path).resolve().as_uri()}?mode=ro", uri=True)) as connection:
        for (table,) in sorted(connection.execute(_TABLES)):
            try:
                columns = connection.execute(_COLUMNS, [table]).fetchall()
                references = dict(connection.execute(_KEYS, [table]))
            except sqlite3.OperationalError as error:
                skip(table, error)
                continue
            fields = (
                Field(name, type=type, primary_key=bool(key), references=references.get(name.lower()))
                for name, type, key in columns
            )
            yield Table(table, table, fields=tuple(fields))
