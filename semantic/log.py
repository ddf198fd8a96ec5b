"""The query log: every query and search, answered or not. It holds no rows."""

import re
from collections import Counter
from datetime import UTC, date, datetime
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
_MOST_CHOICES = 200
_MISSED = "outcome IN ('rejected', 'unplaced_words', 'unknown_metric', 'unknown_dimension')"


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


class Selection(Struct, frozen=True, kw_only=True):
    """Which calls to read. None is any."""

    user: str | None = None
    model: str | None = None
    call: str | None = None
    outcome: str | None = None
    text: str | None = None
    """A part of the request."""
    since: date | None = None
    until: date | None = None
    """Days in UTC, both included."""
    zero_hits: bool = False
    """Only the words that the models lack."""


class Summary(Struct, frozen=True):
    total: int
    """Of the calls that the reader may see."""
    selected: int
    users: list[str]
    models: list[str]
    calls: list[str]
    outcomes: list[str]
    """These four are what can be selected, the commonest first."""


_ALL = Selection()
_COLUMNS = ", ".join(Entry.__struct_fields__)


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def record(workspace: "Workspace", entry: Entry) -> None:
    values = [one[:_LONGEST_TEXT] if isinstance(one, str) else one for one in msgspec.structs.astuple(entry)]
    with transaction(workspace, SCHEMA) as database:
        database(f"INSERT INTO query_log ({_COLUMNS}) VALUES ({', '.join('?' * len(values))})", *values)


def entries(
    workspace: "Workspace",
    principal: str | None,
    limit: int,
    *,
    zero_hits: bool = False,
    only: Selection = _ALL,
    offset: int = 0,
) -> list[Entry]:
    """Newest first: one principal's, or everyone's."""
    where, values = _where(principal, msgspec.structs.replace(only, zero_hits=zero_hits or only.zero_hits))
    query = f"SELECT {_COLUMNS} FROM query_log WHERE {where} ORDER BY number DESC LIMIT ? OFFSET ?"
    with transaction(workspace, SCHEMA) as database:
        return [Entry(*row) for row in database(query, *values, limit, offset)]


def summary(workspace: "Workspace", principal: str | None, only: Selection = _ALL) -> Summary:
    """Of one principal's calls, or of everyone's."""
    (seen, whose), (chosen, values) = _where(principal, _ALL), _where(principal, only)
    keys = "principal, model, call, outcome"
    with transaction(workspace, SCHEMA) as database:
        [(selected,)] = database(f"SELECT count(*) FROM query_log WHERE {chosen}", *values)
        groups = database(f"SELECT {keys}, count(*) FROM query_log WHERE {seen} GROUP BY {keys}", *whose)
    counts: list[Counter[str]] = [Counter() for _ in range(4)]
    for *group, size in sorted(groups):
        for counter, value in zip(counts, group, strict=True):
            counter[value] += size
    choices = ([value for value, _ in one.most_common(_MOST_CHOICES) if value] for one in counts)
    return Summary(counts[0].total(), selected, *choices)


def _where(principal: str | None, only: Selection) -> tuple[str, list[str]]:
    pattern = "%" + re.sub("([!%_])", r"!\1", only.text) + "%" if only.text else None
    conditions = [
        ("principal = ?", principal),
        ("principal = ?", only.user),
        ("model = ?", only.model),
        ("call = ?", only.call),
        ("outcome = ?", only.outcome),
        ("lower(request) LIKE lower(?) ESCAPE '!'", pattern),
        ("substr(at, 1, 10) >= ?", only.since.isoformat() if only.since else None),
        ("substr(at, 1, 10) <= ?", only.until.isoformat() if only.until else None),
    ]
    given = [(condition, value) for condition, value in conditions if value is not None]
    where = " AND ".join([_MISSED if only.zero_hits else "1 = 1", *(condition for condition, _ in given)])
    return where, [value for _, value in given]
