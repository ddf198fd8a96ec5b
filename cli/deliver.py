"""What `run`, `match`, `judge`, `resume` and `show` do with their answers."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from assetmatch.cli.console import emit, note, report, warn
from assetmatch.workspace.errors import BadInput

if TYPE_CHECKING:
    from assetmatch.matcher.results import Run

INTERRUPTED = 130


def deliver(run: "Run", as_json: bool, reports: Sequence[Path] = (), kind: str = "Run") -> None:
    if not as_json:
        from assetmatch.cli.summary import show_run

        show_run(run, reports)
        return
    emit(run.results)
    warn(run.degraded)
    if any(result.provisional for result in run.results):
        warn(["These answers are provisional: the judge is not calibrated on this catalog."])
    if kind == "Run" and any(result.status == "unreviewed" for result in run.results):
        warn(["No calibrated judge reviewed these answers. Run `assetmatch calibrate GOLD`."])
    note(f"{kind} {run.id}" + "".join(f"\nReport: {path}" for path in reports))


def finish(run: "Run", failures: Sequence[BadInput], as_json: bool) -> None:
    """Exits if the run, though delivered, is not all that was asked for."""
    for failure in failures:
        report(failure, as_json)
    if failures or run.interrupted:
        raise typer.Exit(BadInput.exit_code if failures else INTERRUPTED)
