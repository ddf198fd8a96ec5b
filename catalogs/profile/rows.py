"""Reading a few rows of a database, in a session that cannot write and whose statements time out."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import NullPool, create_engine

from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.structure.types import read_type
from assetmatch.workspace.address import Address
from assetmatch.workspace.patience import within

KINDS = ("duckdb", "sqlite", "postgresql", "mysql")
Row = tuple[Any, ...]

LONGEST_TEXT = 100
_CONNECT_SECONDS = 10
_GRACE_SECONDS = 5


class Rows:
    """`connection` is a DB-API one."""

    def __init__(self, connection: Any, kind: str, seconds: float) -> None:
        self._connection, self._kind, self._seconds = connection, kind, seconds
        self._is_server = kind in ("postgresql", "mysql")

    def first(self, table: Table, fields: Sequence[Field], limit: int) -> list[Row]:
        return self._fetch(f"{self._select(table, fields)} LIMIT {limit}")

    def having(
        self, table: Table, fields: Sequence[Field], column: str, values: Sequence[object], limit: int
    ) -> list[Row]:
        """The rows whose `column` has one of the values."""
        marks = ", ".join(["%s" if self._is_server else "?"] * len(values))
        condition = f"{self._quoted(column)} IN ({marks})"
        return self._fetch(f"{self._select(table, fields)} WHERE {condition} LIMIT {limit}", values)

    def distinct(self, table: Table, field: Field, among: int, limit: int) -> list[Any]:
        """Of the first `among` rows."""
        rows = self._fetch(
            f"SELECT DISTINCT * FROM ({self._select(table, [field])} LIMIT {among}) s LIMIT {limit}"
        )
        return [value for (value,) in rows]

    def _select(self, table: Table, fields: Sequence[Field]) -> str:
        name = ".".join(map(self._quoted, filter(None, (table.database, table.name))))
        return f"SELECT {', '.join(map(self._value, fields))} FROM {name}"

    def _value(self, field: Field) -> str:
        declared, name = read_type(field.type), self._quoted(field.name)
        cut = f"SUBSTR({name}, 1, {LONGEST_TEXT})"
        if self._kind == "sqlite":
            # Any column may hold text, and a number must stay one.
            return f"CASE typeof({name}) WHEN 'text' THEN {cut} ELSE {name} END"
        is_text = declared.value == "text" and ("text" in declared.name or "char" in declared.name)
        return f"{cut} AS {name}" if is_text else name

    def _quoted(self, name: str) -> str:
        quote = "`" if self._kind == "mysql" else '"'
        name = name.replace("%", "%%") if self._is_server else name
        return quote + name.replace(quote, quote * 2) + quote

    def _fetch(self, sql: str, values: Sequence[object] = ()) -> list[Row]:
        if self._is_server:
            return within(self._seconds + _GRACE_SECONDS, lambda: self._on_server(sql, values))
        timer = threading.Timer(self._seconds, self._connection.interrupt)
        timer.start()
        try:
            return list(self._connection.execute(sql, values).fetchall())
        finally:
            timer.cancel()

    def _on_server(self, sql: str, values: Sequence[object]) -> list[Row]:
        try:
            with closing(self._connection.cursor()) as cursor:
                cursor.execute(sql, tuple(values))
                return list(cursor.fetchall())
        finally:
            self._connection.rollback()


@contextmanager
def connected(address: Address, seconds: float) -> Iterator[Rows]:
    with closing(_connect(address, seconds)) as connection:
        yield Rows(connection, address.kind, seconds)


def _connect(address: Address, seconds: float) -> Any:
    url, path = address.url, address.url.database or ""
    if address.kind == "duckdb":
        import duckdb

        return duckdb.connect(path, read_only=True, config={"enable_external_access": False})
    if address.kind == "sqlite":
        return sqlite3.connect(f"{Path(path).resolve().as_uri()}?mode=ro", uri=True)
    if "connect_timeout" not in url.query:
        url = url.update_query_dict({"connect_timeout": str(_CONNECT_SECONDS)})
    engine = create_engine(url, poolclass=NullPool)
    connection, milliseconds = engine.raw_connection(), max(1, round(seconds * 1000))
    if address.kind == "postgresql":
        settings = ["SET default_transaction_read_only = on", f"SET statement_timeout = {milliseconds}"]
    else:
        is_mariadb = getattr(engine.dialect, "is_mariadb", False)
        limit = (
            f"max_statement_time = {milliseconds / 1000}"
            if is_mariadb
            else f"max_execution_time = {milliseconds}"
        )
        settings = ["SET SESSION TRANSACTION READ ONLY", f"SET SESSION {limit}"]
    with closing(connection.cursor()) as cursor:
        for setting in settings:
            cursor.execute(setting)
    connection.commit()
    return connection
