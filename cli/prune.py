"""`assetmatch prune`"""

from typing import Annotated

import typer
from rich.filesize import decimal
from rich.table import Table

from assetmatch.cli import options
from assetmatch.cli.console import emit, out, say
from assetmatch.cli.progress import opened


def prune(
    days: Annotated[
        float, typer.Option("--days", help="Keep whatever was made or was current in this many days.")
    ] = 30,
    yes: Annotated[bool, typer.Option("--yes", help="Delete. Without it, nothing is changed.")] = False,
    workspace: options.WorkspaceDir = None,
    as_json: options.Json = False,
) -> None:
    """List, or delete, the old artifacts that no release, calibration, kept run or conversation cites."""
    from assetmatch.api import pruning

    with opened(workspace) as space:
        done = pruning.prune(space, days, delete=yes)
    if as_json:
        emit([done])
        return
    table = Table("Artifact", "Deleted" if yes else "Unused", "Size", "Kept", box=None, header_style="dim")
    for kind, reasons in done.kept.items():
        sizes = [one.bytes for one in done.artifacts if one.kind == kind]
        kept = ", ".join(f"{count:,} {reason}" for reason, count in reasons.items())
        table.add_row(kind, f"{len(sizes):,}", decimal(sum(sizes)) if sizes else "", kept)
    if done.kept:
        out().print(table)
    if done.leftovers:
        say(f"Left half written by killed commands: {len(done.leftovers):,}.")
    if not (done.artifacts or done.leftovers):
        say("Nothing to delete." + " A smaller --days may find some." * (days > 0))
    elif yes:
        say(f"Freed {decimal(done.bytes)}.", "bold")
    else:
        say(f"Nothing was changed. Add --yes to free {decimal(done.bytes)}.", "bold")
