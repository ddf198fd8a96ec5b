"""What `run`, `match`, `judge`, `resume` and `show` do with their answers."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from assetmatch.cli.console import emit, note, report, warn
from assetmatch.cli.interrupts import INTERRUPTED
from assetmatch.workspace.errors import BadInput

if TYPE_CHECKING:
    from assetmatch.api.previews import Previewer
    from assetmatch.matcher.results import Run


def deliver(
    run: "Run",
    as_json: bool,
    reports: Sequence[Path] = (),
    kind: str = "Run",
    previewer: "Previewer | None" = None,
) -> int:
    """Returns the exit code of the previews, whose failures have then been said."""
    code = 0
    if not as_json:
        from assetmatch.cli import summary

        summary.show_run(run)
    if previewer:
        from assetmatch.cli.preview import give_previews

        code = give_previews(previewer, run, as_json)
    elif as_json:
        emit(run.results)
    if as_json:
        _note_beside_json(run, reports, kind)
    else:
        summary.show_notices(run, reports)
    return code


def _note_beside_json(run: "Run", reports: Sequence[Path], kind: str) -> None:
    warn(run.degraded)
    if any(result.provisional for result in run.results):
        warn(["These answers are provisional: the judge is not calibrated on this catalog."])
    if kind == "Run" and any(result.status == "unreviewed" for result in run.results):
        warn(["No calibrated judge reviewed these answers. Run `assetmatch calibrate GOLD`."])
    note(f"{kind} {run.id}" + "".join(f"\nReport: {path}" for path in reports))


def exit_if(code: int) -> None:
    if code:
        raise typer.Exit(code)


def finish(run: "Run", failures: Sequence[BadInput], as_json: bool) -> None:
    """Exits if the run, though delivered, is not all that was asked for."""
    for failure in failures:
        report(failure, as_json)
    if failures or run.interrupted:
        raise typer.Exit(BadInput.exit_code if failures else INTERRUPTED)
