"""Who last changed a node through a server, so that nobody approves their own edit."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from assetmatch.workspace.state import transaction

if TYPE_CHECKING:
    from assetmatch.workspace.folder import Workspace

SCHEMA = "CREATE TABLE IF NOT EXISTS node_edits (node TEXT PRIMARY KEY, principal TEXT NOT NULL)"


def record_edits(workspace: "Workspace", principal: str, references: Iterable[str]) -> None:
    save = (
        "INSERT INTO node_edits VALUES (?, ?) ON CONFLICT (node) DO UPDATE SET principal = excluded.principal"
    )
    with transaction(workspace, SCHEMA, alone=True) as database:
        for reference in references:
            database(save, reference, principal)


def edited_by(workspace: "Workspace", principal: str) -> set[str]:
    with transaction(workspace, SCHEMA) as database:
        return {node for (node,) in database("SELECT node FROM node_edits WHERE principal = ?", principal)}
