"""A requirement form, laid out as business departments fill them in."""

import io
from dataclasses import dataclass

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

from assetmatch.workspace.sheets import save_book

_WIDTHS = {"A": 12, "B": 22, "C": 42, "D": 12}
_LINE = Side(style="thin", color="B8C2CC")
_HEADER = PatternFill("solid", fgColor="1F4E79")
_LABEL = PatternFill("solid", fgColor="DDEBF7")


@dataclass(frozen=True)
class Form:
    file: str
    title: str
    department: str
    purpose: str
    fields: list[tuple[str, str, str]]
    """Each one's name, its definition, and 是 if it is required."""


def requirement_workbook(form: Form) -> bytes:
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "数据需求"
    heading = [("需求名称", form.title), ("提出部门", form.department), ("需求背景", form.purpose)]
    header_row = len(heading) + 3
    fields = [(number, *field) for number, field in enumerate(form.fields, start=1)]
    for values in [("数据需求申请表",), *heading, (), ("序号", "字段名称", "口径说明", "是否必需"), *fields]:
        sheet.append(values)
    for number, row in enumerate(sheet.iter_rows(), start=1):
        sheet.row_dimensions[number].height = 34 if number == 1 else 22
        for cell in row:
            centred = cell.column in (1, len(_WIDTHS)) or number == header_row
            cell.alignment = Alignment(horizontal="center" if centred else "left", vertical="center")
            if number not in (1, header_row - 1):
                cell.border = Border(_LINE, _LINE, _LINE, _LINE)
            if number == header_row:
                cell.fill, cell.font = _HEADER, Font(bold=True, color="FFFFFF")
    sheet.merge_cells("A1:D1")
    sheet["A1"].font = Font(bold=True, size=16, color="1F4E79")
    for number in range(2, len(heading) + 2):
        sheet.merge_cells(f"B{number}:D{number}")
        sheet[f"A{number}"].fill, sheet[f"A{number}"].font = _LABEL, Font(bold=True)
    for column, width in _WIDTHS.items():
        sheet.column_dimensions[column].width = width
    sheet.sheet_view.showGridLines = False
    sheet.page_setup.orientation = "landscape"
    saved = io.BytesIO()
    save_book(book, saved)
    return saved.getvalue()
