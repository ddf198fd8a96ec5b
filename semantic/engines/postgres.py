"""PostgreSQL."""

import socket
from typing import Any

import psycopg

from assetmatch.semantic.engines import limited
from assetmatch.semantic.engines.deadline import SECONDS_OF_GRACE, SILENT, deadline
from assetmatch.workspace.address import Address

_CONNECT_SECONDS = 10


class Session:
    def __init__(self, url: str, seconds: float, offset: str) -> None:
        address = Address.parse(url).url
        options: dict[str, Any] = address.translate_connect_args(username="user", database="dbname")
        self._connection = psycopg.connect(
            **{"connect_timeout": _CONNECT_SECONDS, **options, **address.query}
        )
        self._connection.read_only, self._seconds = True, seconds
        self._settings = (
            f"SET LOCAL TIME ZONE INTERVAL '{offset}' HOUR TO MINUTE; "
            "SET LOCAL standard_conforming_strings = on; "
            f"SET LOCAL statement_timeout = {max(1, round(seconds * 1000))}"
        )

    def run(self, sql: str, limit: int | None = None) -> tuple[list[str], list[Any]]:
        try:
            with (
                deadline(self._seconds + SECONDS_OF_GRACE, self._hang_up),
                self._connection.transaction(force_rollback=True),
            ):
                self._connection.execute(self._settings.encode())
                # A prepared statement is one statement, whatever the text holds.
                cursor = self._connection.execute(limited(sql, limit).encode(), prepare=True)
                return [column.name for column in cursor.description or ()], cursor.fetchall()
        except TimeoutError:
            raise ConnectionError(SILENT) from None
        except psycopg.errors.QueryCanceled:
            raise TimeoutError from None
        except psycopg.Error as error:
            if self._connection.closed:
                raise ConnectionError(error) from None
            raise

    def close(self) -> None:
        self._connection.close()

    def _hang_up(self) -> None:
        """The driver has no limit on a read, and a request to cancel would wait on the same server."""
        with socket.socket(fileno=socket.dup(self._connection.fileno())) as line:
            line.shutdown(socket.SHUT_RDWR)
