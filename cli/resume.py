"""`assetmatch resume`"""

from dataclasses import replace
from typing import Annotated

import typer

from assetmatch.cli import options
from assetmatch.cli.deliver import deliver, exit_if
from assetmatch.cli.progress import opened


def resume(
    run: Annotated[str, typer.Argument(metavar="RUN", help="The run's id.")],
    feedback: Annotated[
        str,
        typer.Argument(
            metavar="FEEDBACK", help='Such as 不要ODS层, "add delivery time" or "not that table".'
        ),
    ],
    id: Annotated[str | None, typer.Option("--id", help="Which requirement of a batch.")] = None,
    out: options.Out = None,
    preview: options.Preview = False,
    preview_rows: options.PreviewRows = None,
    warehouse: options.Warehouse = None,
    workspace: options.WorkspaceDir = None,
    as_json: options.Json = False,
) -> None:
    """Go on from a run with feedback in words, as its next revision."""
    from assetmatch.api import reports, runs

    with opened(workspace) as space:
        previewer = options.previewer_of(space, preview, warehouse, preview_rows)
        done = runs.resume(space, run, feedback, id)
        paths = reports.write_reports(space, done, out)
    changed = tuple(result for result in done.results if id in (None, result.id))
    shown = done if as_json else replace(done, results=changed, demand=())
    exit_if(deliver(shown, as_json, paths, previewer=previewer))
