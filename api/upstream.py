"""How the catalog's changes reach the semantic models."""

from collections.abc import Mapping
from contextlib import suppress

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.stored import read_tables
from assetmatch.semantic.access import Principal, open_visible, visibility_of, visible_releases
from assetmatch.semantic.impact import Impact, Upstream, drift, impact_of, retyped
from assetmatch.semantic.ontology.nodes import Entity
from assetmatch.semantic.release import Released
from assetmatch.workspace.errors import BadInput, did_you_mean
from assetmatch.workspace.folder import CATALOG, Workspace

_LEVELS = ("high", "medium", "low")


def upstream_impact(workspace: Workspace, principal: Principal, since: str | None = None) -> list[Impact]:
    """Worst first: what the current catalog lacks, and what changed in it since each release was made.

    `since` is a catalog's id, and adds the changes from that catalog on.
    """
    shelf = workspace.shelf(CATALOG)
    entities, released = _visible(workspace, principal)
    # A fresh clone has releases and no catalog, which is not a change.
    if not (shelf.ids() and (entities or released)):
        return []
    catalog = _tables(workspace, None)
    releases = [one.release for one in released]
    found = [
        impact_of(change, entities, releases)
        for change in dict.fromkeys(
            drift([*entities, *(e for one in releases for e in one.entities)], catalog)
        )
    ]
    if since:
        found += [
            impact_of(change, entities, releases) for change in retyped(_tables(workspace, since), catalog)
        ]
    listed = {(one.table, one.column) for one in found if one}
    # The newest of equals, since a catalog is only stored a second time when the first is damaged.
    ids = {one.manifest.checksum: one.id for one in reversed(list(shelf.newest_first()))}
    for one in released:
        then = ids.get(one.artifact.manifest.inputs.get("catalog", ""))
        if then and then != shelf.current_id():
            before = _checked_against(workspace, then, one.release.model.code)
            changes = [c for c in retyped(before, catalog) if (c.table, c.column) not in listed]
            found += [impact_of(change, [], [one.release]) for change in changes]
    return sorted(filter(None, found), key=lambda one: _LEVELS.index(one.level))


def dependants(workspace: Workspace, principal: Principal, target: str) -> list[Impact]:
    """What would be reached if a table or a column, named by its catalog id, were dropped."""
    entities, released = _visible(workspace, principal)
    releases = [one.release for one in released]
    table, _, column = target.rpartition(".")
    changes = Upstream(target, "", "is read by", True), Upstream(table, column, "is read by", True)
    found = [one for change in changes if (one := impact_of(change, entities, releases))]
    if not found and workspace.shelf(CATALOG).ids():
        ids = [
            id for one in _tables(workspace, None).values() for id in (one.id, *map(one.field_id, one.fields))
        ]
        if target not in ids:
            raise BadInput("unknown_table", f"The catalog has no '{target}'.{did_you_mean(target, ids)}")
    return found


def _tables(workspace: Workspace, id: str | None) -> Mapping[str, Table]:
    return {table.id: table for table in read_tables(workspace.shelf(CATALOG).open(id))}


def _checked_against(workspace: Workspace, id: str, code: str) -> Mapping[str, Table]:
    try:
        return _tables(workspace, id)
    except BadInput as error:
        message = (
            f"Catalog {id}, which the release of {code} was checked against, cannot be read, so changed "
            f"types would go unseen. Restore it, or run `assetmatch publish --model {code}`."
        )
        raise BadInput(error.rule, message) from None


def _visible(workspace: Workspace, principal: Principal) -> tuple[list[Entity], list[Released]]:
    nodes = visibility_of(workspace, principal).nodes.values()
    entities = [one for one in nodes if isinstance(one, Entity) and one.state != "deprecated"]
    released = []
    for code in visible_releases(workspace, principal):
        with suppress(BadInput):  # Readiness names a damaged release.
            released.append(open_visible(workspace, code, principal))
    return entities, released
