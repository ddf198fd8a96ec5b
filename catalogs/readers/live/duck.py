"""A DuckDB file, through DuckDB's own catalog functions: it ships no SQLAlchemy dialect."""

import re
from collections import defaultdict
from collections.abc import Sequence

import duckdb

from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.readers.comments import split_comment
from assetmatch.catalogs.readers.findings import table_id

_OWN = "database_name = current_database()"
_TABLES = f"""
    SELECT schema_name, table_name, comment FROM duckdb_tables() WHERE {_OWN} UNION ALL
    SELECT schema_name, view_name, comment FROM duckdb_views() WHERE {_OWN} AND NOT internal ORDER BY 1, 2"""
_COLUMNS = f"""
    SELECT schema_name, table_name, column_name, data_type, comment
    FROM duckdb_columns() WHERE {_OWN} ORDER BY column_index"""
_KEYS = f"""
    SELECT schema_name, table_name, constraint_column_names, referenced_table, referenced_column_names
    FROM duckdb_constraints() WHERE {_OWN} AND constraint_type IN ('PRIMARY KEY', 'FOREIGN KEY')"""


def read_duckdb(path: str, schemas: Sequence[str]) -> list[Table]:
    with duckdb.connect(path, read_only=True, config={"enable_external_access": False}) as connection:
        tables, columns, keys = (connection.execute(sql).fetchall() for sql in (_TABLES, _COLUMNS, _KEYS))
    primary = set()
    references = {}
    for schema, table, names, target, target_names in keys:
        if target:
            for name, other in zip(names, target_names, strict=False):
                references[schema, table, name] = f"{schema}.{target}.{other}"
        else:
            primary |= {(schema, table, name) for name in names}
    fields = defaultdict(list)
    for schema, table, name, type, comment in columns:
        title, description = split_comment(comment or "")
        values = tuple(re.findall(r"'((?:[^']|'')*)'", type)) if type.startswith("ENUM(") else ()
        key = schema, table, name
        fields[schema, table].append(
            Field(name, title, description, type, key in primary, references.get(key), values=values)
        )
    return [
        Table(
            table_id(schema, name), name, *split_comment(comment or ""), tuple(fields[schema, name]), schema
        )
        for schema, name, comment in tables
        if not schemas or schema in schemas
    ]
