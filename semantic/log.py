"""The query log: every query and search, answered or not. It holds no rows."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from assetmatch.workspace.state import transaction

if TYPE_CHECKING:
    from assetmatch.workspace.folder import Workspace

SCHEMA = """
CREATE TABLE IF NOT EXISTS query_log (
    number {serial}, at TEXT NOT NULL, principal TEXT NOT NULL, call TEXT NOT NULL,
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


_COLUMNS = ", ".join(Entry.__struct_fields__)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def record(workspace: "Workspace", entry: Entry) -> None:
    values = [one[:_LONGEST_TEXT] if isinstance(one, str) else one for one in msgspec.structs.astuple(entry)]
    with transaction(workspace, SCHEMA) as database:
        database(f"INSERT INTO query_log ({_COLUMNS}) VALUES ({', '.join('?' * len(values))})", *values)


def entries(
    workspace: "Workspace", principal: str | None, limit: int, *, zero_hits: bool = False
) -> list[Entry]:
    """Newest first: one principal's, or everyone's. Zero hits are the words that the models lack."""
    missed = "AND (outcome IN ('rejected', 'unplaced_words', 'unknown_metric', 'unknown_dimension'))"
    with transaction(workspace, SCHEMA) as database:
        found = database(
            f"SELECT {_COLUMNS} FROM query_log WHERE principal = COALESCE(?, principal) {missed * zero_hits} "
            "ORDER BY number DESC LIMIT ?",
            *(principal, limit),
        )
    return [Entry(*row) for row in found]
