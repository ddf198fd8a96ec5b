"""How far a packed workbook's cells reach, found before they are read.

The workbook library holds a sheet as one rectangle, so a stray cell in the last column would take gigabytes.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from io import BytesIO
from xml.etree.ElementTree import fromstring, iterparse
from zipfile import ZipFile

_CELL = re.compile(rb"""<(?:\w+:)?c (?:[^>]*? )??r=["']([A-Z]{1,3})(\d+)["'][^>]*+(?<!/)>(?!</)""")
_ANY_CELL = re.compile(rb"<((?:\w+:)?c) [^>]*+(?:(?<=/)>|>.*?</\1>)", re.DOTALL)
_NO_RESULT = re.compile(rb"f>(?<=[/:]f>)(?!\s*<(?:\w+:)?v>(?!0?<))")
"""The end of a formula, before no value, an empty one or 0."""
_ODS_TAG = re.compile(rb"<(/?)table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^>]*)>")
_ODS_COUNT = re.compile(rb'number-(?:rows|columns)-repeated="(\d+)"')


@dataclass(frozen=True)
class Extent:
    """The rows and columns, counted from 0, in which one sheet has content."""

    cells: int
    rows: set[int]
    columns: set[int]
    may_lack_values: bool
    """It has errors, or formulas whose results may not be stored."""

    @property
    def area(self) -> int:
        return (max(self.rows, default=-1) + 1) * (max(self.columns, default=-1) + 1)

    @property
    def sparse(self) -> bool:
        return self.area > 100_000 + 10 * self.cells


def column_letters(column: int) -> str:
    letters, number = "", column + 1
    while number:
        number, last = divmod(number - 1, 26)
        letters = chr(65 + last) + letters
    return letters


def column_index(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def with_short_gaps(used: Iterable[int]) -> tuple[int, ...]:
    """The used lines, and of each run of empty ones only the last."""
    return tuple(sorted({line for one in used for line in (one - 1, one) if line >= 0}))


def sheet_parts(archive: ZipFile) -> dict[str, str]:
    """For each sheet of an .xlsx file, by name, the entry that holds its cells."""
    links = fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    entries = {name.lower().replace("\\", "/"): name for name in archive.namelist()}
    parts = {}
    for sheet in fromstring(archive.read("xl/workbook.xml")).findall(".//{*}sheet"):
        target = next((targets.get(id, "") for key, id in sheet.items() if key.endswith("}id")), "")
        if part := entries.get("xl/" + target.lower().lstrip("/").removeprefix("xl/")):
            parts[sheet.attrib["name"]] = part
    return parts


def xlsx_extent(archive: ZipFile, part: str, most: int) -> Extent:
    """Stops counting once it is past `most` cells."""
    cells, rows, columns = 0, set[bytes](), set[bytes]()
    may_lack_values = False
    for chunk in _chunks(archive, part):
        may_lack_values = may_lack_values or b't="e"' in chunk or bool(_NO_RESULT.search(chunk))
        if found := _CELL.findall(chunk):
            cells += len(found)
            letters, numbers = zip(*found, strict=True)
            columns.update(letters)
            rows.update(numbers)
        if cells > most:
            break
    across = {column_index(one.decode()) for one in columns}
    return Extent(cells, {int(row) - 1 for row in rows}, across, may_lack_values)


def valueless_cells(archive: ZipFile, part: str) -> dict[str, str]:
    """By address, each formula whose result was never stored, and each error such as #REF!.

    A script that writes a workbook stores no result, or else a 0 and a request to work all of them out.
    """
    is_zero_a_stand_in = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
    found = {}
    with archive.open(part) as sheet:
        for _, element in iterparse(sheet):
            if element.tag.endswith("}c"):
                formula, value = element.findtext("{*}f"), element.findtext("{*}v") or ""
                is_a_stand_in = not value or (value == "0" and is_zero_a_stand_in)
                is_stored = element.get("t") in ("str", "inlineStr") or not is_a_stand_in
                if element.get("t") == "e" or (formula is not None and not is_stored):
                    found[element.get("r", "")] = value if element.get("t") == "e" else f"={formula}"
            elif element.tag.endswith("}row"):
                element.clear()
    return found


def ods_area(archive: ZipFile) -> int:
    """The cells in the rectangles of all sheets. One tag of this format can stand for a million."""
    total = row = column = height = width = rows = 0
    for chunk in _chunks(archive, "content.xml"):
        for closing, tag, attributes in _ODS_TAG.findall(chunk):
            repeats = int(count[1]) if (count := _ODS_COUNT.search(attributes)) else 1
            if tag == b"table":
                total, row, rows, height, width = total + height * width, 0, 0, 0, 0
            elif tag == b"table-row" and not closing:
                row, rows, column = row + rows, repeats, 0
            elif not closing:
                column += repeats
                if b"value-type" in attributes:
                    height, width = row + rows, max(width, column)
    return total + height * width


def squeezed(archive: ZipFile, kept: dict[str, tuple[tuple[int, ...], tuple[int, ...]]]) -> bytes:
    """The workbook with each entry of `kept` cut down to the given rows and columns."""
    result = BytesIO()
    with ZipFile(result, "w") as copy:
        for name in archive.namelist():
            content = archive.read(name)
            copy.writestr(name, _squeeze(content, *kept[name]) if name in kept else content)
    return result.getvalue()


def _squeeze(sheet: bytes, rows: tuple[int, ...], columns: tuple[int, ...]) -> bytes:
    """Merged ranges keep their old addresses."""
    row_of = {old + 1: new + 1 for new, old in enumerate(rows)}
    column_of = {
        column_letters(old).encode(): column_letters(new).encode() for new, old in enumerate(columns)
    }

    def moved(cell: re.Match[bytes]) -> bytes:
        if not (at := _CELL.match(cell[0])):
            return b""
        address = b"%s%d" % (column_of[at[1]], row_of[int(at[2])])
        return cell[0][: at.start(1)] + address + cell[0][at.end(2) :]

    return _ANY_CELL.sub(moved, sheet)


def _chunks(archive: ZipFile, name: str) -> Iterator[bytes]:
    """Each ends between two tags."""
    rest = b""
    with archive.open(name) as entry:
        while chunk := entry.read(1 << 22):
            text = rest + chunk
            cut = max(text.rfind(b"<", len(rest)), 0) or len(text)
            yield text[:cut]
            rest = text[cut:]
    yield rest
