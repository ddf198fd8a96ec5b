"""Workbooks and CSV files."""

from dataclasses import replace
from pathlib import Path

from assetmatch.intake.document import EMPTY, Cell, Document, Rows, Sheet
from assetmatch.intake.formats import check_size
from assetmatch.intake.formats.markings import Markings, read_markings
from assetmatch.intake.formats.package import pictures_in, side_texts
from assetmatch.intake.model import Skipped
from assetmatch.workspace.config import Config
from assetmatch.workspace.degraded import HIDDEN_SHEET, NO_STORED_VALUE
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import empty_file, open_archive, read_bytes, reading
from assetmatch.workspace.grid import Grid, grids_of


def read(path: Path, config: Config) -> Document:
    data = read_bytes(path, config.inputs)
    document = Document([])
    grids = grids_of(path, data, config.inputs)
    check_size(
        path, sum(len(row) - row.count("") for grid in grids if not grid.hidden for row in grid.rows), config
    )
    markings: dict[str, Markings] = {}
    if data.startswith(b"PK"):
        with reading(path, data, "a workbook"):
            archive = open_archive(path, data, config.inputs)
            markings = read_markings(archive, [grid.name for grid in grids if not grid.hidden])
            document.pictures = pictures_in(archive)
            document.skipped += side_texts(archive)
    for grid in grids:
        if grid.hidden:
            document.skipped.append(Skipped(f"sheet {grid.name}", "it is hidden"))
            document.degraded.append(HIDDEN_SHEET(file=path.name, sheet=grid.name))
        else:
            _list_valueless(path, grid, document)
            rows = _rows(grid, markings.get(grid.name, Markings()), document) if grid.rows else []
            document.sheets.append(Sheet(grid.name, [rows]))
    if not (grids or document.pictures):
        raise empty_file(path)
    if grids and not document.sheets:
        raise BadInput("no_requirement", f"{path}: only hidden sheets hold anything. Unhide the one to read.")
    return document


def _list_valueless(path: Path, grid: Grid, document: Document) -> None:
    for place, text in grid.valueless.items():
        is_a_formula = text.startswith("=")
        why = f"the formula '{text[:60]}' has no stored value" if is_a_formula else f"it is the error {text}"
        document.skipped.append(Skipped(place, why))
    if grid.valueless:
        first = next(iter(grid.valueless))
        document.degraded.append(NO_STORED_VALUE(file=path.name, count=len(grid.valueless), place=first))


def _rows(grid: Grid, markings: Markings, document: Document) -> Rows:
    def cell(row: int, column: int, text: str) -> Cell:
        place, at = grid.place(row, column), grid.position(row, column)
        if at[0] in markings.hidden_rows or at[1] in markings.hidden_columns:
            document.skipped.append(Skipped(place, f"'{text[:60]}' is hidden"))
            return EMPTY
        if text in markings.partly_struck:
            document.skipped.append(Skipped(place, f"a part of '{text[:200]}' is struck out"))
            text = markings.partly_struck[text]
        return Cell(text, place, at in markings.struck, bold=at in markings.bold)

    rows = [
        [cell(r, c, text) if text else EMPTY for c, text in enumerate(row)] for r, row in enumerate(grid.rows)
    ]
    room = len(rows) * len(rows[0])
    for top, left, bottom, right in grid.merges:
        # Merged ranges do not overlap, so only a damaged file runs out of room.
        room -= (bottom - top + 1) * (right - left + 1)
        if (first := rows[top][left]).text and room >= 0:
            for row in rows[top : bottom + 1]:
                row[left : right + 1] = [replace(first, copy=True)] * (right - left + 1)
            rows[top][left] = first
    return rows
