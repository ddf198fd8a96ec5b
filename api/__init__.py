"""The Python API. The names here and in `testing` are public; the other modules beside this file may change.

Each is imported on first use, since every command imports this package and must start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

import assetmatch.workspace  # noqa: F401 (it turns telemetry off)

if TYPE_CHECKING:
    from assetmatch.api.client import Client
    from assetmatch.api.previews import Preview
    from assetmatch.catalogs.model import Field, Table
    from assetmatch.catalogs.protocol import CatalogReader, Reading, Skipped
    from assetmatch.catalogs.structure.model import Structure
    from assetmatch.intake.model import Filter, Requirement, Wanted
    from assetmatch.matcher.reports import ReportWriter
    from assetmatch.matcher.results import Candidate, Gap, Plan, Result, Run
    from assetmatch.semantic.answer import Answer
    from assetmatch.workspace.errors import AssetMatchError, BadInput, Refused, Unavailable
    from assetmatch.workspace.files import read_text, replacing
    from assetmatch.workspace.folder import Workspace

__all__ = [
    "Answer",
    "AssetMatchError",
    "BadInput",
    "Candidate",
    "CatalogReader",
    "Client",
    "Field",
    "Filter",
    "Gap",
    "Plan",
    "Preview",
    "Reading",
    "Refused",
    "ReportWriter",
    "Requirement",
    "Result",
    "Run",
    "Skipped",
    "Structure",
    "Table",
    "Unavailable",
    "Wanted",
    "Workspace",
    "read_text",
    "replacing",
]

_HOMES = {
    "api.client": ("Client",),
    "api.previews": ("Preview",),
    "catalogs.model": ("Field", "Table"),
    "catalogs.protocol": ("CatalogReader", "Reading", "Skipped"),
    "catalogs.structure.model": ("Structure",),
    "intake.model": ("Filter", "Requirement", "Wanted"),
    "matcher.reports": ("ReportWriter",),
    "matcher.results": ("Candidate", "Gap", "Plan", "Result", "Run"),
    "semantic.answer": ("Answer",),
    "workspace.errors": ("AssetMatchError", "BadInput", "Refused", "Unavailable"),
    "workspace.files": ("read_text", "replacing"),
    "workspace.folder": ("Workspace",),
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"assetmatch.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
