"""DuckDB, embedded."""

from pathlib import Path
from typing import Any

import duckdb

from assetmatch.semantic.engines.deadline import deadline

_CTRL_C = "Query interrupted"
"""What DuckDB raises in place of `KeyboardInterrupt`. It must not pass for the query's own failure."""
_CONFIG: dict[str, Any] = {
    "enable_external_access": False,
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}


class Session:
    def __init__(self, path: str, seconds: float, offset: str) -> None:
        if not Path(path).is_file():
            raise FileNotFoundError(f"{path} is not a file")
        self._seconds, zone = seconds, "UTC" if offset == "+00:00" else f"GMT{offset}"
        self._is_utc = zone == "UTC"
        self._connection = duckdb.connect(str(Path(path).resolve()), read_only=True, config=_CONFIG)
        self._connection.execute(f"SET TimeZone = '{zone}'")

    def run(self, sql: str, limit: int | None = None) -> tuple[list[str], list[Any]]:
        with deadline(self._seconds, self._connection.interrupt):
            try:
                # Not a LIMIT: with ORDER BY, that stops DuckDB narrowing a scan by a join (5x slower).
                result = self._connection.execute(sql)
                columns = [column[0] for column in result.description or ()]
                zoned = [str(column[1]) == "TIMESTAMP WITH TIME ZONE" for column in result.description or ()]
                if any(zoned) and not self._is_utc:
                    result = self._connection.execute(_as_clock_times(sql, zoned))
                return columns, result.fetchmany(limit) if limit else result.fetchall()
            except RuntimeError as error:
                if str(error) == _CTRL_C:
                    raise KeyboardInterrupt from None
                raise

    def close(self) -> None:
        self._connection.close()


def _as_clock_times(sql: str, zoned: list[bool]) -> str:
    """The driver gives an instant only in a zone that Python knows by name, which an offset is not."""
    values = (f"CAST(#{at} AS TIMESTAMP)" if one else f"#{at}" for at, one in enumerate(zoned, start=1))
    return f"SELECT {', '.join(values)} FROM ({sql})"
