import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.sheets import LONGEST_CELL, Column, Styled, writing_book


def write(path, values, column=None):
    with writing_book(path) as book:
        book.sheet("s", [column or Column("header")], ([value] for value in values))
    return path


def read(path):
    sheet = CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=True)
    return [row[0] for row in sheet.to_python()[1:]]


def test_text_that_looks_like_something_else_stays_text(tmp_path):
    texts = [
        "=1+1",
        "+1",
        "-1",
        "@SUM(A1)",
        "#N/A",
        "007",
        "2030-01-02",
        "a_x000D_b",
        "_x0041_x0042_",
        " a\n  b",
    ]
    path = write(tmp_path / "a.xlsx", texts)
    cells = openpyxl.load_workbook(path).active["A"][1:]
    assert read(path) == texts
    assert {cell.data_type for cell in cells} == {"s"}
    assert [cell.quotePrefix for cell in cells[:5]] == [True, True, True, True, False]


def test_each_cell_keeps_its_own_value_and_tone(tmp_path):
    path = write(tmp_path / "a.xlsx", ["a", Styled("b", "bad"), 0.5, None, Styled(0.25, "percent")])
    cells = openpyxl.load_workbook(path).active["A"][1:]
    assert [cell.value for cell in cells] == ["a", "b", 0.5, None, 0.25]
    assert [cell.font.bold for cell in cells[:3]] == [False, True, False]
    assert cells[4].number_format == "0%"


def test_characters_that_xml_forbids_are_dropped(tmp_path):
    assert read(write(tmp_path / "a.xlsx", ["a\x00\x0b\x1b\ud800\uffffb\r\nc"])) == ["ab\nc"]


@pytest.mark.parametrize("character", ["长", "😀"])
def test_an_overlong_cell_is_cut_with_a_mark(tmp_path, character):
    [text] = read(write(tmp_path / "a.xlsx", [character * 40_000]))
    assert text.endswith(character + "…")
    assert len(text.encode("utf-16-le")) == 2 * LONGEST_CELL


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.lists(st.text(st.characters(exclude_categories=())), max_size=5))
def test_any_text_gives_a_workbook_that_opens(tmp_path_factory, texts):
    path = write(tmp_path_factory.mktemp("any") / "a.xlsx", [*texts, "end"])
    found = read(path)
    assert len(found) == len(texts) + 1
    assert all(got == text for got, text in zip(found, texts, strict=False) if text.isprintable())


def test_a_row_is_as_tall_as_its_text(tmp_path):
    path = write(tmp_path / "a.xlsx", ["a", "a\nb", "长" * 20], Column("h", 12))
    heights = [row.height for row in openpyxl.load_workbook(path).active.row_dimensions.values()]
    assert heights[1] < heights[2] < heights[3]


def test_a_column_can_offer_choices(tmp_path):
    path = write(tmp_path / "a.xlsx", ["", ""], Column("label", choices=("yes", "no")))
    [rule] = openpyxl.load_workbook(path).active.data_validations.dataValidation
    assert (rule.formula1, str(rule.sqref)) == ('"yes,no"', "A2:A3")


@pytest.mark.filterwarnings("error")
def test_a_failure_leaves_the_old_file_and_nothing_else(tmp_path):
    path = write(tmp_path / "a.xlsx", ["old"])
    with pytest.raises(ZeroDivisionError):
        write(path, (1 / number for number in (1, 0)))
    assert (read(path), list(tmp_path.iterdir())) == (["old"], [path])


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "a.xlsx").mkdir()
    with pytest.raises(BadInput, match=r"a\.xlsx"):
        write(tmp_path / "a.xlsx", ["a"])
