"""A workbook or a CSV file as grids of text."""

import csv
import io
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import read_bytes, read_text

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
GRID_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)


class Merge(NamedTuple):
    """Indexes into `Grid.rows`, both ends included. Only the top left cell holds the text."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass(frozen=True)
class Grid:
    name: str
    """The sheet's name; empty for a CSV file."""
    rows: list[list[str]]
    """Stripped text, in rows of equal length."""
    merges: tuple[Merge, ...] = ()
    hidden: bool = False

    def place(self, row: int, column: int) -> str:
        """What a person calls `rows[row][column]`, such as Sheet1!B3."""
        letters, number = "", column + 1
        while number:
            number, last = divmod(number - 1, 26)
            letters = chr(65 + last) + letters
        return f"{self.name}!{letters}{row + 1}" if self.name else f"{letters}{row + 1}"


def read_grids(path: Path, settings: InputSettings) -> list[Grid]:
    """Every sheet that holds any text, hidden ones too."""
    if path.suffix.lower() in WORKBOOK_SUFFIXES:
        grids = _sheets(path, settings)
    else:
        grids = [Grid("", _rectangle(split_rows(read_text(path, settings))))]
    if not (grids := [grid for grid in grids if grid.rows]):
        raise BadInput("empty_file", f"{path}: the file is empty. Check that it was saved.")
    return grids


def split_rows(text: str) -> list[list[str]]:
    csv.field_size_limit(2**31 - 1)

    def agreement(delimiter: str) -> int:
        rows = islice(csv.reader(io.StringIO(text[:1_000_000], newline=""), delimiter=delimiter), 200)
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    rows = csv.reader(io.StringIO(text, newline=""), delimiter=max("\t,;|", key=agreement))
    return [[cell.strip() for cell in row] for row in rows]


def _sheets(path: Path, settings: InputSettings) -> list[Grid]:
    import python_calamine as calamine

    data = read_bytes(path, settings)
    if not data:
        return []
    grids = []
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        merged = path.suffix.lower() != ".ods"
        for about in book.sheets_metadata:
            if about.typ == calamine.SheetTypeEnum.WorkSheet:
                sheet = book.get_sheet_by_name(about.name, load_merged_cells=merged)
                rows = [[_text(cell) for cell in row] for row in sheet.to_python(skip_empty_area=False)]
                merges = tuple(Merge(*a, *b) for a, b in sheet.merged_cell_ranges) if merged else ()
                hidden = about.visible != calamine.SheetVisibleEnum.Visible
                grids.append(Grid(about.name, _rectangle(rows), merges, hidden))
    except calamine.CalamineError as error:
        if isinstance(error, calamine.PasswordError) or "EncryptedPackage".encode("utf-16-le") in data:
            raise BadInput(
                "encrypted_file", f"{path}: the file is encrypted. Save a copy without the password."
            ) from None
        raise BadInput(
            "unreadable_file", f"{path}: this is not a workbook, or it is damaged. Save it again as .xlsx."
        ) from None
    return grids


def _text(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)


def _rectangle(rows: list[list[str]]) -> list[list[str]]:
    for row in rows:
        while row and not row[-1]:
            row.pop()
    while rows and not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    return [row + [""] * (width - len(row)) for row in rows]
