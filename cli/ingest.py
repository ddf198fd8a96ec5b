"""`assetmatch ingest`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assetmatch.cli.console import emit, say, warn
from assetmatch.cli.options import Json, WorkspaceDir
from assetmatch.cli.progress import opened

if TYPE_CHECKING:
    from assetmatch.api.catalog import Ingested
    from assetmatch.api.history import IngestedHistory
    from assetmatch.catalogs.diff import Changes, TableChange

_SHOWN = 20


def ingest(
    sources: Annotated[
        list[str] | None,
        typer.Argument(metavar="[SOURCE]...", help="Catalog files, folders or database URLs."),
    ] = None,
    add: Annotated[bool, typer.Option("--add", help="Add to the catalog instead of replacing it.")] = False,
    ordered: Annotated[
        Path | None, typer.Option("--ordered", help="A list of the assets that are already ordered.")
    ] = None,
    history: Annotated[
        list[Path] | None,
        typer.Option("--history", help="Past requests with their tables or SQL. Can be repeated."),
    ] = None,
    profile: Annotated[
        bool,
        typer.Option("--profile", help="Sample a live database's rows, to confirm keys, links and codes."),
    ] = False,
    workspace: WorkspaceDir = None,
    as_json: Json = False,
) -> None:
    """Read a catalog: CSV, Excel, JSON Lines, SQL DDL, dbt artifacts or a live database."""
    from assetmatch.api import catalog

    with opened(workspace) as space:
        done = (
            catalog.ingest(space, sources or [], add=add, ordered=ordered, profile=profile)
            if sources or ordered or profile or not history
            else None
        )
    if done:
        from assetmatch.cli.model.reading import report_ingest

        _show_catalog(done, as_json)
        report_ingest(space, done.changes.since if done.changes else None, as_json)
    if history:
        from assetmatch.api.history import ingest_history

        _show_history(ingest_history(space, history, add=add), as_json)


def _show_history(past: "IngestedHistory", as_json: bool) -> None:
    warn(_first([f"Skipped {item.where}: {item.why}" for item in past.skipped]))
    if as_json:
        emit([past])
    else:
        say(f"History {past.version}: {past.requests:,} past requests, {past.joins:,} joins.", "bold")


def _show_catalog(done: "Ingested", as_json: bool) -> None:
    warn(_first(list(done.warnings)))
    warn(_first([f"Skipped {item.where}: {item.why}" for item in done.skipped]))
    if as_json:
        emit([done])
        return
    say(f"Catalog {done.version}: {done.tables:,} tables, {done.fields:,} fields.", "bold")
    if done.profiled:
        say(f"The rows of {done.profiled:,} tables are profiled; see `assetmatch describe TABLE`.")
    if done.changes:
        _show_changes(done.changes)


def _show_changes(changes: "Changes") -> None:
    say(
        f"Since catalog {changes.since}: {len(changes.added):,} added, {len(changes.dropped):,} dropped, "
        f"{len(changes.changed):,} changed."
    )
    for sign, style, lines in (
        ("+", "green", list(changes.added)),
        ("-", "red", list(changes.dropped)),
        ("~", "yellow", [_describe(change) for change in changes.changed]),
    ):
        for line in _first(lines):
            say(f"  {sign} {line}", style)


def _describe(change: "TableChange") -> str:
    fields = {"+": change.added_fields, "-": change.dropped_fields, "~": change.changed_fields}
    parts = [*change.attributes, *(sign + name for sign, names in fields.items() for name in names)]
    return f"{change.table}: {', '.join(_first(parts))}"


def _first(lines: list[str]) -> list[str]:
    more = len(lines) - _SHOWN
    return [*lines[:_SHOWN], f"and {more:,} more; --json lists them all"] if more > 0 else lines
