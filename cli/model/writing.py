"""The `model` commands that write a model, or write one out."""

import shlex
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assetmatch.cli.console import emit, note, say
from assetmatch.cli.options import Code, Json, Version, WorkspaceDir, principal_of
from assetmatch.cli.progress import opened
from assetmatch.workspace.errors import BadInput

if TYPE_CHECKING:
    from assetmatch.api.model_files import Drafted


def draft(
    code: Annotated[str, typer.Argument(metavar="MODEL", help="A code for the new model.")],
    tables: Annotated[list[str] | None, typer.Argument(metavar="[TABLE]...", help="Catalog tables.")] = None,
    from_run: Annotated[
        str | None, typer.Option("--from-run", metavar="RUN", help="Take a run's best plan.")
    ] = None,
    requirement: Annotated[str | None, typer.Option("--id", help="Which requirement of that run.")] = None,
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """Write models/MODEL.yaml, with every node a draft, from tables or from a run's plan."""
    from assetmatch.api import model_files

    if bool(tables) == bool(from_run) or (requirement and not from_run):
        raise BadInput("bad_usage", "Give either tables or --from-run.")
    with opened(workspace) as space:
        if from_run:
            done = model_files.draft_from_run(space, code, principal_of(), from_run, requirement)
        else:
            done = model_files.draft_from_tables(space, code, principal_of(), tables or [])
    _report(done, as_json)


def import_model(
    file: Annotated[
        Path, typer.Argument(help="OSI 0.1 or 0.2 as JSON or YAML, or dbt's semantic_manifest.json.")
    ],
    code: Annotated[
        str | None, typer.Option("--code", help="The new model's code. Else the file's own.")
    ] = None,
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """Write a draft model from another tool's, and list what could not be carried over."""
    from assetmatch.api import model_files

    with opened(workspace) as space:
        done = model_files.import_model(space, file, principal_of(), code)
    _report(done, as_json)


def export(
    code: Code,
    out: Annotated[Path | None, typer.Option("--out", help="A .json file. Else standard output.")] = None,
    release: Version = None,
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """Write a release as Open Semantic Interchange 0.1.1 JSON, and list what that cannot say."""
    import msgspec

    from assetmatch.api import model_files
    from assetmatch.workspace.outputs import check_replaceable, has_json_keys
    from assetmatch.workspace.sheets import writing

    if out and out.suffix.lower() != ".json":
        raise BadInput("bad_out", f"{out}: an export is JSON. Give a name that ends in .json.")
    if out:
        check_replaceable(out, "an exported model", lambda old: has_json_keys(old, ["semantic_model"]))
    with opened(workspace) as space:
        done = model_files.export_model(space, code, principal_of(), release)
    text = msgspec.json.format(msgspec.json.encode(done.document), indent=2) + b"\n"
    if out:
        with writing(out) as aside:
            aside.write_bytes(text)
    if as_json:
        emit([{"path": str(out), "lost": done.lost} if out else done.document])
    elif out:
        say(f"Wrote {out}")
    else:
        sys.stdout.buffer.write(text)
    for line in done.lost:
        note(f"Not carried over: {line}", "yellow")


def schema() -> None:
    """Print the JSON Schema of the files under models/, for an editor."""
    from assetmatch.semantic.ontology.writing import json_schema

    sys.stdout.buffer.write(json_schema())


def _report(done: "Drafted", as_json: bool) -> None:
    import msgspec

    if as_json:
        emit([done])
        return
    counts = f"{len(done.entities)} entities, {len(done.dimensions)} dimensions, {len(done.metrics)} metrics"
    say(f"Wrote {done.path}: {counts}, all drafts.", "bold")
    for line in done.lost:
        say(f"Not carried over: {line}", "yellow")
    say("\nRead and correct it. Then:")
    for command in ("model check {} --drafts", "model approve {} --drafts", "publish --model {}"):
        say(f"  assetmatch {command.format(done.model)}", "cyan")
    if done.intent:
        given = {key: value for key, value in msgspec.to_builtins(done.intent).items() if value}
        intent = shlex.quote(msgspec.json.encode(given).decode())
        say(f"  echo {intent} | assetmatch query {done.model} --intent -", "cyan")
