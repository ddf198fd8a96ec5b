"""`model check`, `model approve`, `model withdraw` and `publish --model`."""

from pathlib import Path
from typing import Annotated

import typer

from assetmatch.cli import completion
from assetmatch.cli.console import emit, say, warn
from assetmatch.cli.options import Code, Json, WorkspaceDir
from assetmatch.cli.progress import opened
from assetmatch.workspace.errors import BadInput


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


def withdraw(
    code: Code,
    versions: Annotated[list[str] | None, typer.Argument(metavar="[VERSION]...")] = None,
    every: Annotated[bool, typer.Option("--all", help="Withdraw every release of the model.")] = False,
    reason: Annotated[str, typer.Option("--reason", help="Kept beside the release.")] = "",
    by: Annotated[str, typer.Option("--by", help="Who withdraws. Else your login name.")] = "",
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """Stop serving releases. A query that names no release gets the latest that is left."""
    from assetmatch.api import withdrawal
    from assetmatch.semantic.access import local_user
    from assetmatch.semantic.release import served_versions

    if bool(versions) == every:
        raise BadInput("bad_usage", "Give the versions to withdraw, or --all.")
    with opened(workspace) as space:
        done = withdrawal.withdraw(space, code, local_user(by), versions or None, reason)
        left = served_versions(space, code)
    if as_json:
        emit(done)
        return
    say(f"Withdrawn: {', '.join(one.version for one in done) or 'nothing new'}.", "bold")
    say(
        f"Queries get release {left[-1]}." if left else f"{code} answers nothing until it is published again."
    )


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
