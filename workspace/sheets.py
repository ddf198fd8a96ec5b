"""Writing styled workbooks in which text stays text, whatever it starts with or holds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import gettempdir
from typing import IO, Any, Literal
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from assetmatch.workspace.controls import without_controls
from assetmatch.workspace.errors import BadInput, DiskFull
from assetmatch.workspace.files import replacing, watching_space
from assetmatch.workspace.outputs import CREATOR

Tone = Literal[
    "plain", "good", "warn", "caution", "bad", "muted", "title", "header", "code", "percent", "score", "input"
]

LONGEST_CELL = 32_767
"""Excel's limit, in UTF-16 units."""
_NOT_XML = re.compile(r"[\ud800-\udfff\ufffe\uffff]")
# A spreadsheet reads _x000D_ as a character's code, unless its underscore is itself written as one.
_LIKE_AN_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_NO_DATE = (1980, 1, 1, 0, 0, 0)
_LINE_HEIGHT = 16
_ROW_PADDING = 7
_TALLEST_ROW = 409

_LOOKS: dict[Tone, tuple[dict[str, Any], str]] = {
    "good": ({"bold": True, "color": "17663A"}, "E3F4E9"),
    "warn": ({"bold": True, "color": "7A4E00"}, "FFF3D6"),
    "caution": ({"color": "7A4E00"}, "FFF9EA"),
    "bad": ({"bold": True, "color": "A3231B"}, "FDE7E5"),
    "muted": ({"color": "66707C"}, ""),
    "title": ({"bold": True, "size": 16, "color": "1F3A5F"}, ""),
    "header": ({"bold": True, "color": "FFFFFF"}, "1F3A5F"),
    "code": ({"name": "Consolas", "size": 10}, ""),
    "input": ({}, "FFFBE6"),
}
_NUMBER_FORMATS: dict[Tone, str] = {"percent": "0%", "score": "0.00"}


@dataclass(frozen=True, slots=True)
class Styled:
    value: str | float | None
    tone: Tone


Value = str | float | Styled | None


@dataclass(frozen=True, slots=True)
class Column:
    header: str
    width: float = 16
    tone: Tone = "plain"
    choices: tuple[str, ...] = ()
    """Offered as a drop-down list. They are the program's own words, and hold no comma or quote."""
    hidden: bool = False


def cell_text(text: str) -> str:
    """Without control characters and those that XML forbids, and cut with a mark to what a cell holds."""
    if not text.isprintable():
        text = _NOT_XML.sub("", without_controls(text))
    if "_x" in text:
        text = _LIKE_AN_ESCAPE.sub("_x005F_", text)
    if len(text) > LONGEST_CELL // 2 and len(units := text.encode("utf-16-le")) > 2 * LONGEST_CELL:
        text = units[: 2 * (LONGEST_CELL - 1)].decode("utf-16-le", "ignore") + "…"
    return text


class Book:
    """Sheets are written in order, a row at a time. Get one from `writing_book`."""

    def __init__(self, workbook: Any) -> None:
        self._workbook = workbook

    def sheet(
        self,
        name: str,
        columns: Sequence[Column],
        rows: Iterable[Sequence[Value]],
        above: Sequence[Styled] = (),
        filters: bool = True,
    ) -> None:
        """A table. Each of `above` is a line across the sheet, over the header."""
        from openpyxl.utils import get_column_letter
        from openpyxl.worksheet.datavalidation import DataValidation

        sheet = self._workbook.create_sheet(name)
        letters = [get_column_letter(number) for number in range(1, len(columns) + 1)]
        header = len(above) + 1
        for letter, column in zip(letters, columns, strict=True):
            sheet.column_dimensions[letter].width = column.width
            sheet.column_dimensions[letter].hidden = column.hidden
        _set_up_page(sheet, header)

        written = _Rows(sheet)
        width = sum(column.width for column in columns if not column.hidden)
        for number, line in enumerate(above, start=1):
            sheet.merged_cells.add(f"A{number}:{letters[-1]}{number}")
            written.add([line], [Column("", width)])
        written.add([Styled(column.header, "header") for column in columns], columns)
        for row in rows:
            written.add(row, columns)
        last = written.count

        if filters:
            sheet.auto_filter.ref = f"A{header}:{letters[-1]}{last}"
        for letter, column in zip(letters, columns, strict=True):
            if column.choices and last > header:
                where, choices = f"{letter}{header + 1}:{letter}{last}", f'"{",".join(column.choices)}"'
                sheet.data_validations.append(
                    DataValidation("list", choices, allow_blank=True, showErrorMessage=True, sqref=where)
                )


@contextmanager
def writing_book(path: Path) -> Iterator[Book]:
    """The workbook takes the place of `path` only if the block ends well."""
    from openpyxl import Workbook

    workbook = Workbook(write_only=True)
    workbook.properties.creator = CREATOR
    try:
        with watching_space(Path(gettempdir())):  # The library keeps the rows there.
            yield Book(workbook)
        with writing(path) as aside:
            save_book(workbook, aside)
    finally:
        for sheet in workbook.worksheets:
            # After a failure, a stream left open would print a traceback when it is collected.
            with suppress(Exception):
                sheet.close()


