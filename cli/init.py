"""`assetmatch init`"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from assetmatch.cli import completion
from assetmatch.cli.console import emit, say
from assetmatch.cli.options import Json, WorkspaceDir
from assetmatch.cli.progress import opened

_NEXT = ("ingest YOUR_CATALOG.csv", "run YOUR_REQUIREMENT.xlsx")
_NEXT_WITH_EXAMPLE = {
    "retail": ("calibrate gold/retail.jsonl", "run requirements/store-sales.xlsx --preview", "publish"),
    "tpch": ("publish --model tpch", 'query tpch "Revenue by ship mode in 1995"'),
}


def init(
    example: Annotated[
        str | None,
        typer.Option(
            "--example",
            help="Also write an example: retail to match, or tpch to query.",
            autocompletion=completion.examples,
        ),
    ] = None,
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """Start a workspace: a commented config, vocabularies and a .gitignore. No file is overwritten."""
    from assetmatch.api import setup

    with opened(workspace) as space:
        done = setup.init(space, example)
    if as_json:
        emit([done])
        return
    for name in done.created:
        say(f"Created {name}")
    for name in done.kept:
        say(f"Kept    {name}", "dim")
    if example:
        say(f"Ingested the {example} example: {done.tables:,} synthetic tables.", "bold")
    say("\nNext:")
    if space.root.resolve() != Path.cwd():
        say(f"  cd {shlex.quote(str(space.root))}", "cyan")
    for command in _NEXT_WITH_EXAMPLE[example] if example else _NEXT:
        say(f"  assetmatch {command}", "cyan")
