"""Keeping the retrieval replica up to date. Only `sync` fails when it is down; the others give warnings."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from assetmatch.workspace.errors import BadInput, Unavailable
from assetmatch.workspace.folder import CATALOG, Workspace

if TYPE_CHECKING:
    from assetmatch.matcher.index.stored import Opened


@dataclass(frozen=True)
class Synced:
    catalog: str | None
    tables: int
    releases: dict[str, str]
    """Each released model's latest version."""
    degraded: tuple[str, ...]


def sync(workspace: Workspace, *, rebuild: bool = False) -> Synced:
    """Copies what it lacks of the current catalog and the latest releases; with `rebuild`, all of them."""
    from assetmatch.matcher.index.stored import open_index
    from assetmatch.matcher.replica.copies import copy_catalog
    from assetmatch.semantic import replica
    from assetmatch.semantic.release import open_release, released_codes

    if not workspace.config.scale.replica_url_env:
        raise BadInput("no_replica", "There is no replica. Set scale.replica_url_env in assetmatch.yaml.")
    releases = {code: open_release(workspace, code).release for code in released_codes(workspace)}
    replica.keep_only(workspace, [*releases])
    for release in releases.values():
        if rebuild or not replica.is_copied(workspace, release):
            replica.copy_release(workspace, release)
    versions = {code: release.model.version for code, release in releases.items()}
    if not workspace.shelf(CATALOG).ids():
        return Synced(None, 0, versions, ())
    opened = open_index(workspace)
    return Synced(
        opened.catalog.id, copy_catalog(workspace, opened, again=rebuild).tables, versions, opened.degraded
    )


def refresh(workspace: Workspace, opened: "Opened") -> list[str]:
    """After an index is built."""
    if workspace.config.scale.replica_url_env:
        from assetmatch.matcher.replica.copies import copy_catalog

        try:
            copy_catalog(workspace, opened)
        except Unavailable as error:
            return [f"The index stands, but was not copied. {error.message}"]
    return []


def problems(workspace: Workspace) -> list[str]:
    """Why it cannot be searched. What it merely lacks, the next search copies."""
    if workspace.config.scale.replica_url_env:
        from assetmatch.search.replica import check

        try:
            check(workspace.config)
        except Unavailable as error:
            return [error.message]
    return []
