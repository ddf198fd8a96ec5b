"""MySQL and MariaDB, and StarRocks and Doris, which speak their protocol."""

import math
import re
from contextlib import suppress
from typing import Any

import pymysql
from sqlalchemy.dialects.mysql.pymysql import dialect

from assetmatch.semantic.engines import limited
from assetmatch.semantic.engines.deadline import SECONDS_OF_GRACE
from assetmatch.workspace.address import Address

_CONNECT_SECONDS = 10
_TIMED_OUT = (1969, 3024, 5024)  # MariaDB's code, MySQL's and StarRocks'.
_TIMED_OUT_WORDS = re.compile(r"exceeded time limit|query timeout", re.IGNORECASE)
"""Doris and older StarRocks have no code for it."""


class Session:
    def __init__(self, url: str, seconds: float, offset: str) -> None:
        _, options = dialect().create_connect_args(Address.parse(url).url)
        waits = {"connect_timeout": _CONNECT_SECONDS, "read_timeout": seconds + SECONDS_OF_GRACE}
        self._connection = pymysql.connect(
            **{**waits, **options, "charset": "utf8mb4", "local_infile": False}
        )
        if "mariadb" in self._connection.get_server_info().lower():
            limit = f"max_statement_time = {seconds:f}"
        elif self.run("SHOW VARIABLES LIKE 'query_timeout'")[1]:
            # StarRocks and Doris give a MySQL version. StarRocks accepts max_execution_time, and ignores it.
            limit = f"query_timeout = {math.ceil(seconds)}"
        else:
            limit = f"max_execution_time = {max(1, round(seconds * 1000))}"
        # The server's own mode could change how quotes and backslashes are read.
        self.run(f"SET time_zone = '{offset}', sql_mode = 'NO_UNSIGNED_SUBTRACTION', {limit}")
        self.run("SET SESSION TRANSACTION READ ONLY")

    def run(self, sql: str, limit: int | None = None) -> tuple[list[str], list[Any]]:
        try:
            with self._connection.cursor() as cursor:
                cursor.execute(limited(sql, limit))
                return [column[0] for column in cursor.description or ()], list(cursor.fetchall())
        except pymysql.Error as error:
            if error.args[0] in _TIMED_OUT or _TIMED_OUT_WORDS.search(str(error)):
                raise TimeoutError from None
            if not self._connection.open:
                raise ConnectionError(error) from None
            raise

    def close(self) -> None:
        with suppress(pymysql.Error):
            self._connection.close()
