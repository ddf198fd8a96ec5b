"""One module a file format. Each reads a file into a `Document`, and decides nothing about its meaning."""

from importlib import import_module
from pathlib import Path

from assetmatch.intake.document import Document
from assetmatch.workspace.config import Config
from assetmatch.workspace.files import check_limit
from assetmatch.workspace.grid import GRID_SUFFIXES

FORMATS = {
    **dict.fromkeys(GRID_SUFFIXES, "workbook"),
    **dict.fromkeys((".txt", ".md", ".markdown"), "text"),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".webp", ".bmp"), "picture"),
    ".docx": "word",
    ".pdf": "pdf",
}


def read_document(path: Path, suffix: str, config: Config) -> Document:
    document: Document = import_module(f"{__name__}.{FORMATS[suffix]}").read(path, config)
    return document


def check_size(path: Path, count: int, config: Config) -> None:
    check_limit(path, count, "cells or lines", "requirements.max_cells", config.requirements.max_cells)
