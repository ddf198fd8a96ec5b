"""A dictionary compiled once into SQLite in the cache folder, so that a command reads only what it needs."""

import sqlite3
import threading
from collections.abc import Callable
from contextlib import closing
from typing import Any

from assetmatch.workspace.files import replacing
from assetmatch.workspace.folder import cache_folder


class Compiled:
    def __init__(self, name: str, fill: Callable[[sqlite3.Connection], None]) -> None:
        self._name, self._fill = name, fill
        self._database: sqlite3.Connection | None = None
        self._lock = threading.Lock()

    def rows(self, query: str, *values: object) -> list[Any]:
        """A file that is missing or damaged is compiled again."""
        with self._lock:
            try:
                return self._connection().execute(query, values).fetchall()
            except sqlite3.DatabaseError:
                self._compile()
                return self._connection().execute(query, values).fetchall()

    def _connection(self) -> sqlite3.Connection:
        if not self._database:
            # It is only ever replaced whole, so no query need lock it.
            address = f"{(cache_folder() / self._name).absolute().as_uri()}?mode=ro&immutable=1"
            self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
        return self._database

    def _compile(self) -> None:
        if self._database:
            self._database.close()
            self._database = None
        with replacing(cache_folder() / self._name) as aside, closing(sqlite3.connect(aside)) as database:
            self._fill(database)
            database.commit()
