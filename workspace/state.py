"""Mutable state, in SQLite or PostgreSQL. Each feature owns its tables, and passes their schema on opening.

SQL is written once, in what the two share. `?` is a value, `{now}` is the database's clock in seconds, and
`{serial}` is the type of a primary key that counts up.
"""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.untracked import make_untracked

if TYPE_CHECKING:
    from psycopg import Connection

    from assetmatch.workspace.folder import Workspace

T = TypeVar("T")
STATE_FILE = "state.db"
FORMAT = 1
_FORMAT_TABLE = f"CREATE TABLE IF NOT EXISTS state_format AS SELECT {FORMAT} AS format"
_WAIT_SECONDS = 30
_SQLITE = {"{serial}": "INTEGER PRIMARY KEY", "{now}": "((julianday('now') - 2440587.5) * 86400)"}
_POSTGRES = {
    "{serial}": "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY",
    "{now}": "date_part('epoch', clock_timestamp())",
    "?": "%s",
}


@dataclass(frozen=True)
class Database:
    connection: "sqlite3.Connection | Connection[Any]"
    dialect: Mapping[str, str]

    def __call__(self, sql: str, *values: object) -> list[Any]:
        """Runs one statement, and gives its rows."""
        cursor = self.connection.execute(_spelled(sql, self.dialect), [*map(_storable, values)])
        return cursor.fetchall() if cursor.description else []


@contextmanager
def transaction(workspace: "Workspace", schema: str, *, alone: bool = False) -> Iterator[Database]:
    """Committed, and on the disk, if the block ends well. `schema` is `CREATE ... IF NOT EXISTS` statements.

    With `alone`, it waits for others that are `alone` with this schema, so what it reads still holds when it
    writes. A connection lasts one block, so any thread may call this.
    """
    begin = _in_postgres if workspace.config.scale.state_url_env else _in_sqlite
    with begin(workspace, f"{_FORMAT_TABLE};{schema}", alone) as database:
        if newer := database("SELECT format FROM state_format WHERE format > ?", FORMAT):
            message = f"The server state has format {newer[0][0]}, and this version reads up to {FORMAT}."
            raise Unavailable("newer_format", f"{message} Upgrade assetmatch.")
        yield database


def decoded(body: bytes, shape: type[T]) -> T:
    """A value that was stored as JSON."""
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, TypeError, UnicodeError) as error:
        message = f"A stored {shape.__name__.lower()} is damaged ({error}). Restore the state database."
        raise Unavailable("state_failed", message) from None


@contextmanager
def _in_sqlite(workspace: "Workspace", schema: str, alone: bool) -> Iterator[Database]:
    path = workspace.state / STATE_FILE
    try:
        make_untracked(workspace.state)
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as connection:
            # Deleting the journal is what commits. By default, a power cut could still undo that.
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.executescript(_spelled(schema, _SQLITE))
            with connection:
                if alone:
                    connection.execute("BEGIN IMMEDIATE")
                yield Database(connection, _SQLITE)
    except (OSError, sqlite3.OperationalError) as error:
        raise Unavailable("state_failed", f"{path}: {error}. Check that it can be written.") from error
    except sqlite3.DatabaseError as error:
        if type(error) is not sqlite3.DatabaseError:  # Such as a broken constraint, which is the caller's.
            raise
        raise Unavailable("state_failed", f"{path}: {error}. Restore it, or move it away.") from error


@contextmanager
def _in_postgres(workspace: "Workspace", schema: str, alone: bool) -> Iterator[Database]:
    from assetmatch.workspace.postgres import postgres_transaction, take_turns

    scale, tables = workspace.config.scale, _spelled(schema, _POSTGRES)
    with postgres_transaction(
        scale.state_url_env,
        scale.postgres_schema,
        tables,
        what="The state database",
        rule="state_failed",
        seconds=_WAIT_SECONDS,
    ) as connection:
        if alone:
            take_turns(connection, scale.postgres_schema + schema)
        yield Database(connection, _POSTGRES)


def _spelled(sql: str, dialect: Mapping[str, str]) -> str:
    for shared, own in dialect.items():
        sql = sql.replace(shared, own)
    return sql


def _storable(value: object) -> object:
    """Neither database takes half a surrogate pair, and PostgreSQL takes no NUL."""
    return (
        value.replace("\0", "\ufffd").encode(errors="replace").decode() if isinstance(value, str) else value
    )
