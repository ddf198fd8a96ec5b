"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assetmatch.cli import completion

if TYPE_CHECKING:
    from assetmatch.api.previews import Previewer
    from assetmatch.intake.model import Filter
    from assetmatch.semantic.access import Principal
    from assetmatch.vocab.facets import Facet
    from assetmatch.workspace.folder import Workspace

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
Layers = Annotated[
    list[str] | None, typer.Option("--layer", help="Only tables of this layer. Can be repeated.")
]
Periods = Annotated[list[str] | None, typer.Option("--period", help="Only tables of this period.")]
Domains = Annotated[list[str] | None, typer.Option("--domain", help="Only tables of this domain.")]
AssetTypes = Annotated[list[str] | None, typer.Option("--asset-type", help="Only assets of this type.")]
Delisted = Annotated[bool, typer.Option("--delisted", help="Take in delisted tables too.")]
Out = Annotated[Path | None, typer.Option("--out", help="A folder, or a file name, for the reports.")]
ApprovedBy = Annotated[
    str, typer.Option("--approved-by", help="The person who checked a provisional run, to publish it.")
]
Preview = Annotated[
    bool, typer.Option("--preview", help="Run each answer's SQL on the warehouse, and show its first rows.")
]
PreviewRows = Annotated[
    int | None, typer.Option("--preview-rows", metavar="N", help="Preview this many rows, in place of 20.")
]
Warehouse = Annotated[
    str | None,
    typer.Option("--warehouse", metavar="NAME", help="Preview on this one of semantic.warehouses."),
]
FromDraft = Annotated[str | None, typer.Option("--from", help="The id of a draft, in place of INPUT.")]
Code = Annotated[
    str, typer.Argument(metavar="MODEL", help="The model's code.", autocompletion=completion.models)
]
Version = Annotated[str | None, typer.Option("--release", help="A version, in place of the latest.")]
AsUser = Annotated[
    str | None, typer.Option("--as", metavar="USER", help="See only what this user would see on a server.")
]


def principal_of(name: str | None = None) -> "Principal":
    from assetmatch.semantic.access import Principal, local_user

    return local_user() if name is None else Principal(name)


def previewer_of(
    workspace: "Workspace", preview: bool, warehouse: str | None, rows: int | None
) -> "Previewer | None":
    """Any of the three options asks for a preview."""
    if not preview and warehouse is None and rows is None:
        return None
    from assetmatch.api.previews import previewer

    return previewer(workspace, warehouse, rows)


def stated_filters(*values: list[str] | None) -> list["Filter"]:
    """From the options for layer, period, domain and asset type, in that order."""
    from assetmatch.intake.model import Filter

    facets: tuple[Facet, ...] = ("layer", "period", "domain", "asset_type")
    return [Filter(facet, tuple(given)) for facet, given in zip(facets, values, strict=True) if given]
