"""Who changed what through a server, so that a reviewer is told, and nobody approves their own edit."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec

from assetmatch.semantic.log import now
from assetmatch.semantic.ontology.nodes import Named
from assetmatch.semantic.ontology.parts import compare, node_of, parts_of
from assetmatch.workspace.state import decoded, transaction

if TYPE_CHECKING:
    from assetmatch.workspace.folder import Workspace

# Version 0.1.0 kept only each node's last editor, in node_edits. That is read, and no longer written.
SCHEMA = """
CREATE TABLE IF NOT EXISTS node_edits (node TEXT PRIMARY KEY, principal TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS node_changes (number {serial}, body BYTEA NOT NULL)"""


@dataclass(frozen=True)
class Edit:
    part: str
    by: str
    at: str
    before: dict[str, Any]
    after: dict[str, Any]


def record_edits(workspace: "Workspace", by: str, before: Iterable[Named], after: Iterable[Named]) -> None:
    was, is_now = parts_of(before), parts_of(after)
    with transaction(workspace, SCHEMA, alone=True) as database:
        for part in (change.node for change in compare(was, is_now)):
            edit = Edit(part, by, now(), was.get(part, {}), is_now.get(part, {}))
            database("INSERT INTO node_changes (body) VALUES (?)", msgspec.json.encode(edit))


class EditHistory:
    def __init__(self, workspace: "Workspace") -> None:
        with transaction(workspace, SCHEMA) as database:
            self._last_editors = dict(database("SELECT node, principal FROM node_edits"))
            rows = database("SELECT body FROM node_changes ORDER BY number DESC")
        self._edits: dict[str, list[Edit]] = defaultdict(list)
        for (body,) in rows:
            edit = decoded(body, Edit)
            self._edits[edit.part].append(edit)

    def editors(self, part: str, key: str, since: Any, value: Any) -> list[str]:
        """All who have changed a key since it last had the value `since`, or ever gave it its `value`.

        Values mark the point, not times, as an approval may come through git from another clock.
        """
        edits = self._edits[part]
        # Whoever first wrote today's value is its author, though another has since put it back.
        found = [one.by for one in edits if one.before.get(key) != one.after.get(key) == value]
        for edit in edits:
            before, after = edit.before.get(key), edit.after.get(key)
            if before == after:
                continue
            if after == since:
                return found
            found.append(edit.by)
            if before == since:
                return found
        last = self._last_editors.get(node_of(part))
        return [*found, last] if last else found

    def movers(self, part: str, model: str) -> list[str]:
        """Who last put a part into a model or took it out, by its state, its `models` or a model's lists."""
        moves = (one for one in self._edits[node_of(part)] if _placing(one.before) != _placing(one.after))
        kind, _, code = node_of(part).partition(":")
        lists = self._edits[f"model:{model}"] if kind == "entity" else []
        relists = (one for one in lists if _lists(one.before, code) != _lists(one.after, code))
        return [one.by for one in (next(moves, None), next(relists, None)) if one]


def _placing(keys: dict[str, Any]) -> tuple[object, ...]:
    return bool(keys), keys.get("state"), keys.get("models")


def _lists(model: dict[str, Any], entity: str) -> bool:
    return entity in (*model.get("primary", ()), *model.get("related", ()))
