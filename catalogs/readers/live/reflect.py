"""Tables and views, through SQLAlchemy's inspector."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from sqlalchemy import Connection, Inspector, inspect, text
from sqlalchemy.engine.interfaces import ReflectedColumn
from sqlalchemy.engine.reflection import ObjectKind
from sqlalchemy.exc import CompileError, DBAPIError, SQLAlchemyError

from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.readers.comments import split_comment
from assetmatch.catalogs.readers.findings import table_id

Skip = Callable[[str, Exception | str], None]

_SYSTEM_SCHEMAS = ("information_schema", "mysql", "performance_schema", "sys")
_PARTITIONS = text(
    "SELECT n.nspname, c.relname FROM pg_catalog.pg_class c "
    "JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace WHERE c.relispartition"
)


def reflect(connection: Connection, schemas: Sequence[str], skip: Skip) -> Iterator[Table]:
    inspector = inspect(connection)
    dialect = connection.dialect.name
    partitions = {tuple(row) for row in connection.execute(_PARTITIONS)} if dialect == "postgresql" else set()
    for schema in _schemas(connection, inspector, schemas):
        for table in _read_schema(connection, inspector, schema, skip):
            if (schema, table.name) in partitions:
                skip(table.id, "It is a partition of another table")
            else:
                yield table


def _schemas(connection: Connection, inspector: Inspector, chosen: Sequence[str]) -> Sequence[str]:
    dialect, database = connection.dialect.name, connection.engine.url.database
    if chosen:
        return chosen
    if dialect in ("mysql", "mariadb") and database:
        return [database]
    return [name for name in inspector.get_schema_names() if name.lower() not in _SYSTEM_SCHEMAS]


def _read_schema(connection: Connection, inspector: Inspector, schema: str, skip: Skip) -> list[Table]:
    names = sorted({*inspector.get_table_names(schema), *inspector.get_view_names(schema)})
    try:
        tables = _read(inspector, schema, None)
    except SQLAlchemyError:
        tables = {}
    # One broken view fails, or drops out of, the bulk call. Whatever is missing is asked for alone.
    for name in (name for name in names if name not in tables):
        try:
            connection.rollback()
            inspector.get_columns(name, schema)
            tables |= _read(inspector, schema, [name])
        except SQLAlchemyError as error:
            if isinstance(error, DBAPIError) and error.connection_invalidated:
                raise
            skip(table_id(schema, name), error)
    return [tables[name] for name in sorted(tables)]


def _read(inspector: Inspector, schema: str, names: list[str] | None) -> dict[str, Table]:
    which: dict[str, Any] = {"schema": schema, "filter_names": names, "kind": ObjectKind.ANY}
    primary = inspector.get_multi_pk_constraint(**which)
    foreign = inspector.get_multi_foreign_keys(**which)
    comments = inspector.get_multi_table_comment(**which) if inspector.dialect.supports_comments else {}
    tables = {}
    for key, columns in inspector.get_multi_columns(**which).items():
        name = key[1]
        keys = primary[key]["constrained_columns"] if key in primary else []
        references = {
            own: f"{table_id(link['referred_schema'] or '', link['referred_table'])}.{other}"
            for link in foreign.get(key, [])
            for own, other in zip(link["constrained_columns"], link["referred_columns"], strict=False)
        }
        fields = tuple(
            Field(
                column["name"],
                *split_comment(column.get("comment") or ""),
                _type(column, inspector),
                column["name"] in keys,
                references.get(column["name"]),
                values=tuple(getattr(column["type"], "enums", ())),
            )
            for column in columns
        )
        title, description = split_comment(comments[key]["text"] or "" if key in comments else "")
        tables[name] = Table(table_id(schema, name), name, title, description, fields, schema)
    return tables


def _type(column: ReflectedColumn, inspector: Inspector) -> str:
    try:
        return column["type"].compile(inspector.dialect)
    except CompileError:
        return ""
