"""PDF files. A page without text is a scan, and is read as a picture."""

import logging
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

import pdfplumber

from assetmatch.intake.document import Cell, Document, Part, Rows, Sheet, padded
from assetmatch.intake.formats.boxes import Box, arrange
from assetmatch.intake.names import MARKER, joined
from assetmatch.workspace.config import Config
from assetmatch.workspace.files import check_limit, read_bytes, reading
from assetmatch.workspace.turns import give_way

_SCAN_PIXELS = 1800
_FEWEST_CHARACTERS = 20
_NUMBER = re.compile(r"\d[\d.,/-]*(?<![.,])")

# It logs each oddity of a font, which would land among our own warnings.
logging.getLogger("pdfminer").setLevel(logging.ERROR)


def read(path: Path, config: Config) -> Document:
    data = read_bytes(path, config.inputs)
    parts: list[Part] = []
    pictures = []
    with reading(path, data, "a PDF"), pdfplumber.open(BytesIO(data)) as pdf:
        check_limit(path, len(pdf.pages), "pages", "requirements.max_pages", config.requirements.max_pages)
        for page in pdf.pages:
            give_way()
            for part in _parts(path, page):
                last = parts[-1] if parts else None
                # A table that a page break cut goes on with the same columns.
                if isinstance(part, list) and isinstance(last, list) and len(last[0]) == len(part[0]):
                    last += [[Cell()] * len(part[0]), *part]
                else:
                    parts.append(part)
            if _is_mostly_picture(page):
                _rendered(page).save(saved := BytesIO(), "PNG", compress_level=1)
                pictures.append((f"page {page.page_number}, picture", saved.getvalue()))
            page.close()
    return Document([Sheet("", parts)], pictures=pictures)


def _parts(path: Path, page: Any) -> Iterator[Part]:
    place = f"page {page.page_number}, "
    if len(page.chars) < _FEWEST_CHARACTERS and page.images:
        from assetmatch.intake.formats.picture import recognise

        yield from arrange(recognise(path, _rendered(page)), place)
        return
    boxes = _boxes(page)
    tables = [table for table in page.filter(_is_not_shading).find_tables() if _is_whole(table, boxes)]
    boxes = [box for box in boxes if not any(_inside(box, table.bbox) for table in tables)]
    line = 1
    for number, table in enumerate(sorted(tables, key=lambda table: table.bbox[1]), start=1):
        above = [box for box in boxes if box.middle < table.bbox[1]]
        boxes = [box for box in boxes if box.middle >= table.bbox[1]]
        yield from arrange(above, place, line)
        line += len({round(box.middle) for box in above})
        yield _rows(table, f"{place}table {number}")
    yield from arrange(boxes, place, line)


def _is_mostly_picture(page: Any) -> bool:
    """A scanner's app adds a line of its own, and a pasted screenshot may have a title over it."""
    pictured = sum(image["width"] * image["height"] for image in page.images) / (page.width * page.height)
    return bool(pictured > 0.15) and _FEWEST_CHARACTERS <= len(page.chars) < 10 * _FEWEST_CHARACTERS


def _rendered(page: Any) -> Any:
    return page.to_image(resolution=72 * _SCAN_PIXELS / max(page.width, page.height)).original


def _is_not_shading(drawn: dict[str, Any]) -> bool:
    """A border may be drawn as a thin rectangle; a wide one that is only filled is a background."""
    return bool(drawn["object_type"] != "rect" or drawn["stroke"] or min(drawn["width"], drawn["height"]) < 3)


def _is_whole(table: Any, boxes: list[Box]) -> bool:
    """Where only a header or a few columns have borders, the text's own places say more."""
    beside = any(table.bbox[1] < box.middle < table.bbox[3] and not _inside(box, table.bbox) for box in boxes)
    return len(table.rows) > 1 and len(table.cells) > len(table.rows) and not beside


def _boxes(page: Any) -> list[Box]:
    """Runs of text, joined until a gap that is wider than any space."""
    boxes: list[Box] = []
    for word in page.extract_words(x_tolerance_ratio=0.12, keep_blank_chars=True):
        box = Box(word["text"].strip(), word["x0"], word["top"], word["x1"], word["bottom"])
        if box.text and boxes and _goes_on(boxes[-1], box):
            last = boxes.pop()
            box = Box(f"{last.text} {box.text}", last.left, last.top, box.right, last.bottom)
        if box.text:
            boxes.append(box)
    return boxes


def _goes_on(last: Box, box: Box) -> bool:
    near = abs(last.middle - box.middle) < box.height / 2 and -1 < box.left - last.right < 0.9 * box.height
    # A number is set flush right, and so nearly touches the next cell.
    return near and not (_NUMBER.fullmatch(last.text) and not box.text.startswith(tuple("年月日天个%")))


def _inside(box: Box, area: tuple[float, float, float, float]) -> bool:
    return area[0] <= (box.left + box.right) / 2 <= area[2] and area[1] <= box.middle <= area[3]


def _rows(table: Any, name: str) -> Rows:
    return padded(
        [
            [
                Cell(_unwrapped(text or ""), f"{name}, row {r}, column {c}")
                for c, text in enumerate(row, start=1)
            ]
            for r, row in enumerate(table.extract(), start=1)
        ]
    )


def _unwrapped(text: str) -> str:
    """A cell's lines are one text that was wrapped, unless they are numbered or are too many for a name."""
    lines = text.split("\n")
    listed = any(map(MARKER.match, lines[1:])) or (
        len(lines) > 2 and not any(mark in text for mark in "、，,")
    )
    return text if listed else joined(lines)
