"""A copy of the user's own workbook, with the answer beside each wanted field.

An .xlsx file is changed in place, cell by cell: loading and saving it with a workbook library would lose
its charts, shapes and computed values.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.extents import column_index, column_letters, sheet_parts
from assetmatch.workspace.files import open_archive, read_bytes, reading
from assetmatch.workspace.grid import GRID_SUFFIXES, Grid, grids_of
from assetmatch.workspace.sheets import UndatedZip, cell_text, save_book, writing

_At = tuple[int, int]
"""A row and a column, counted from 0."""
_Answers = dict[_At, list[str]]

_SOURCE = re.compile(r"(?:(.*)!)?([A-Z]{1,3})(\d+)(?:#(\d+))?", re.DOTALL)
_ADDRESS = re.compile(r"([A-Z]{1,3})(\d+)")
_ROWS, _COLUMNS = 1_048_576, 16_384
_WIDTH = "32"


def annotated_suffix(original: Path) -> str | None:
    """What the copy's name must end in; None if `original` is no workbook or CSV file."""
    suffix = original.suffix.lower()
    return None if suffix not in GRID_SUFFIXES else ".xlsm" if suffix == ".xlsm" else ".xlsx"


def annotate(
    original: Path,
    answers: Mapping[str, Sequence[str]],
    headers: Sequence[str],
    out: Path,
    settings: InputSettings,
) -> None:
    """`answers` has, for a `Wanted.source`, a text for each of `headers`.

    They go to the right of all else, or below it where the fields run across. An .xls, .ods or CSV file
    is copied as .xlsx, with its text and merged cells.
    """
    if out.exists() and original.exists() and out.samefile(original):
        raise BadInput("bad_out", f"{out} is the original, which is never changed. Give another name.")
    data = read_bytes(original, settings)
    grids = {grid.name: grid for grid in grids_of(original, data, settings)}
    by_sheet = _by_sheet(answers)
    if missing := [name for name in by_sheet if name not in grids]:
        raise BadInput("changed_file", f"{original} no longer has the sheet '{missing[0]}'. Run it again.")
    with reading(original, data, "a workbook"):
        if not (data.startswith(b"PK") and "xl/workbook.xml" in ZipFile(BytesIO(data)).namelist()):
            data = _as_xlsx(list(grids.values()))
        archive = open_archive(original, data, settings)
        parts = sheet_parts(archive)
        names = dict(zip(grids, parts, strict=False)) | {name: name for name in parts}
        changed = {
            parts[names[name]]: _answered(
                original, archive.read(parts[names[name]]), grids[name], found, headers
            )
            for name, found in by_sheet.items()
        }
        entries = {name: changed.get(name) or archive.read(name) for name in archive.namelist()}
    with writing(out) as aside, UndatedZip(aside, "w", ZIP_DEFLATED) as copy:
        for name, content in entries.items():
            copy.writestr(name, content)


def _by_sheet(answers: Mapping[str, Sequence[str]]) -> dict[str, _Answers]:
    """The fields of one cell share their answer cells, a numbered line each."""
    cells: dict[tuple[str, _At], dict[int, Sequence[str]]] = defaultdict(dict)
    for source, texts in answers.items():
        if at := _SOURCE.fullmatch(source):
            cells[at[1] or "", (int(at[3]) - 1, column_index(at[2]))][int(at[4] or 1)] = texts
    sheets: dict[str, _Answers] = defaultdict(dict)
    for (sheet, cell), several in cells.items():
        lines = [
            [f"{n}. {text}" if len(several) > 1 else text for text in several[n]] for n in sorted(several)
        ]
        sheets[sheet][cell] = ["\n".join(column) for column in zip(*lines, strict=False)]
    return sheets


def _placed(answers: _Answers, headers: Sequence[str], size: _At) -> dict[_At, str]:
    """Where each text goes, outside the `size` rows and columns that are in use."""
    in_row, in_column = Counter(row for row, _ in answers), Counter(column for _, column in answers)
    lists: dict[tuple[bool, int], dict[int, list[str]]] = defaultdict(dict)
    for (row, column), texts in sorted(answers.items()):
        across = in_row[row] > max(in_column[column], 2)
        lists[across, row if across else column][column if across else row] = texts
    placed = {}
    free = {True: size[0] + 1, False: size[1]}
    for (across, line), listed in lists.items():
        first = min(listed)
        several = sum(other == across for other, _ in lists) > 1
        of = f" ({line + 1 if across else column_letters(line)})" if several else ""
        titles = [header + of for header in headers]
        if first:
            listed[first - 1] = titles
        else:  # No room before the first field, so the headers follow the last.
            listed[max(listed) + 1] = titles
        for along, texts in listed.items():
            for offset, text in enumerate(texts, start=free[across]):
                placed[(offset, along) if across else (along, offset)] = text
        free[across] += max(map(len, listed.values())) + across
    return placed


