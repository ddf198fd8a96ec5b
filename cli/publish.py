"""`assetmatch publish`"""

from typing import TYPE_CHECKING, Annotated

import typer

from assetmatch.cli import completion, options
from assetmatch.cli.console import emit, note, say, warn
from assetmatch.cli.progress import opened
from assetmatch.workspace.errors import BadInput

if TYPE_CHECKING:
    from assetmatch.api.releases import Published


def publish(
    run: Annotated[
        str | None, typer.Argument(metavar="[RUN]", help="The run's id. Else the current run.")
    ] = None,
    source: Annotated[str | None, typer.Option("--from", help="The same as RUN.")] = None,
    model: Annotated[
        str | None,
        typer.Option(
            "--model", help="Publish this semantic model instead.", autocompletion=completion.models
        ),
    ] = None,
    approved_by: options.ApprovedBy = "",
    workspace: options.WorkspaceDir = None,
    as_json: options.Json = False,
) -> None:
    """Freeze a judged run, or a semantic model, as a numbered and checksummed release."""
    if model:
        from assetmatch.cli.model import publish_model_command

        if run or source or approved_by:
            raise BadInput(
                "bad_usage", "--model takes no RUN and no --approved-by. Use `assetmatch model approve`."
            )
        publish_model_command(workspace, model, as_json)
        return
    from assetmatch.api import releases

    with opened(workspace) as space:
        published = releases.publish(space, run or source, approved_by)
    if as_json:
        emit([published])
    show_published(published, to_stderr=as_json)


def show_published(published: "Published", to_stderr: bool) -> None:
    warn(published.yellow[:10])
    line = (
        f"Release {published.release} of run {published.run}: "
        f"{published.path} (checksum {published.checksum[:12]})"
    )
    (note if to_stderr else say)(line, "bold")
