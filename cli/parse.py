"""`assetmatch parse`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.console import Console
from rich.table import Table

from assetmatch.cli import console
from assetmatch.cli.console import emit, note, report, safe, say, warn
from assetmatch.cli.options import Inputs, Json, Texts, WorkspaceDir
from assetmatch.cli.progress import opened

if TYPE_CHECKING:
    from assetmatch.api.drafts import Parsed
    from assetmatch.intake.model import Requirement

_MOST_SHOWN = 30


def parse(
    inputs: Inputs = None,
    text: Texts = None,
    out: Annotated[
        Path | None, typer.Option("--out", help="Write the draft to this .yaml file, to correct and pass on.")
    ] = None,
    workspace: WorkspaceDir = None,
    json: Json = False,
) -> None:
    """Read requirement documents into a draft. Needs no catalog."""
    from dataclasses import asdict

    from assetmatch.api import drafts

    with opened(workspace) as opened_workspace:
        parsed = drafts.parse(opened_workspace, inputs or [], text or [])
    if out:
        drafts.export(opened_workspace, parsed, out)
    if json:
        from assetmatch.intake.spec.reader import read_spec

        emit({**asdict(one), "spec": read_spec(one), "draft": parsed.draft.id} for one in parsed.requirements)
    else:
        for requirement in parsed.requirements[:_MOST_SHOWN]:
            show_requirement(requirement, console.out())
        if more := len(parsed.requirements[_MOST_SHOWN:]):
            say(f"... and {more} more; --json prints all.")
    show_left_out(parsed)
    hint = (
        f"Correct {out}, then run `assetmatch run {out}`." if out else "To correct it, add --out draft.yaml."
    )
    (note if json else say)(f"Draft {parsed.draft.id}: {len(parsed.requirements)} requirement(s). {hint}")
    for failure in parsed.failures:
        report(failure, json)
    if parsed.failures:
        raise typer.Exit(2)


def show_requirement(requirement: "Requirement", to: Console) -> None:
    def line(text: str, style: str = "") -> None:
        to.print(safe(text), style=style, soft_wrap=True)

    title = requirement.title if requirement.wanted else requirement.text
    line(f"{requirement.id}  {title}  ({requirement.source})", "bold")
    if requirement.wanted:
        table = Table("#", "Field", "Need", "Source", "Definition", box=None, header_style="dim")
        for number, field in enumerate(requirement.wanted, start=1):
            need = "required" if field.required else "optional"
            about = " ".join(filter(None, [field.definition, field.doubt and f"Check: {field.doubt}"]))
            cells = map(safe, (str(number), field.name, need, field.source, about))
            table.add_row(*cells, style="yellow" if field.doubt else None)
        to.print(table)
    for one in requirement.filters:
        values = ("not " if one.exclude else "") + ", ".join(one.values)
        line(f"  Tables: {one.facet} {values}{' (inferred)' if one.inferred else ''}")
    if requirement.time_range:
        line(f"  Time range: {requirement.time_range}")
    if requirement.conditions:
        line(f"  Rows: {'; '.join(requirement.conditions)}")
    for doubt in requirement.doubts:
        line(f"  Check: {doubt}", "yellow")
    line("")


def show_left_out(parsed: "Parsed") -> None:
    for skipped in parsed.skipped[:_MOST_SHOWN]:
        note(f"Skipped {skipped.where}: {skipped.why}")
    if more := len(parsed.skipped[_MOST_SHOWN:]):
        note(f"... and {more} more, listed in {parsed.draft.path / 'skipped.jsonl'}")
    warn(parsed.draft.manifest.degraded)