def _answered(path: Path, xml: bytes, grid: Grid, answers: _Answers, headers: Sequence[str]) -> bytes:
    sheet = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
    space = str(sheet.tag).removesuffix("worksheet")
    (data,) = sheet.iterfind(space + "sheetData")
    rows = _addressed(data)
    used = [at for at, cell in _cells(rows).items() if len(cell)]
    used += [_at(merge.get("ref", "").rpartition(":")[2]) for merge in sheet.iter(space + "mergeCell")]
    used += [*answers, grid.position(len(grid.rows) - 1, len(grid.rows[0]) - 1)]
    # What lies far out, such as a stray cell in the last column, need only not be written over.
    near = [at for at in used if at[0] < _ROWS - 1000 and at[1] < _COLUMNS - 1000] or [*answers]
    placed = _placed(
        answers, headers, (max(row for row, _ in near) + 1, max(column for _, column in near) + 1)
    )
    if placed.keys() & set(used) or any(row >= _ROWS or column >= _COLUMNS for row, column in placed):
        raise BadInput(
            "no_room", f"{path}: sheet {grid.name} has no free cells. Clear its last rows and columns."
        )
    cells = _cells(rows)
    for (row, column), text in placed.items():
        if row not in rows:
            rows[row] = etree.SubElement(data, space + "row", r=str(row + 1))
        if (row, column) in cells:
            rows[row].remove(cells[row, column])
        cell = etree.SubElement(rows[row], space + "c", r=f"{column_letters(column)}{row + 1}", t="inlineStr")
        etree.SubElement(etree.SubElement(cell, space + "is"), space + "t").text = cell_text(text)
    for row in {row for row, _ in placed}:
        rows[row].attrib.pop("spans", None)
        rows[row][:] = sorted(rows[row], key=lambda cell: _at(cell.get("r", "XFD1")))
    data[:] = [rows[row] for row in sorted(rows)]
    for dimension in sheet.iterfind(space + "dimension"):
        last_row, last_column = (max(line) for line in zip(*used, *placed, strict=True))
        dimension.set("ref", f"A1:{column_letters(last_column)}{last_row + 1}")
    _widen(sheet, data, {column for _, column in placed} - {column for _, column in used})
    return bytes(etree.tostring(sheet, xml_declaration=True, encoding="UTF-8", standalone=True))


def _at(address: str) -> _At:
    found = _ADDRESS.fullmatch(address)
    return (int(found[2]) - 1, column_index(found[1])) if found else (0, 0)


def _addressed(data: etree._Element) -> dict[int, etree._Element]:
    """The rows by number. An address that was left out, as following from the last, is written in."""
    rows, number = {}, 0
    for row in data.iterfind("{*}row"):
        number, column = int(row.get("r", number + 1)), -1
        row.set("r", str(number))
        for cell in row.iterfind("{*}c"):
            column = _at(cell.get("r", ""))[1] if cell.get("r") else column + 1
            cell.set("r", f"{column_letters(column)}{number}")
        rows[number - 1] = row
    return rows


def _cells(rows: dict[int, etree._Element]) -> dict[_At, etree._Element]:
    return {_at(cell.get("r", "")): cell for row in rows.values() for cell in row.iterfind("{*}c")}


def _widen(sheet: etree._Element, data: etree._Element, columns: set[int]) -> None:
    """Only columns that the user has not set up."""
    space = str(sheet.tag).removesuffix("worksheet")
    known = sheet.find(space + "cols")
    if known is None:
        known = etree.Element(space + "cols")
    spans = [range(int(one.get("min", 1)) - 1, int(one.get("max", 1))) for one in known]
    for column in columns:
        if not any(column in span for span in spans):
            number = str(column + 1)
            etree.SubElement(known, space + "col", min=number, max=number, width=_WIDTH, customWidth="1")
    if len(known):
        known[:] = sorted(known, key=lambda one: int(one.get("min", 1)))
        data.addprevious(known)


def _as_xlsx(grids: list[Grid]) -> bytes:
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.worksheets[0])
    for grid in grids:
        sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]]", " ", grid.name)[:31] or "Sheet1")
        sheet.sheet_state = "hidden" if grid.hidden else "visible"
        for r, row in enumerate(grid.rows):
            for c, text in enumerate(row):
                if text:
                    at = grid.position(r, c)
                    sheet.cell(at[0] + 1, at[1] + 1, cell_text(text)).data_type = "s"
        for top, left, bottom, right in grid.merges:
            sheet.merged_cells.add(f"{column_letters(left)}{top + 1}:{column_letters(right)}{bottom + 1}")
    save_book(book, saved := BytesIO())
    return saved.getvalue()
