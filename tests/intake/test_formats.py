import io
import random
import zipfile
from contextlib import suppress
from pathlib import Path

import docx
import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.drawing.image import Image as Drawing
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from assetmatch.intake.parser import AutoParser
from assetmatch.workspace.config import config_with
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace

EXAMPLES = Path(__file__).parent / "examples"
FLEET = ["Depot", "Active vehicles", "Distance driven", "Fuel cost", "Idle hours", "On-time rate"]


def names(reading):
    return [field.name for one in reading.requirements for field in one.wanted]


def refusal(path, **config):
    with pytest.raises(BadInput) as caught:
        AutoParser(Workspace(path.parent, config_with(**config))).parse(path)
    assert path.name in caught.value.message
    return caught.value.rule


def test_hidden_rows_and_struck_words_are_left_out_and_listed(workspace, tmp_path):
    book = openpyxl.Workbook()
    partly = CellRichText("订单号、", TextBlock(InlineFont(strike=True), "手机号、"), "支付金额")
    for value in ("所需字段", partly, "退款金额", "下单时间"):
        book.active.append([value])
    book.active.row_dimensions[3].hidden = True
    book.save(tmp_path / "a.xlsx")
    reading = AutoParser(workspace).parse(tmp_path / "a.xlsx")
    assert names(reading) == ["订单号", "支付金额", "下单时间"]
    assert [one.where for one in reading.skipped] == ["Sheet!A2", "Sheet!A3"]


def test_a_picture_above_a_table_is_listed_and_not_read(workspace, tmp_path):
    book = openpyxl.Workbook()
    book.active.add_image(Drawing(EXAMPLES / "26_fleet.jpg"), "A1")
    for row, name in enumerate(["字段", "订单号", "支付金额", "下单时间"], start=25):
        book.active.cell(row, 1, name)
    book.save(tmp_path / "a.xlsx")
    reading = AutoParser(workspace).parse(tmp_path / "a.xlsx")
    assert (names(reading), reading.skipped[0].where) == (["订单号", "支付金额", "下单时间"], "picture 1")


def test_a_screenshot_pasted_into_word_is_read(workspace, tmp_path):
    document = docx.Document()
    document.add_paragraph("See below.")
    document.add_picture(str(EXAMPLES / "26_fleet.jpg"))
    document.save(tmp_path / "a.docx")
    assert names(AutoParser(workspace).parse(tmp_path / "a.docx")) == FLEET


def test_a_scanned_pdf_is_read(workspace, tmp_path):
    Image.open(EXAMPLES / "26_fleet.jpg").save(tmp_path / "a.pdf", quality=95)
    reading = AutoParser(workspace).parse(tmp_path / "a.pdf")
    assert names(reading) == FLEET
    assert reading.requirements[0].wanted[0].source.startswith("page 1, line")


def test_a_table_that_runs_over_pages_is_one_requirement(read):
    wanted = [f"{channel} order count {number}" for channel in ("Web", "Store") for number in range(30)]
    reading = read("a.pdf", "|No|Field\n" + "\n".join(f"|{n}|{name}" for n, name in enumerate(wanted, 1)))
    assert (len(reading.requirements), names(reading)) == (1, wanted)


@pytest.mark.parametrize("suffix", [".docx", ".pdf", ".png", ".xls", ".md"])
def test_an_empty_or_damaged_file_is_named(tmp_path, suffix):
    path = tmp_path / f"a{suffix}"
    path.write_bytes(b"")
    assert refusal(path) == "empty_file"
    path.write_bytes(b"\0\0\0\x81" * 100)
    assert refusal(path) in ("unreadable_file", "unknown_encoding")


def test_an_encrypted_pdf_is_named(tmp_path):
    Canvas(str(tmp_path / "a.pdf"), encrypt="secret").save()
    assert refusal(tmp_path / "a.pdf") == "encrypted_file"


def test_an_unknown_kind_of_file_is_named(tmp_path):
    assert refusal(tmp_path / "a.doc") == "unknown_format"


def test_files_past_a_limit_are_refused(tmp_path, document):
    Image.new("1", (20_000, 20_000)).save(tmp_path / "a.png")
    assert refusal(tmp_path / "a.png") == "too_large"
    assert refusal(document("a.docx", "text"), inputs={"max_unpacked_bytes": 1000}) == "too_large"
    assert refusal(document("a.csv", "a|b|c"), requirements={"max_cells": 2}) == "too_large"
    assert refusal(document("a.pdf", "line\n" * 100), requirements={"max_pages": 1}) == "too_large"


@pytest.mark.parametrize(
    ("name", "part"),
    [("05_store_ops.xlsx", "xl/worksheets/sheet1.xml"), ("21_emergency.docx", "word/document.xml")],
)
def test_a_corrupted_file_is_read_or_refused_and_never_crashes(workspace, tmp_path, name, part):
    chance, original, read = random.Random(0), zipfile.ZipFile(EXAMPLES / name), 0
    for _ in range(60):
        content = bytearray(original.read(part))
        content[chance.randrange(len(content))] = chance.choice(b'09AZ<"/ ')
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as copy:
            for entry in original.namelist():
                if "styles" not in entry or name.endswith("xlsx"):
                    copy.writestr(entry, bytes(content) if entry == part else original.read(entry))
        (tmp_path / name).write_bytes(packed.getvalue())
        with suppress(BadInput):
            read += bool(AutoParser(workspace).parse(tmp_path / name).requirements)
    assert 0 < read < 60


def test_a_scan_is_read_though_the_scanner_wrote_a_line_on_it(workspace, tmp_path):
    from reportlab.pdfgen.canvas import Canvas

    picture = EXAMPLES / "26_fleet.jpg"
    page = Canvas(str(tmp_path / "a.pdf"))
    page.drawImage(str(picture), 20, 200, 550, 600, preserveAspectRatio=True)
    page.drawString(400, 20, "Scanned with a phone camera")
    page.save()
    assert names(AutoParser(workspace).parse(tmp_path / "a.pdf")) == FLEET
