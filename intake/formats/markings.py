"""What an .xlsx file shows beside its text: what is bold, struck out or hidden."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from assetmatch.workspace.extents import column_index, sheet_parts

_ADDRESS = re.compile(r"([A-Z]{1,3})(\d+)")


@dataclass(frozen=True)
class Markings:
    """Rows and columns are counted from 0."""

    struck: set[tuple[int, int]] = field(default_factory=set)
    bold: set[tuple[int, int]] = field(default_factory=set)
    partly_struck: dict[str, str] = field(default_factory=dict)
    """A cell's whole text, and what is left of it."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


def read_markings(archive: ZipFile, sheets: Collection[str]) -> dict[str, Markings]:
    """By sheet."""
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    styles = _parsed(archive, "xl/styles.xml", b"<")
    struck, bold = _styles_with(styles, "strike"), _styles_with(styles, "b")
    shared = _partly_struck(_parsed(archive, "xl/sharedStrings.xml", b"strike").findall("{*}si"))
    found = {}
    for name, part in sheet_parts(archive).items():
        if name not in sheets:
            continue
        sheet = _parsed(archive, part, b"<" if struck or bold else rb"strike|hidden=.[1t]")
        columns = (one for one in sheet.iterfind("{*}cols/{*}col") if _is_hidden(one))
        found[name] = Markings(
            _cells_in(sheet, struck),
            _cells_in(sheet, bold),
            shared | _partly_struck(sheet.findall(".//{*}is")),
            {int(row.get("r", 0)) - 1 for row in sheet.iterfind(".//{*}row") if _is_hidden(row)},
            {
                at
                for one in columns
                for at in range(int(one.attrib["min"]) - 1, min(int(one.attrib["max"]), 16_384))
            },
        )
    return found


def _parsed(archive: ZipFile, name: str, only_if: bytes) -> Element:
    content = archive.read(name) if name in archive.namelist() else b""
    return fromstring(content) if re.search(only_if, content) else Element("none")


def _is_hidden(line: Element) -> bool:
    return line.get("hidden") in ("1", "true")


def _has(font: Element | None, look: str) -> bool:
    found = font.find("{*}" + look) if font is not None else None
    return found is not None and found.get("val") not in ("0", "false")


def _styles_with(styles: Element, look: str) -> set[str]:
    fonts = {str(at) for at, font in enumerate(styles.findall("{*}fonts/{*}font")) if _has(font, look)}
    return {
        str(at) for at, one in enumerate(styles.findall("{*}cellXfs/{*}xf")) if one.get("fontId") in fonts
    }


def _cells_in(sheet: Element, styles: set[str]) -> set[tuple[int, int]]:
    cells = (cell.get("r", "") for cell in sheet.iterfind(".//{*}c") if len(cell) and cell.get("s") in styles)
    return {(int(at[2]) - 1, column_index(at[1])) for at in map(_ADDRESS.match, cells) if at}


def _partly_struck(strings: list[Element]) -> dict[str, str]:
    changed = {}
    for string in strings:
        runs = [
            (run.findtext("{*}t", ""), _has(run.find("{*}rPr"), "strike")) for run in string.findall("{*}r")
        ]
        if any(struck for _, struck in runs):
            changed["".join(text for text, _ in runs).strip()] = "".join(
                t for t, struck in runs if not struck
            ).strip()
    return changed
