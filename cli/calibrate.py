"""`assetmatch calibrate`, with `sample`, `fit` and `eval`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer.core import TyperGroup

from assetmatch.cli import options
from assetmatch.cli.console import emit, note, report, say, table, warn
from assetmatch.cli.progress import opened
from assetmatch.workspace.errors import BadInput, Refused

if TYPE_CHECKING:
    from assetmatch.matcher.judges.record import Calibration

Gold = Annotated[
    list[Path],
    typer.Argument(metavar="GOLD...", help="Labelled pairs, or requirements with their tables or SQL."),
]
Check = Annotated[bool, typer.Option("--check", help="Measure, and store nothing.")]


class _MeasuresByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        is_named = not args or args[0] in (*self.commands, "--help")
        return super().parse_args(ctx, args if is_named else ["measure", *args])


calibrate = typer.Typer(
    cls=_MeasuresByDefault,
    no_args_is_help=True,
    help="Measure the judge's kappa on a gold set: `calibrate GOLD` is short for `calibrate measure GOLD`.",
)


@calibrate.command()
def measure(
    gold: Gold, check: Check = False, workspace: options.WorkspaceDir = None, as_json: options.Json = False
) -> None:
    """Measure kappa, and exit 3 unless it is above 0.6."""
    _calibrate(gold, check, workspace, as_json, fit=False)


@calibrate.command()
def fit(
    gold: Gold, check: Check = False, workspace: options.WorkspaceDir = None, as_json: options.Json = False
) -> None:
    """Adapt the judge's and the fields' thresholds, and measure kappa only on what was not fitted on."""
    _calibrate(gold, check, workspace, as_json, fit=True)


@calibrate.command()
def sample(
    inputs: options.Inputs = None,
    text: options.Texts = None,
    count: Annotated[int, typer.Option("--count", min=1, help="The most requirements to draw.")] = 60,
    path: Annotated[
        Path | None, typer.Option("--out", help="Else gold/labels.xlsx in the workspace.")
    ] = None,
    workspace: options.WorkspaceDir = None,
    as_json: options.Json = False,
) -> None:
    """Write a workbook to label, from INPUT or the current draft. It shows none of the judge's verdicts."""
    from assetmatch.api import calibrations, requests

    with opened(workspace) as space:
        parsed = requests.draft_for(space, inputs or [], text or [], None)
        path = path or space.root / "gold" / "labels.xlsx"
        written = calibrations.sample(space, parsed.requirements, path, count)
    if written < calibrations.FEWEST_REQUIREMENTS:
        warn(
            [
                (
                    f"Kappa needs {calibrations.FEWEST_REQUIREMENTS} requirements; "
                    "give `calibrate` more files than this."
                )
            ]
        )
    if as_json:
        emit([{"path": str(path), "requirements": written}])
    else:
        say(f"{path} holds {written} requirements. Label it, then run `assetmatch calibrate {path}`.")
    for failure in parsed.failures:
        report(failure, as_json)
    if parsed.failures:
        raise typer.Exit(BadInput.exit_code)


@calibrate.command("eval")
def evaluate(
    gold: Gold,
    compare: Annotated[
        list[Path] | None,
        typer.Option("--compare", help="Another config file, to measure beside the workspace's."),
    ] = None,
    workspace: options.WorkspaceDir = None,
    as_json: options.Json = False,
) -> None:
    """Give recall, plan and refusal figures on a gold set."""
    from assetmatch.api import calibrations

    with opened(workspace) as space:
        figures = calibrations.compare(space, gold, compare or [])
    if as_json:
        emit({"config": name, **column.dropna().to_dict()} for name, column in figures.items())
    else:
        if len(figures.columns) == 2:
            figures["change"] = figures.iloc[:, 1] - figures.iloc[:, 0]
        say(figures.to_string(float_format="{:.3f}".format, na_rep=""))


def _calibrate(gold: list[Path], check: bool, workspace: Path | None, as_json: bool, *, fit: bool) -> None:
    from assetmatch.api import calibrations

    with opened(workspace) as space:
        done = calibrations.calibrate(space, gold, check=check, fit=fit)
    calibration = done.calibration
    warn(calibration.degraded)
    suggested = calibrations.suggested_synonyms(space) if fit else []
    if as_json:
        emit([{**asdict(calibration), "version": done.id, "suggested_synonyms": suggested}])
    else:
        show_calibration(calibration)
        for words, label in suggested:
            say(f"Users accepted {label} for {words}. If they are synonyms, add them to vocab/synonyms.yaml.")
        say(f"Calibration {done.id}." if done.id else "Nothing was stored.")
    if not calibration.passed:
        note(f"Kappa {calibration.kappa:.3f} is not above 0.6, so this judge may decide nothing.", "red")
        raise typer.Exit(Refused.exit_code)


def show_calibration(calibration: "Calibration") -> None:
    low, high = calibration.interval
    verdict, style = ("passes", "bold green") if calibration.passed else ("fails", "bold red")
    say(
        (
            f"Kappa {calibration.kappa:.3f} (95% interval {low:.2f} to "
            f"{high:.2f}): the {calibration.judge} judge {verdict}."
        ),
        style,
    )
    say(
        f"Binary kappa {calibration.binary_kappa:.3f}; {calibration.pairs:,} "
        f"pairs of {calibration.requirements:,} requirements."
    )
    if calibration.thresholds:
        fitted = ", ".join(f"{name} {value}" for name, value in asdict(calibration.thresholds).items())
        say(f"Cross-validated. Thresholds: {fitted}.")
    rows = ((label, *map(str, counts.values())) for label, counts in calibration.confusion.items())
    table(("gold \\ judge", *calibration.confusion), rows)
    if calibration.disagreements:
        say("Worst disagreements", "bold")
    for each in calibration.disagreements:
        say(
            f"  {each.requirement} {' '.join(each.text.split())[:40]}: "
            f"{each.table} is {each.gold}, judged {each.judge}"
        )
