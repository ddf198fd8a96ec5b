"""`assetmatch replica`"""

from typing import Annotated

import typer

from assetmatch.cli import options
from assetmatch.cli.console import emit, say, warn
from assetmatch.cli.progress import opened


def replica(
    rebuild: Annotated[bool, typer.Option("--rebuild", help="Also copy again what it has.")] = False,
    workspace: options.WorkspaceDir = None,
    as_json: options.Json = False,
) -> None:
    """Copy the catalog and the models' latest releases to the PostgreSQL replica."""
    from assetmatch.api.replica import sync

    with opened(workspace) as space:
        synced = sync(space, rebuild=rebuild)
    warn(synced.degraded)
    if as_json:
        emit([synced])
        return
    catalog = f"catalog {synced.catalog} ({synced.tables:,} tables)" if synced.catalog else "no catalog"
    releases = ", ".join(f"{code} {version}" for code, version in synced.releases.items()) or "none"
    say(f"The replica holds {catalog}. Releases: {releases}.", "bold")
