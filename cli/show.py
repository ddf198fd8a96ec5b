"""`assetmatch show`"""

from typing import TYPE_CHECKING, Annotated

import typer

from assetmatch.cli import console, options
from assetmatch.cli.console import emit, out, say
from assetmatch.cli.deliver import deliver, exit_if
from assetmatch.cli.progress import opened
from assetmatch.workspace.errors import BadInput

if TYPE_CHECKING:
    from assetmatch.catalogs import model


def show(
    what: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[WHAT]...", help="A run's id, a table, or a kind and an id such as `release 1`."
        ),
    ] = None,
    id: Annotated[str | None, typer.Option("--id", help="Only this requirement of a batch.")] = None,
    preview: options.Preview = False,
    preview_rows: options.PreviewRows = None,
    warehouse: options.Warehouse = None,
    workspace: options.WorkspaceDir = None,
    as_json: options.Json = False,
) -> None:
    """Show a run (the current one by default), a table of the catalog, or any stored artifact."""
    from assetmatch.api import stored
    from assetmatch.catalogs import model
    from assetmatch.cli.calibrate import show_calibration
    from assetmatch.matcher.judges.record import Calibration
    from assetmatch.matcher.results import Run

    with opened(workspace) as space:
        previewer = options.previewer_of(space, preview, warehouse, preview_rows)
        found = stored.find(space, " ".join(what or ["run"]), id)
    if isinstance(found, Run):
        exit_if(deliver(found, as_json, previewer=previewer))
    elif previewer:
        raise BadInput("bad_usage", "Only a run's answers have a preview. Give a run's id, or leave it out.")
    elif as_json:
        emit(found if isinstance(found, list) else [found])
    elif isinstance(found, model.Table):
        _show_table(found)
    elif isinstance(found, Calibration):
        show_calibration(found)
    elif isinstance(found, list):
        from assetmatch.cli.parse import show_requirement

        for requirement in found:
            show_requirement(requirement, out())
    else:
        facts = {"created": found.created, "checksum": found.checksum, **found.summary, **found.inputs}
        say("\n".join(f"{name}: {value}" for name, value in facts.items()))


def _show_table(table: "model.Table") -> None:
    say(f"{table.id}  {table.title}", "bold")
    facts = [
        table.layer,
        table.period,
        table.domain,
        table.asset_type,
        table.category,
        table.subcategory,
        table.system,
    ]
    facts += [
        "ordered" * table.ordered,
        "delisted" * (not table.listed),
        table.copy_of and f"a copy of {table.copy_of}",
        f"stands for {len(table.shards):,} tables, from {table.shards[0]} on" if table.shards else "",
    ]
    for line in filter(None, [" · ".join(filter(None, facts)), table.description, table.notes]):
        say(line)
    rows = ((one.name, one.title, one.type, _key(one), one.description) for one in table.fields)
    console.table(("Field", "Title", "Type", "Key", "Notes"), rows)


def _key(field: "model.Field") -> str:
    if field.references:
        return f"→ {field.references}"
    return "primary" if field.primary_key else "partition" if field.partition else ""
