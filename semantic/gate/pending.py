"""What a reviewer is asked to approve: all that changed since a definition's last approval, and by whom."""

from contextlib import suppress
from functools import cached_property
from typing import Any, Literal

from msgspec import Struct

from assetmatch.semantic.changes import released_parts
from assetmatch.semantic.gate.digests import Basis
from assetmatch.semantic.gate.review import Review
from assetmatch.semantic.ontology.edits import EditHistory
from assetmatch.semantic.ontology.nodes import reference
from assetmatch.semantic.ontology.parts import Parts, compare, differing, node_of
from assetmatch.semantic.release import RELEASE_FILE, Release, shelf_of
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace


class PendingChange(Struct, frozen=True):
    node: str
    """Such as `metric:revenue@dws` or `field:orders.o_totalprice`."""
    change: Literal["added", "removed", "changed"]
    """`added` and `removed`: the definition now depends on it, or no longer does."""
    keys: dict[str, tuple[Any, Any]]
    """Each key's value before and after. None is the default."""
    by: tuple[str, ...]
    """Those who made the change through a server. Empty if it was made in the files."""


class Pending:
    def __init__(self, workspace: Workspace, review: Review) -> None:
        self._workspace, self._review = workspace, review

    def changes(self, key: str, basis: Basis) -> list[PendingChange]:
        """Of a definition that was never approved, every part is added."""
        before, now = self._approved(key, basis), basis.parts
        found = []
        for change in compare(before, now):
            name = change.node
            keys = differing(before.get(name, {}), now[name]) if name in now else {}
            editors = [by for one, values in keys.items() for by in self._history.editors(name, one, *values)]
            if before and (change.change == "added" or node_of(name) not in self._live):
                editors += self._history.movers(name, self._review.scope.model.code)
            found.append(PendingChange(name, change.change, keys, tuple(dict.fromkeys(editors))))
        return found

    @cached_property
    def _live(self) -> set[str]:
        scope = self._review.scope
        groups = scope.entities, scope.joins, scope.dimensions, scope.metrics
        return {reference(scope.model), *(reference(one) for group in groups for one in group.values())}

    @cached_property
    def _history(self) -> EditHistory:
        return EditHistory(self._workspace)

    def _approved(self, key: str, basis: Basis) -> Parts:
        last = self._review.last_approvals.get(key)
        if last is None or last.parts:
            return last.parts if last else {}
        # Version 0.1.0 recorded only the digest, but a release made under that approval has the text.
        for release in self._releases:
            if key in release.approvals and release.approvals[key].digest == last.digest:
                return basis.among(released_parts(release))
        return {}

    @cached_property
    def _releases(self) -> list[Release]:
        releases = []
        for artifact in shelf_of(self._workspace, self._review.scope.model.code).newest_first():
            with suppress(BadInput):
                releases.append(artifact.read(RELEASE_FILE, Release))
        return releases
