"""Mutable state, in one SQLite file. Each feature owns its tables, and passes their schema on opening."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from assetmatch.workspace.errors import Unavailable

STATE_FILE = "state.db"
_WAIT_SECONDS = 30


@contextmanager
def transaction(folder: Path, schema: str) -> Iterator[sqlite3.Connection]:
    """Committed if the block ends well. `schema` is `CREATE ... IF NOT EXISTS` statements.

    `folder` is a workspace's `state`. A connection lasts one block, so any thread may call this.
    """
    path = folder / STATE_FILE
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(path, timeout=_WAIT_SECONDS)) as connection:
            connection.executescript(schema)
            with connection:
                yield connection
    except (OSError, sqlite3.OperationalError) as error:
        raise Unavailable("state_failed", f"{path}: {error}. Check that it can be written.") from error
    except sqlite3.DatabaseError as error:
        if type(error) is not sqlite3.DatabaseError:  # Such as a broken constraint, which is the caller's.
            raise
        raise Unavailable("state_failed", f"{path}: {error}. Restore it, or move it away.") from error
