"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

WorkspaceDir = Annotated[
    Path | None,
    typer.Option("--workspace", "-w", help="The workspace. Else ASSETMATCH_WORKSPACE, else this folder."),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines, and nothing else, on standard output.")]
Inputs = Annotated[
    list[Path] | None,
    typer.Argument(metavar="[INPUT]...", help="Requirement files or folders, or - for standard input."),
]
Texts = Annotated[list[str] | None, typer.Option("--text", help="A requirement in words. Can be repeated.")]
