"""A workbook or a CSV file as grids of text."""

import csv
import io
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime, time
from itertools import chain, compress, count, islice
from pathlib import Path
from typing import NamedTuple

from assetmatch.workspace import extents
from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.degraded import NO_STORED_VALUE
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import check_limit, decode, empty_file, open_archive, read_bytes, reading

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
GRID_SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)

_PACKED, _COMPOUND = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_LAST_LINE = "\uffff"
_Lines = tuple[int, ...]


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
    kept: tuple[_Lines, _Lines] | None = None
    """For a sheet that is nearly all gaps, its own rows and columns that `rows` holds."""
    valueless: dict[str, str] = field(default_factory=dict)
    """By place, the formulas with no stored result and the errors, whose cells hold no text."""

    def position(self, row: int, column: int) -> tuple[int, int]:
        """Where `rows[row][column]` is in the sheet, counted from 0."""
        return (self.kept[0][row], self.kept[1][column]) if self.kept else (row, column)

    def place(self, row: int, column: int) -> str:
        """What a person calls `rows[row][column]`, such as Sheet1!B3."""
        row, column = self.position(row, column)
        address = f"{extents.column_letters(column)}{row + 1}"
        return f"{self.name}!{address}" if self.name else address


def read_grids(path: Path, settings: InputSettings) -> list[Grid]:
    """Every sheet that holds any text or formula, hidden ones too."""
    if not (grids := grids_of(path, read_bytes(path, settings), settings)):
        raise empty_file(path)
    return grids


def grids_of(path: Path, data: bytes, settings: InputSettings) -> list[Grid]:
    """As `read_grids`, for a file that is already read, and that may hold no text."""
    if data.startswith((_PACKED, _COMPOUND)) or path.suffix.lower() in WORKBOOK_SUFFIXES:
        with reading(path, data, "a workbook"):
            grids = list(_sheets(path, data, settings))
    else:
        grids = [_delimited(path, decode(path, data, settings), settings)]
    places = [place for grid in grids for place in grid.valueless]
    if places and not any(grid.rows for grid in grids):
        raise BadInput("no_stored_value", NO_STORED_VALUE(file=path, count=len(places), place=places[0]))
    return [grid for grid in grids if grid.rows or grid.valueless]


def _check_cells(path: Path, cells: int, settings: InputSettings) -> None:
    check_limit(path, cells, "cells", "inputs.max_cells", settings.max_cells)


def _delimited(path: Path, text: str, settings: InputSettings) -> Grid:
    csv.field_size_limit(2**31 - 1)
    if text[:4].lower() == "sep=" and text[5:6] in ("\r", "\n") and text[4] not in '"\r\n':
        delimiter, text = text[4], text[5:].lstrip("\r\n")
    else:
        delimiter = max("\t,;|", key=lambda one: _agreement(text[:1_000_000], one))
    lines = chain(io.StringIO(text, newline=""), [_LAST_LINE])
    rows, cells = [], 0
    for row in csv.reader(lines, delimiter=delimiter, skipinitialspace=True):
        rows.append(_trimmed([cell.strip() for cell in row]))
        cells += len(rows[-1]) or 1
        _check_cells(path, cells - 1, settings)
    # A quote that is never closed takes in the rest of the file, and with it the line added above.
    if rows.pop() != [_LAST_LINE]:
        raise BadInput(
            "unclosed_quote",
            f'{path}, row {len(rows) + 1}: a quote (") is never closed. Close it or remove it.',
        )
    kept = None
    if len(rows) * max(map(len, rows), default=0) > 100_000 + 10 * sum(
        len(row) - row.count("") for row in rows
    ):
        used = {column for row in rows for column in compress(count(), row)}
        kept = extents.with_short_gaps(compress(count(), rows)), extents.with_short_gaps(used)
        _check_cells(path, len(kept[0]) * len(kept[1]), settings)
        rows = [[rows[row][column] for column in kept[1] if column < len(rows[row])] for row in kept[0]]
    return _grid("", rows, kept=kept)


def _agreement(text: str, delimiter: str) -> tuple[int, int]:
    """How many rows it cuts into the same number of cells, and that number."""
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    widths = [len(row) for row in islice(filter(None, rows), 200)]
    width, agreeing = max(
        Counter(w for w in widths if w > 1).items(), key=lambda pair: pair[::-1], default=(0, 0)
    )
    # A header has every column but no list inside a cell, so the right delimiter cuts it too.
    return agreeing, width if widths and widths[0] == width else 0


def _sheets(path: Path, data: bytes, settings: InputSettings) -> Iterator[Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    kept: dict[str, tuple[_Lines, _Lines]] = {}
    valueless: dict[str, dict[str, str]] = {}
    has_merges = True
    if data.startswith(_PACKED):
        archive = open_archive(path, data, settings)
        if "content.xml" in archive.namelist():
            has_merges = False  # The library reads none from this format.
            _check_cells(path, extents.ods_area(archive), settings)
        else:
            parts, area = extents.sheet_parts(archive), 0
            for name, part in parts.items():
                extent = extents.xlsx_extent(archive, part, settings.max_cells)
                if extent.sparse:
                    kept[name] = extents.with_short_gaps(extent.rows), extents.with_short_gaps(extent.columns)
                area += len(kept[name][0]) * len(kept[name][1]) if extent.sparse else extent.area
                _check_cells(path, area, settings)
                if extent.may_lack_values:
                    valueless[name] = extents.valueless_cells(archive, part)
            if kept:
                data = extents.squeezed(archive, {parts[name]: lines for name, lines in kept.items()})
    book, area = CalamineWorkbook.from_filelike(io.BytesIO(data)), 0
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=has_merges)
            area += sheet.height * sheet.width
            _check_cells(path, area, settings)
            rows = [
                _trimmed([cell.strip() if type(cell) is str else _text(cell) for cell in row])
                for row in sheet.to_python(skip_empty_area=False)
            ]
            merges = [Merge(*first, *last) for first, last in sheet.merged_cell_ranges] if has_merges else []
            grid = _grid(
                about.name, rows, merges, about.visible != SheetVisibleEnum.Visible, kept.get(about.name)
            )
            lacking = valueless.get(about.name, {})
            yield replace(grid, valueless={f"{about.name}!{at}": text for at, text in lacking.items()})


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(cell)


def _trimmed(row: list[str]) -> list[str]:
    return row if row and row[-1] else row[: max(compress(count(1), row), default=0)]


def _grid(
    name: str,
    rows: list[list[str]],
    merges: Iterable[Merge] = (),
    hidden: bool = False,
    kept: tuple[_Lines, _Lines] | None = None,
) -> Grid:
    while rows and not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    for row in rows:
        row += [""] * (width - len(row))
    down, across = kept or (range(len(rows)), range(width))
    clipped = (
        Merge(
            bisect_left(down, top),
            bisect_left(across, left),
            min(bisect_right(down, bottom), len(rows)) - 1,
            min(bisect_right(across, right), width) - 1,
        )
        for top, left, bottom, right in merges
    )
    inside = sorted(merge for merge in clipped if merge.top <= merge.bottom and merge.left <= merge.right)
    return Grid(name, rows, tuple(inside), hidden, kept)
