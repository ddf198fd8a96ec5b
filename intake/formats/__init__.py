"""One module a file format. Each reads a file into a `Document`, and decides nothing about its meaning."""

from importlib import import_module
from pathlib import Path

from assetmatch.intake.document import Document, texts_of
from assetmatch.intake.limits import Limits
from assetmatch.workspace.config import Config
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
    Limits(path, config.requirements).check_texts(
        one.text for sheet in document.sheets for one in texts_of(sheet)
    )
    return document


def check_size(path: Path, count: int, config: Config) -> None:
    """For a format that can count its cells or lines before it reads them."""
    Limits(path, config.requirements).check_cells(count)
