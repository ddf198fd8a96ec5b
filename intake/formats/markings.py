"""What an .xlsx file shows beside its text: what is struck out, and what is hidden."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from assetmatch.workspace.extents import column_index, sheet_parts

_ADDRESS = re.compile(r"([A-Z]{1,3})(\d+)")


@dataclass(frozen=True)
class Markings:
    """Rows and columns are counted from 0."""

    struck: set[tuple[int, int]] = field(default_factory=set)
    partly_struck: dict[str, str] = field(default_factory=dict)
    """A cell's whole text, and what is left of it."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


def read_markings(archive: ZipFile) -> dict[str, Markings]:
    """By sheet. Most files have none, and are not parsed a second time."""
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    styles = _parsed(archive, "xl/styles.xml", b"strike")
    fonts = {str(at) for at, font in enumerate(styles.findall("{*}fonts/{*}font")) if _is_struck(font)}
    struck = {
        str(at) for at, style in enumerate(styles.findall("{*}cellXfs/{*}xf")) if style.get("fontId") in fonts
    }
    shared = _partly_struck(_parsed(archive, "xl/sharedStrings.xml", b"strike").findall("{*}si"))
    found = {}
    for name, part in sheet_parts(archive).items():
        sheet = _parsed(archive, part, b"<" if struck else rb"strike|hidden=.[1t]")
        cells = (cell.get("r", "") for cell in sheet.iterfind(".//{*}c") if cell.get("s") in struck)
        columns = (one for one in sheet.iterfind("{*}cols/{*}col") if _is_hidden(one))
        found[name] = Markings(
            {(int(at[2]) - 1, column_index(at[1])) for at in map(_ADDRESS.match, cells) if at},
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


def _is_struck(font: Element | None) -> bool:
    strike = font.find("{*}strike") if font is not None else None
    return strike is not None and strike.get("val") not in ("0", "false")


def _partly_struck(strings: list[Element]) -> dict[str, str]:
    changed = {}
    for string in strings:
        runs = [(run.findtext("{*}t", ""), _is_struck(run.find("{*}rPr"))) for run in string.findall("{*}r")]
        if any(struck for _, struck in runs):
            changed["".join(text for text, _ in runs).strip()] = "".join(
                t for t, struck in runs if not struck
            ).strip()
    return changed
