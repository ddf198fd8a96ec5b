"""Who last changed a node through a server, so that nobody approves their own edit."""

from collections.abc import Iterable
from pathlib import Path

from assetmatch.workspace.state import transaction

_SCHEMA = "CREATE TABLE IF NOT EXISTS node_edits (node TEXT PRIMARY KEY, principal TEXT NOT NULL)"


def record_edits(state: Path, principal: str, references: Iterable[str]) -> None:
    with transaction(state, _SCHEMA) as database:
        database.executemany(
            "REPLACE INTO node_edits VALUES (?, ?)", [(one, principal) for one in references]
        )


def edited_by(state: Path, principal: str) -> set[str]:
    with transaction(state, _SCHEMA) as database:
        return {
            row[0] for row in database.execute("SELECT node FROM node_edits WHERE principal = ?", [principal])
        }
