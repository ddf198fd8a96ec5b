"""`model check`, `model approve` and `publish --model`."""

from pathlib import Path
from typing import Annotated

import typer

from assetmatch.cli import completion
from assetmatch.cli.console import emit, say, warn
from assetmatch.cli.options import Code, Json, WorkspaceDir
from assetmatch.cli.progress import opened


def check(
    code: Annotated[
        str | None,
        typer.Argument(metavar="[MODEL]", help="Else every model.", autocompletion=completion.models),
    ] = None,
    drafts: Annotated[
        bool, typer.Option("--drafts", help="Check as if its drafts were published and approved.")
    ] = False,
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """Run the publish gate, and list every red and yellow light. Exits 3 if any is red."""
    from assetmatch.api import models

    with opened(workspace) as space:
        results = (
            [models.check_model(space, code, drafts=drafts)]
            if code
            else models.check_models(space, drafts=drafts)
        )
    if as_json:
        emit(results)
    for result in [] if as_json else results:
        for problem in result.problems:
            say(f"{problem.light:6}  {problem}", problem.light)
        reds = sum(one.light == "red" for one in result.problems)
        verdict = (
            f"It can be published{' once approved' * drafts}." if result.passed else "It cannot be published."
        )
        say(f"{result.model}: {reds} red, {len(result.problems) - reds} yellow. {verdict}", "bold")
    if not all(result.passed for result in results):
        raise typer.Exit(3)


def approve(
    code: Code,
    metrics: Annotated[
        list[str] | None, typer.Argument(metavar="[METRIC]...", help="Else all of them.")
    ] = None,
    by: Annotated[str, typer.Option("--by", help="Who approves. Else your login name.")] = "",
    drafts: Annotated[
        bool, typer.Option("--drafts", help="First mark the model's drafts as published.")
    ] = False,
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """Approve definitions as they stand. An edit to one, or to what it depends on, voids its approval."""
    from assetmatch.api import models
    from assetmatch.semantic.access import local_user

    with opened(workspace) as space:
        done = models.approve(space, code, local_user(by), metrics or (), drafts=drafts)
    if as_json:
        emit([done])
        return
    if done.published:
        say(f"Marked as published: {', '.join(done.published)}")
    if done.approvals:
        say(
            f"Approved by {done.approvals[0].by}: {', '.join(one.definition for one in done.approvals)}",
            "bold",
        )
    else:
        say("Nothing was waiting for approval.")


def publish_model_command(root: Path | None, code: str, as_json: bool) -> None:
    from assetmatch.api import models

    with opened(root) as space:
        done = models.publish_model(space, code)
    warn(done.warnings)
    if as_json:
        emit([done])
    else:
        counts = f"{done.metrics} metrics, {done.dimensions} dimensions"
        say(f"Release {done.version} of {done.model}: {counts}, checksum {done.checksum[:12]}.", "bold")
        say(done.path)
