"""The query log: every query and search, answered or not. It holds no rows."""

from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec import Struct

from assetmatch.workspace.state import transaction

_SCHEMA = """
CREATE TABLE IF NOT EXISTS query_log (
    id INTEGER PRIMARY KEY, at TEXT NOT NULL, principal TEXT NOT NULL, call TEXT NOT NULL,
    model TEXT NOT NULL, request TEXT NOT NULL, outcome TEXT NOT NULL, release TEXT NOT NULL,
    sql TEXT NOT NULL, rows INTEGER, milliseconds INTEGER NOT NULL
)"""
_LONGEST_TEXT = 100_000


class Entry(Struct):
    at: str
    principal: str
    call: str
    """`intent`, `question`, `sql` or `search`."""
    model: str
    request: str
    outcome: str = "failed"
    """`ok`, `explained`, or the rule that refused it."""
    release: str = ""
    sql: str = ""
    rows: int | None = None
    """For a search, its hits."""
    milliseconds: int = 0


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def record(state: Path, entry: Entry) -> None:
    values = [
        value[:_LONGEST_TEXT].encode(errors="replace").decode() if isinstance(value, str) else value
        for value in msgspec.structs.astuple(entry)
    ]
    with transaction(state, _SCHEMA) as database:
        database.execute(f"INSERT INTO query_log VALUES (NULL{', ?' * len(values)})", values)


def entries(state: Path, principal: str | None, limit: int, *, zero_hits: bool = False) -> list[Entry]:
    """Newest first: one principal's, or everyone's. Zero hits are the words that the models lack."""
    missed = "AND (outcome IN ('rejected', 'unplaced_words', 'unknown_metric', 'unknown_dimension'))"
    with transaction(state, _SCHEMA) as database:
        found = database.execute(
            f"SELECT * FROM query_log WHERE principal = COALESCE(?, principal) {missed * zero_hits} "
            "ORDER BY id DESC LIMIT ?",
            (principal, limit),
        )
        return [Entry(*row[1:]) for row in found]
