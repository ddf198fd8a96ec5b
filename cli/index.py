"""`assetmatch index`"""

from typing import Annotated

import typer

from assetmatch.cli import options
from assetmatch.cli.console import emit, say, warn
from assetmatch.cli.progress import opened


def index(
    catalog: Annotated[str | None, typer.Option("--from", help="The id of a catalog.")] = None,
    workspace: options.WorkspaceDir = None,
    as_json: options.Json = False,
) -> None:
    """Build the search index, and measure kappa again if the data has changed. `run` does this as needed."""
    from assetmatch.api import ready, replica

    with opened(workspace) as space:
        prepared = ready.index(space, catalog)
        uncopied = replica.refresh(space, prepared.opened)
    found, standing = prepared.opened, prepared.standing
    stale = [
        "Too little of the stored gold fits this catalog to measure kappa. Run `assetmatch calibrate GOLD`."
    ]
    warn([*found.degraded, *uncopied, *stale * standing.stale])
    if as_json:
        facts = {"version": found.artifact.id, "catalog": found.catalog.id, "tables": found.index.size}
        emit(
            [
                {
                    **facts,
                    "reused": not found.built,
                    "gate": standing.state,
                    "judge": standing.note,
                    "degraded": found.degraded,
                }
            ]
        )
        return
    how = "" if found.index.vectors else ", on words alone"
    say(
        f"Index {found.artifact.id}: {found.index.size:,} tables{how}{'' if found.built else ', unchanged'}.",
        "bold",
    )
    if standing.artifact and not standing.stale:
        say(f"Calibration {standing.artifact.id}: kappa {standing.note.kappa:.2f}, {standing.state}.")
