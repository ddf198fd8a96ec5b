import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference

from assetmatch.intake.annotate import annotate
from assetmatch.intake.parser import AutoParser
from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.grid import GRID_SUFFIXES, read_grids

EXAMPLES = Path(__file__).parent / "examples"
SETTINGS = InputSettings()


def cells(path):
    return {
        (number, *grid.position(r, c)): text
        for number, grid in enumerate(read_grids(path, SETTINGS))
        for r, row in enumerate(grid.rows)
        for c, text in enumerate(row)
        if text
    }


@pytest.mark.parametrize(
    "path",
    sorted(path for path in EXAMPLES.iterdir() if path.suffix in GRID_SUFFIXES),
    ids=lambda path: path.stem,
)
def test_each_answer_is_in_line_with_its_field_and_nothing_is_lost(workspace, tmp_path, path):
    wanted = [field for one in AutoParser(workspace).parse(path).requirements for field in one.wanted]
    answers = {field.source: [f"<{number}>", "why"] for number, field in enumerate(wanted)}
    annotate(path, answers, ["Field", "Why"], tmp_path / "out.xlsx", SETTINGS)
    before, after = cells(path), cells(tmp_path / "out.xlsx")
    assert before.items() <= after.items()
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    for number, field in enumerate(wanted):
        ((sheet, row, column),) = [at for at, text in after.items() if f"<{number}>" in text]
        cell = book.worksheets[sheet][field.source.rpartition("!")[2].partition("#")[0]]
        assert cell.row == row + 1 or cell.column == column + 1


def test_charts_and_formulas_survive_and_text_stays_text(tmp_path):
    book = openpyxl.Workbook()
    for row in (["字段", "=1+1"], ["订单号", 2]):
        book.active.append(row)
    chart = BarChart()
    chart.add_data(Reference(book.active, 2, 1, 2, 2))
    book.active.add_chart(chart, "H9")
    book.save(original := tmp_path / "a.xlsx")
    saved = original.read_bytes()
    annotate(original, {"Sheet!A2": ["=cmd|' /C calc'!A0\x07"]}, ["答案"], tmp_path / "out.xlsx", SETTINGS)
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert (sheet["B1"].data_type, sheet["C1"].value) == ("f", "答案")
    assert (sheet["C2"].data_type, sheet["C2"].value) == ("s", "=cmd|' /C calc'!A0")
    old, new = zipfile.ZipFile(original), zipfile.ZipFile(tmp_path / "out.xlsx")
    assert [name for name in old.namelist() if old.read(name) != new.read(name)] == [
        "xl/worksheets/sheet1.xml"
    ]
    assert original.read_bytes() == saved


def test_the_original_is_never_the_output(document):
    path = document("a.xlsx", "字段\n订单号")
    with pytest.raises(BadInput, match="never changed"):
        annotate(path, {"Sheet1!A2": ["x"]}, ["y"], path, SETTINGS)
