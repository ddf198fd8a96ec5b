"""`assetmatch search`"""

from typing import Annotated

import typer
from rich.table import Table

from assetmatch.cli import options
from assetmatch.cli.console import emit, out, safe, say, warn
from assetmatch.cli.progress import opened


def search(
    query: Annotated[list[str], typer.Argument(metavar="QUERY...", help="A table's name, or any words.")],
    limit: Annotated[int, typer.Option("--limit", min=1, help="The most tables to show.")] = 20,
    layer: options.Layers = None,
    period: options.Periods = None,
    domain: options.Domains = None,
    asset_type: options.AssetTypes = None,
    delisted: options.Delisted = False,
    workspace: options.WorkspaceDir = None,
    as_json: options.Json = False,
) -> None:
    """Look tables up by name or by words, and see which field matched."""
    from assetmatch.api.search import search_catalog

    filters = options.stated_filters(layer, period, domain, asset_type)
    with opened(workspace) as space:
        searched = search_catalog(space, " ".join(query), filters, limit, delisted)
    found = searched.tables
    warn(searched.degraded)
    if as_json:
        emit(found)
    elif not found:
        say("No table matches.")
    else:
        table = Table("Table", "Title", "Layer", "Matched fields", box=None, header_style="dim")
        table.columns[0].overflow = "fold"
        for each in found:
            fields = ", ".join(field.title or field.name for field in each.fields)
            table.add_row(
                *map(safe, (each.table, each.title, each.layer, fields)), style="bold" if each.exact else None
            )
        out().print(table)
