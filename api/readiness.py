"""What stands between an agent and a number."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from assetmatch.semantic import vectors
from assetmatch.semantic.access import Principal, local_user, visible_releases
from assetmatch.semantic.engines import connect
from assetmatch.semantic.ontology.loading import model_files
from assetmatch.semantic.release import Release, open_release, released_codes
from assetmatch.workspace.errors import BadInput, Unavailable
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
    blockers, releases = [], []
    for code in visible_releases(workspace, principal):
        try:
            releases.append(open_release(workspace, code).release)
        except BadInput as error:
            blockers.append(Blocker(error.rule, error.message))
    if releases:
        blockers += [
            *_stale_indexes(workspace, releases),
            *_unreachable_warehouses(workspace, releases),
            *_upstream_changes(workspace, principal),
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


def _unreachable_warehouses(workspace: Workspace, releases: Sequence[Release]) -> Iterator[Blocker]:
    for name in dict.fromkeys(release.model.warehouse for release in releases):
        try:
            with connect(workspace, name) as warehouse:
                warehouse.select("SELECT 1")
        except Unavailable as error:
            yield Blocker("warehouse_unreachable", error.message)


def _upstream_changes(workspace: Workspace, principal: Principal) -> Iterator[Blocker]:
    from assetmatch.api.upstream import upstream_impact

    try:
        impacts = upstream_impact(workspace, principal)
    except BadInput as error:
        yield Blocker(error.rule, error.message)
    else:
        yield from (Blocker("upstream_change", f"Upstream: {one}") for one in impacts if one.level == "high")