def save_book(workbook: Any, target: Path | IO[bytes]) -> None:
    """As `workbook.save`, but with no time of day in the file, so the same cells give the same bytes."""
    from openpyxl.writer.excel import ExcelWriter

    workbook.properties.created = workbook.properties.modified = datetime(*_NO_DATE)
    with UndatedZip(target, "w", ZIP_DEFLATED) as archive:
        ExcelWriter(workbook, archive).write_data()


class UndatedZip(ZipFile):
    """For writing. Its entries have no time of day."""

    def open(self, name: str | ZipInfo, mode: Any = "r", *args: Any, **options: Any) -> IO[bytes]:
        if isinstance(name, ZipInfo):
            name.date_time = _NO_DATE
        return super().open(name, mode, *args, **options)


@contextmanager
def writing(path: Path) -> Iterator[Path]:
    """`replacing`, for a file that users open: a spreadsheet program locks the one that it shows."""
    try:
        with replacing(path) as aside:
            yield aside
    except DiskFull:
        raise
    except OSError as error:
        raise BadInput(
            "unwritable_file", f"{path}: {error.strerror}. Close it if it is open, or choose another place."
        ) from None


class _Rows:
    """Keeps one cell for each tone, refilled for each value: styling a new cell costs more than writing it.

    That is safe because a write-only sheet writes each cell of a generator before it asks for the next.
    """

    def __init__(self, sheet: Any) -> None:
        self._sheet = sheet
        self._made: dict[tuple[Tone, bool], Any] = {}
        self.count = 0

    def add(self, row: Sequence[Value], columns: Sequence[Column]) -> None:
        self.count += 1
        values = [
            (value.value, value.tone) if isinstance(value, Styled) else (value, column.tone)
            for value, column in zip(row, columns, strict=True)
        ]
        # LibreOffice and file previews do not fit a streamed row to its text, and Excel not a merged one.
        height = max(_height(*value, column) for value, column in zip(values, columns, strict=True))
        self._sheet.row_dimensions[self.count].height = min(height + _ROW_PADDING, _TALLEST_ROW)
        self._sheet.append(self._cell(*value) for value in values)
        del self._sheet.row_dimensions[self.count]

    def _cell(self, value: str | float | None, tone: Tone) -> Any:
        # The quote prefix keeps such text from becoming a formula when someone edits the cell.
        key = tone, isinstance(value, str) and value.startswith(("=", "+", "-", "@"))
        cell = self._made.get(key) or self._made.setdefault(key, self._make(*key))
        if isinstance(value, str):
            cell.value = cell_text(value)
            cell.data_type = "s"
        else:
            cell.value = value
        return cell

    def _make(self, tone: Tone, quoted: bool) -> Any:
        from openpyxl.cell import WriteOnlyCell
        from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

        font, fill = _LOOKS.get(tone, ({}, ""))
        cell = WriteOnlyCell(self._sheet)
        cell.font = Font(**{"name": "Calibri", "size": 11, "color": "1C2530", **font})
        cell.alignment = Alignment("left", "center", wrap_text=True, indent=1)
        cell.number_format = _NUMBER_FORMATS.get(tone, "General")
        cell.quotePrefix = quoted
        if tone != "title":
            cell.border = Border(bottom=Side("thin", "D9DEE5"))
        if fill:
            cell.fill = PatternFill("solid", fill)
        return cell


def _set_up_page(sheet: Any, header: int) -> None:
    sheet.sheet_view.showGridLines = False
    if header <= 3:  # More frozen lines than that would fill a laptop's screen.
        sheet.freeze_panes = f"A{header + 1}"
    sheet.print_title_rows = f"{header}:{header}"
    sheet.page_setup.orientation = "landscape"
    sheet.page_setup.paperSize = 9  # A4
    sheet.page_setup.fitToHeight = 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_margins.left = sheet.page_margins.right = 0.4
    sheet.page_margins.top = sheet.page_margins.bottom = 0.6
    sheet.page_margins.footer = 0.3
    sheet.oddFooter.center.text = "&A  ·  &P / &N"  # The sheet's name and the page number.


def _height(value: str | float | None, tone: Tone, column: Column) -> float:
    """An estimate, in points, that errs on the tall side."""
    if not isinstance(value, str) or column.hidden:
        return _LINE_HEIGHT
    scale = 1.6 if tone == "title" else 1
    room = max(1, (column.width - 2) / scale)
    # A Chinese character is three bytes long and two letters wide.
    widths = ((len(line) + len(line.encode(errors="replace"))) / 2 for line in value.split("\n"))
    # Lines break between words, so wrapped ones are not full.
    lines = sum(1 if width <= room else width * 1.1 // room + 1 for width in widths)
    return lines * _LINE_HEIGHT * scale
