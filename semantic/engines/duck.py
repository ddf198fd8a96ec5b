"""DuckDB, embedded."""

from pathlib import Path
from typing import Any

import duckdb

from assetmatch.semantic.engines.deadline import deadline

_CONFIG: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}


class Session:
    def __init__(self, path: str, seconds: float) -> None:
        if not Path(path).is_file():
            raise FileNotFoundError(f"{path} is not a file")
        self._seconds = seconds
        self._connection = duckdb.connect(str(Path(path).resolve()), read_only=True, config=_CONFIG)
        self._connection.execute("SET TimeZone = 'UTC'")

    def run(self, sql: str, limit: int | None = None) -> tuple[list[str], list[Any]]:
        with deadline(self._seconds, self._connection.interrupt):
            # Not a LIMIT: with ORDER BY, that stops DuckDB narrowing a scan by a join (5x slower).
            result = self._connection.execute(sql)
            columns = [column[0] for column in result.description or ()]
            return columns, result.fetchmany(limit) if limit else result.fetchall()

    def close(self) -> None:
        self._connection.close()
