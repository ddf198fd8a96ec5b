"""Transactions on the PostgreSQL that holds server state or the replica. No error shows a credential."""

import os
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any, cast

from assetmatch.workspace.errors import BadInput, Unavailable
from assetmatch.workspace.patience import Silence, within

if TYPE_CHECKING:
    from psycopg import Connection
    from sqlalchemy import Engine

    from assetmatch.workspace.address import Address

_SECONDS_TO_ANSWER = 15
# libpq's own defaults wait for ever, or for hours, on a machine that has gone. A URL can set others.
_OPTIONS = {
    "application_name": "assetmatch",
    "client_encoding": "utf8",
    "connect_timeout": "5",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "20000",
}
_BEGIN = """
SELECT set_config('search_path', quote_ident(%(schema)s) || ', ' || current_setting('search_path'), true),
    set_config('statement_timeout', %(limit)s, true),
    set_config('idle_in_transaction_session_timeout', %(limit)s, true),
    (SELECT bool_or(to_regclass(quote_ident(%(schema)s) || '.' || name) IS NULL)
     FROM unnest(%(tables)s::text[]) AS name)"""


@contextmanager
def postgres_transaction(
    variable: str, schema: str, tables: str, *, what: str, rule: str, seconds: int
) -> Iterator["Connection[Any]"]:
    """Committed if the block ends well. `tables` is `CREATE TABLE IF NOT EXISTS` statements, run if needed.

    `variable` holds the URL. A failure is `Unavailable` with `rule`, and calls the database `what`.
    `seconds` limits each statement and each pause between two; 0 is no limit.
    """
    try:
        import psycopg
    except ImportError:
        raise Unavailable(rule, f"{what} needs `pip install 'assetmatch[postgres]'`.") from None
    from sqlalchemy.exc import SQLAlchemyError

    address = _address(variable, what, rule)
    names = re.findall(r"TABLE IF NOT EXISTS (\w+)", tables)
    settings = {"schema": schema, "limit": f"{seconds}s", "tables": names}
    try:
        # A frozen server keeps its connections open, and the pool's trial of one would wait for ever.
        with closing(within(_SECONDS_TO_ANSWER, _engine(address).raw_connection)) as pooled:
            connection = cast("Connection[Any]", pooled.driver_connection)
            if connection.execute(_BEGIN, settings).fetchall()[0][-1]:
                # IF NOT EXISTS does not hold between two transactions at once.
                take_turns(connection, schema)
                if not connection.execute(
                    "SELECT 1 FROM pg_namespace WHERE nspname = %s", [schema]
                ).fetchall():
                    connection.execute(f'CREATE SCHEMA "{schema}"'.encode())
                connection.execute(tables.encode())
                connection.commit()
                connection.execute(_BEGIN, settings)
            yield connection
            connection.commit()
    except Silence:
        raise Unavailable(rule, f"{what} ({variable}) is unavailable: it does not answer.") from None
    except (psycopg.Error, SQLAlchemyError) as error:
        raise Unavailable(rule, f"{what} ({variable}) is unavailable: {address.explain(error)}.") from None


def take_turns(connection: "Connection[Any]", name: str) -> None:
    """Waits for any other transaction that has called this with `name` to end."""
    connection.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [f"assetmatch {name}"])


def _address(variable: str, what: str, rule: str) -> "Address":
    from assetmatch.workspace.address import Address

    if not (url := os.environ.get(variable)):
        raise Unavailable(rule, f"{what} is unavailable: set {variable} to its URL.")
    try:
        if (address := Address.parse(url)).kind == "postgresql":
            return address
    except BadInput:
        pass
    form = "postgresql://USER:PASSWORD@HOST:PORT/DATABASE, with %40 for each @ in the password"
    raise Unavailable(rule, f"{what} is unavailable: write {variable} as {form}.")


@cache
def _engine(address: "Address") -> "Engine":
    """For its pool, which tries a connection before lending it, and so outlives a restart of the database."""
    import logging

    from sqlalchemy import create_engine

    # It would log a traceback for each dead connection that comes back, whose failure is already reported.
    logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)
    url = address.url.set(drivername="postgresql+psycopg", query={**_OPTIONS, **address.url.query})
    return create_engine(url, pool_pre_ping=True, use_native_hstore=False)
