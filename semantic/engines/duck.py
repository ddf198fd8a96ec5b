"""DuckDB, embedded."""

from pathlib import Path
from threading import Timer
from typing import Any

import duckdb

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

    def run(self, sql: str) -> tuple[list[str], list[Any]]:
        alarm = Timer(self._seconds, self._connection.interrupt)
        alarm.start()
        try:
            result = self._connection.execute(sql)
            return [column[0] for column in result.description or ()], result.fetchall()
        except duckdb.InterruptException:
            raise TimeoutError from None
        finally:
            alarm.cancel()

    def close(self) -> None:
        self._connection.close()
