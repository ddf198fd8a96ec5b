import csv
import datetime
import io
import tracemalloc
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.grid import Merge, read_grids

SETTINGS = InputSettings()
ROWS = [
    ["表名", "字段中文名", "说明"],
    ["订单表", "订单号|金额|时间", "含税, 不含运费; 按日"],
    ["用户表", "用户|城市|年龄", ""],
]


def workbook(path, cells, merges=()):
    book = openpyxl.Workbook()
    for address, value in cells.items():
        book.active[address] = value
    for merge in merges:
        book.active.merge_cells(merge)
    book.save(path)
    return path


def ods(path, rows):
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><office:body><office:spreadsheet><table:table table:name="S">'
            f"{rows}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return path


def refusal(path, limits=SETTINGS):
    with pytest.raises(BadInput) as caught:
        read_grids(path, limits)
    assert path.name in caught.value.message
    return caught.value.rule


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "utf-16"])
def test_a_csv_file_reads_the_same_however_it_was_saved(tmp_path, delimiter, encoding):
    with (tmp_path / "a.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(ROWS)
    assert read_grids(tmp_path / "a.csv", SETTINGS)[0].rows == ROWS


def test_decimal_commas_and_a_sep_line_do_not_mislead(tmp_path):
    (tmp_path / "a.csv").write_text("sep=;\r\nprice, net;n\r\n2,49;1\r\n")
    assert read_grids(tmp_path / "a.csv", SETTINGS)[0].rows == [["price, net", "n"], ["2,49", "1"]]


def test_an_unclosed_quote_is_named_and_swallows_nothing(tmp_path):
    (tmp_path / "a.csv").write_text('a,b\n1,"open\n2,x\n')
    with pytest.raises(BadInput, match="row 2: a quote"):
        read_grids(tmp_path / "a.csv", SETTINGS)


def test_a_workbook_gives_text_merges_and_places_whatever_it_is_called(tmp_path):
    cells = {"B2": " 名称 ", "B3": 3, "C3": 0.1 + 0.2, "D3": datetime.datetime(2025, 1, 2)}
    (grid,) = read_grids(workbook(tmp_path / "a.csv", cells, ["B2:H2"]), SETTINGS)
    assert grid.rows == [["", "", "", ""], ["", "名称", "", ""], ["", "3", "0.3", "2025-01-02"]]
    assert (grid.merges, grid.place(2, 3)) == ((Merge(1, 1, 1, 3),), "Sheet!D3")


def test_a_stray_cell_in_the_far_corner_costs_only_itself(tmp_path):
    path = workbook(tmp_path / "a.xlsx", {"A1": "a", "C9": "b", "XFD1048576": "stray"}, ["C9:C10"])
    tracemalloc.start()
    (grid,) = read_grids(path, SETTINGS)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    found = {grid.place(r, c): text for r, row in enumerate(grid.rows) for c, text in enumerate(row) if text}
    assert found == {"Sheet!A1": "a", "Sheet!C9": "b", "Sheet!XFD1048576": "stray"}
    assert grid.place(*grid.merges[0][:2]) == "Sheet!C9"
    assert peak < 20_000_000


def test_one_very_wide_csv_row_does_not_widen_the_rest(tmp_path):
    (tmp_path / "a.csv").write_text("a,b\n" * 1000 + "," * 16_383 + "stray\n")
    (grid,) = read_grids(tmp_path / "a.csv", SETTINGS)
    assert (grid.rows[-1], grid.place(1000, 3)) == (["", "", "", "stray"], "XFD1001")


def test_ods_repeats_count_only_where_they_hold_something(tmp_path):
    row = '<table:table-row table:number-rows-repeated="{}">{}</table:table-row>'
    cell = '<table:table-cell table:number-columns-repeated="{}" office:value-type="string">'
    cell += "<text:p>x</text:p></table:table-cell>"
    blank = '<table:table-cell table:number-columns-repeated="16000"/>'
    small = ods(tmp_path / "a.ods", row.format(1, cell.format(2) + blank) + row.format(1_000_000, blank))
    assert read_grids(small, SETTINGS)[0].rows == [["x", "x"]]
    assert refusal(ods(tmp_path / "b.ods", row.format(1_000_000, cell.format(16_000)))) == "too_large"


@pytest.mark.parametrize("limit", [{"max_cells": 3}, {"max_bytes": 100}, {"max_unpacked_bytes": 1000}])
def test_a_workbook_past_a_limit_is_refused(tmp_path, limit):
    path = workbook(tmp_path / "a.xlsx", {"A1": 1, "B2": 2})
    assert refusal(path, InputSettings(**limit)) == "too_large"


@pytest.mark.parametrize(
    ("name", "content", "rule"),
    [
        ("a.xlsx", b"", "empty_file"),
        ("a.csv", b" ,\n\n", "empty_file"),
        ("a.xlsx", b"not a workbook", "unreadable_file"),
        ("a.xlsx", b"PK\x03\x04cut short", "unreadable_file"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted_file"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, name, content, rule):
    (tmp_path / name).write_bytes(content)
    assert refusal(tmp_path / name) == rule


CELLS = st.text('ab 订单,;"\n|', max_size=6).map(str.strip)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.lists(CELLS, min_size=3, max_size=3), max_size=5), st.sampled_from(",;\t"))
def test_what_a_csv_writer_wrote_is_read_back(tmp_path_factory, body, delimiter):
    rows, text = [["id", "name", "note"], *body, ["1", "2", "3"]], io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(text.getvalue().encode())
    assert read_grids(path, SETTINGS)[0].rows == rows
