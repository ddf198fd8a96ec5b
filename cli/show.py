"""`assetmatch show`"""

from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table

from assetmatch.cli import options
from assetmatch.cli.console import emit, out, safe, say
from assetmatch.cli.deliver import deliver
from assetmatch.cli.progress import opened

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
        found = stored.find(space, " ".join(what or ["run"]), id)
    if isinstance(found, Run):
        deliver(found, as_json)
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
    ]
    for line in filter(None, [" · ".join(filter(None, facts)), table.description, table.notes]):
        say(line)
    fields = Table("Field", "Title", "Type", "Key", "Notes", box=None, header_style="dim")
    for field in table.fields:
        key = (
            f"→ {field.references}"
            if field.references
            else "primary" * field.primary_key or "partition" * field.partition
        )
        fields.add_row(*map(safe, (field.name, field.title, field.type, key, field.description)))
    out().print(fields)
