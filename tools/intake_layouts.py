"""Builds documents, and their expected.jsonl, from a file of layouts.

python tools/intake_layouts.py tests/intake/layouts/a.txt /tmp/a

A layout starts with `=== FILE COUNT`, where COUNT is its number of requirements or `?`. «» marks a wanted
name. In a workbook, `-- NAME` starts a sheet, | divides cells, < and ^ merge a cell with the one to its left
or above, ~~ strikes it out, ** makes it bold and \\n breaks its line. Other formats are written as
Markdown. Pictures need a Chinese font on the machine.
"""

import csv
import json
import re
import sys
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any


def _blocks(text: str) -> Iterator[str | list[list[str]]]:
    for tabular, lines in groupby(text.split("\n"), lambda line: line.startswith("|")):
        if tabular:
            yield [line[1:].replace("\\n", "\n").split("|") for line in lines]
        else:
            yield from lines


def _merges(rows: list[list[str]]) -> Iterator[tuple[int, int, int, int]]:
    for top, row in enumerate(rows):
        for left, text in enumerate(row):
            right, bottom = left, top
            while row[right + 1 : right + 2] == ["<"]:
                right += 1
            while bottom + 1 < len(rows) and rows[bottom + 1][left : left + 1] == ["^"]:
                bottom += 1
            if text not in ("<", "^") and (right, bottom) != (left, top):
                yield top, left, bottom, right


def _workbook(text: str, path: Path) -> None:
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    book.remove(book.worksheets[0])
    for name, body in re.findall(r"^-- (.*)\n((?:(?!-- ).*\n)*)", f"-- Sheet1\n{text}\n", re.MULTILINE):
        if body.strip():
            sheet = book.create_sheet(name)
            rows = [line.replace("\\n", "\n").split("|") for line in body.split("\n")]
            for r, row in enumerate(rows, start=1):
                for c, value in enumerate(row, start=1):
                    if value not in ("", "<", "^"):
                        cell = sheet.cell(r, c, value.removeprefix("~~").removeprefix("**"))
                        cell.data_type = "s"
                        cell.font = Font(strike=value.startswith("~~"), bold=value.startswith("**"))
            for top, left, bottom, right in _merges(rows):
                sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    book.save(path)


def _word(text: str, path: Path) -> None:
    import docx

    document = docx.Document()
    for block in _blocks(text):
        if isinstance(block, list):
            table = document.add_table(len(block), max(map(len, block)))
            for top, left, bottom, right in _merges(block):
                table.cell(top, left).merge(table.cell(bottom, right))
            for r, row in enumerate(block):
                for c, value in enumerate(row):
                    if value not in ("<", "^"):
                        table.cell(r, c).text = value
        elif heading := re.match(r"(#+) ", block):
            document.add_heading(block[heading.end() :], len(heading[1]) - 1)
        elif item := re.match(r"( *)- ", block):
            document.add_paragraph(block[item.end() :], "List Bullet 2" if item[1] else "List Bullet")
        else:
            document.add_paragraph().add_run(block.removeprefix("~~")).font.strike = block.startswith("~~")
    document.save(str(path))


def _pdf(text: str, path: Path) -> None:
    from reportlab import platypus
    from reportlab.lib.styles import ParagraphStyle
    from reportlab.pdfbase import cidfonts, pdfmetrics

    pdfmetrics.registerFont(cidfonts.UnicodeCIDFont("STSong-Light"))
    font = "STSong-Light" if re.search("[一-鿿]", text) else "Helvetica"
    story: list[Any] = []
    for block in _blocks(text):
        if isinstance(block, list):
            rules = [] if "plain" in path.name else [("GRID", (0, 0), (-1, -1), 0.5, "grey")]
            story += [
                platypus.Table(block, style=[("FONT", (0, 0), (-1, -1), font, 11), *rules], hAlign="LEFT")
            ]
        elif block:
            size = 15 if block.startswith("#") else 11
            wrap = None if font == "Helvetica" else "CJK"
            style = ParagraphStyle("", fontName=font, fontSize=size, leading=size * 1.5, wordWrap=wrap)
            story.append(platypus.Paragraph(block.lstrip("# "), style))
        else:
            story.append(platypus.Spacer(1, 14))
    platypus.SimpleDocTemplate(str(path)).build(story)


def _picture(text: str, path: Path) -> None:
    import pypdfium2
    from PIL import ImageOps

    _pdf(text, path)
    page = pypdfium2.PdfDocument(path.read_bytes())[0].render(scale=1.6).to_pil().convert("RGB")
    page = ImageOps.expand(page.crop(ImageOps.invert(page).getbbox()), 20, "white")
    (ImageOps.invert(page) if "dark" in path.name else page).save(path)


def _csv(text: str, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(line.split("|") for line in text.split("\n"))


def build(layouts: Path, folder: Path, *, pictures: bool = True) -> None:
    writers = {
        ".xlsx": _workbook,
        ".csv": _csv,
        ".docx": _word,
        ".pdf": _pdf,
        ".png": _picture,
        ".jpg": _picture,
    }
    folder.mkdir(parents=True, exist_ok=True)
    cases = []
    for layout in layouts.read_text(encoding="utf-8").split("=== ")[1:]:
        head, body = layout.rstrip().split("\n", 1)
        name, count = head.split()
        writer, text = writers.get(Path(name).suffix), re.sub("[«»]", "", body)
        if writer is _picture and not pictures:
            continue
        if writer:
            writer(text, folder / name)
        else:
            (folder / name).write_text(text, encoding="utf-8")
        wanted = [name.replace("\\n", "") for name in re.findall("«(.*?)»", body)]
        cases.append({"file": name, "requirements": None if count == "?" else int(count), "wanted": wanted})
    (folder / "expected.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))


if __name__ == "__main__":
    build(Path(sys.argv[1]), Path(sys.argv[2]))
