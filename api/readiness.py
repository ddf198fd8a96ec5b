"""What stands between an agent and a number."""

from collections.abc import Collection, Hashable, Iterator, Sequence

from msgspec import Struct

from assetmatch.semantic import vectors
from assetmatch.semantic.access import Principal, closed_releases, local_user, open_visible, visible_releases
from assetmatch.semantic.audits import soundness
from assetmatch.semantic.audits.data import Data
from assetmatch.semantic.compiler.dialects import DIALECTS
from assetmatch.semantic.engines import Warehouse, connect, engine_of
from assetmatch.semantic.ontology.loading import model_files
from assetmatch.semantic.ontology.nodes import Entity, reference
from assetmatch.semantic.release import Release, Released, released_codes
from assetmatch.workspace.errors import BadInput, Refused, Unavailable
from assetmatch.workspace.folder import Workspace


class Blocker(Struct, frozen=True):
    rule: str
    message: str


class Readiness(Struct, frozen=True):
    ready: bool
    releases: dict[str, str]
    """Each released model's latest version."""
    blockers: tuple[Blocker, ...]


def readiness(
    workspace: Workspace, principal: Principal | None = None, *, mcp_mounted: bool | None = None
) -> Readiness:
    """Only a server can say whether MCP is mounted."""
    principal = principal or local_user()
    blockers = [
        *dict.fromkeys(Blocker(one.rule, one.message) for one in closed_releases(workspace, principal))
    ]
    opened = []
    for code in visible_releases(workspace, principal):
        try:
            opened.append(open_visible(workspace, code, principal))
        except BadInput as error:
            blockers.append(Blocker(error.rule, error.message))
    if releases := [one.release for one in opened]:
        upstream, changed = _upstream_changes(workspace, principal)
        blockers += [
            *_stale_indexes(workspace, releases),
            *_warehouse_faults(workspace, opened, changed),
            *upstream,
        ]
    elif not blockers:
        blockers.append(Blocker("nothing_published", "No model is published. See `assetmatch model --help`."))
    if mcp_mounted is False:
        blockers.append(Blocker("mcp_not_mounted", "MCP is not mounted, so agents cannot connect."))
    return Readiness(not blockers, {one.model.code: one.model.version for one in releases}, tuple(blockers))


def has_models(workspace: Workspace) -> bool:
    return bool(model_files(workspace.root) or released_codes(workspace))


def _stale_indexes(workspace: Workspace, releases: Sequence[Release]) -> Iterator[Blocker]:
    remedy = "replica" if workspace.config.scale.replica_url_env else "model search"
    try:
        for release in releases:
            if vectors.is_stale(workspace, release):
                message = (
                    f"The search index of {release.model.code} is stale. `assetmatch {remedy}` rebuilds it."
                )
                yield Blocker("stale_index", message)
    except Unavailable as error:
        yield Blocker("replica_unreachable", error.message)


def _warehouse_faults(
    workspace: Workspace, opened: Sequence[Released], changed: Collection[str]
) -> Iterator[Blocker]:
    for name in dict.fromkeys(one.release.model.warehouse for one in opened):
        try:
            with connect(workspace, name) as warehouse:
                for released in opened:
                    if released.release.model.warehouse == name:
                        yield from _data_faults(workspace, released, warehouse, changed)
        except Unavailable as error:
            yield Blocker("warehouse_unreachable", error.message)


def _data_faults(
    workspace: Workspace, released: Released, warehouse: Warehouse, changed: Collection[str]
) -> list[Blocker]:
    """The gate's data checks, which may not have run. `changed` tables have a blocker of their own."""
    release, model = released.release, released.release.model
    engine, name = engine_of(workspace, model.warehouse), f"Release {model.version} of {model.code}"
    try:
        data = Data(release, released.fragments(engine), DIALECTS[engine], warehouse)
    except (BadInput, Refused) as error:
        return [Blocker(error.rule, error.message)]
    missing = soundness.missing_tables(data)
    if len(missing) == len(release.entities) > 1:
        message = f"{name}: warehouse '{model.warehouse}' has none of its tables. {missing[0].message}"
        return [Blocker("table_missing", message)]
    if missing:
        faults = [one for one in missing if not (isinstance(one.node, Entity) and one.node.table in changed)]
    elif soundness.is_empty(data):
        return [
            Blocker("warehouse_empty", f"{name}: its tables in warehouse '{model.warehouse}' have no rows.")
        ]
    else:
        stamp = release.checksum, _stamp(workspace, model.warehouse)
        # Users who see different parts of a release share no result.
        place = workspace.root, model.code, *map(reference, release.nodes)
        faults = soundness.blocking_faults(data, place, stamp)
    return [Blocker(one.rule, f"{name}: {one}") for one in faults]


def _stamp(workspace: Workspace, name: str) -> Hashable:
    """It changes when a DuckDB file is written to. A server gives no such sign."""
    settings = workspace.config.semantic.warehouses[name]
    paths = [workspace.root / f"{settings.path}{ending}" for ending in ("", ".wal") if settings.path]
    files = (path.stat() for path in paths if path.exists())
    return repr(settings), *((one.st_ino, one.st_size, one.st_ctime_ns) for one in files)


def _upstream_changes(workspace: Workspace, principal: Principal) -> tuple[list[Blocker], set[str]]:
    """With the tables that they are about."""
    from assetmatch.api.upstream import upstream_impact

    try:
        impacts = [one for one in upstream_impact(workspace, principal) if one.level == "high"]
    except BadInput as error:
        return [Blocker(error.rule, error.message)], set()
    return [Blocker("upstream_change", f"Upstream: {one}") for one in impacts], {one.table for one in impacts}
