"""What every file format is read into: lines and grids of cells, with no meaning given to them yet."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from assetmatch.intake.model import Skipped


@dataclass(frozen=True, slots=True)
class Cell:
    text: str = ""
    source: str = ""
    struck: bool = False
    copy: bool = False
    """Covered by a merged cell, whose text and source it repeats."""
    bold: bool = False


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    source: str
    struck: bool = False
    heading: int = 0
    """The level, where the format marks it as a heading."""
    item: bool = False
    """It has a bullet or a number."""
    indent: int = 0
    after_gap: bool = False
    bold: bool = False
    wrapped: tuple["Line", ...] = ()
    """The lines that it was joined from, if they were several."""


Row = list[Cell]
Rows = list[Row]
"""Of equal length."""
Part = Line | Rows
EMPTY = Cell()


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty for a format without sheets."""
    parts: list[Part]


@dataclass
class Document:
    sheets: list[Sheet]
    skipped: list[Skipped] = field(default_factory=list)
    degraded: list[str] = field(default_factory=list)
    pictures: list[tuple[str, bytes]] = field(default_factory=list)
    """Each with its place."""


def filled(row: Row) -> list[Cell]:
    """The cells with text, a merged one once."""
    return [
        cell
        for at, cell in enumerate(row)
        if cell.text and not (cell.copy and at and row[at - 1].source == cell.source)
    ]


def is_bold(row: Row) -> bool:
    return all(cell.bold for cell in row if cell.text)


def padded(rows: Rows) -> Rows:
    width = max(map(len, rows), default=0)
    return [row + [EMPTY] * (width - len(row)) for row in rows]


def transposed(rows: Rows) -> Rows:
    return [list(column) for column in zip(*rows, strict=True)]


def single_lines(lines: Iterable[Line]) -> list[Line]:
    """As they were before any were joined."""
    return [one for line in lines for one in line.wrapped or [line]]


def texts_of(sheet: Sheet) -> list[Cell | Line]:
    """In reading order."""
    found: list[Cell | Line] = []
    for part in sheet.parts:
        found += (
            [part] if isinstance(part, Line) else [c for row in part for c in row if c.text and not c.copy]
        )
    return found
