"""An answer as a file. The statement goes with it: in the file, or beside a CSV file, which has no room."""

import csv
import io
from pathlib import Path

import msgspec

from assetmatch.semantic.answer import Answer
from assetmatch.semantic.intent import Value
from assetmatch.workspace.controls import without_controls
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.outputs import check_replaceable, has_json_keys, is_our_workbook
from assetmatch.workspace.sheets import LONGEST_CELL, Column, writing, writing_book
from assetmatch.workspace.sheets import Value as Cell

SUFFIXES = (".csv", ".xlsx", ".json")
_MOST_SHEET_ROWS = 1_048_575
_LARGEST_EXACT = 10**15
_ROWS_SHEET = "Rows"


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise BadInput("bad_out", f"{path}: give a name that ends in {', '.join(SUFFIXES)}.", SUFFIXES)


def as_csv(answer: Answer) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_inert, row) for row in (answer.columns, *(answer.rows or ())))
    return text.getvalue()


def export(answer: Answer, path: Path) -> list[Path]:
    """The files written. `answer` must be a complete one."""
    check_suffix(path)
    if answer.truncated or answer.rows is None:
        raise BadInput("incomplete_export", "Only a complete answer is written to a file.")
    check_replaceable(path, "a query's answer", lambda old: _is_an_answer(old, answer))
    if path.suffix.lower() == ".xlsx":
        _write_workbook(answer, path)
        return [path]
    if path.suffix.lower() == ".json":
        with writing(path) as aside:
            aside.write_bytes(msgspec.json.encode(answer) + b"\n")
        return [path]
    beside = _statement_beside(path)
    with writing(path) as rows, writing(beside) as statement:
        # Without the byte-order mark, Excel misreads Chinese.
        rows.write_bytes(as_csv(answer).encode("utf-8-sig"))
        about = "".join(f"{label}: {text}\n" for label, text in _about(answer))
        statement.write_text(without_controls(about), "utf-8")
    return [path, beside]


def _statement_beside(path: Path) -> Path:
    return path.with_suffix(".statement.txt")


def _is_an_answer(path: Path, new: Answer) -> bool:
    """A CSV file is known by the statement beside it, or else by having the `new` answer's columns."""
    if path.suffix.lower() == ".xlsx":
        return is_our_workbook(path, [_ROWS_SHEET])
    if path.suffix.lower() == ".json":
        return has_json_keys(path, ("columns", "rows", "statement"))
    if _statement_beside(path).is_file():
        return True
    with path.open(encoding="utf-8-sig", newline="") as file:
        return file.readline() == as_csv(msgspec.structs.replace(new, rows=[]))


def _write_workbook(answer: Answer, path: Path) -> None:
    rows = answer.rows or []
    too_long = any(isinstance(value, str) and len(value) > LONGEST_CELL // 2 for row in rows for value in row)
    if len(rows) > _MOST_SHEET_ROWS or too_long:
        raise BadInput("too_many_rows", "The answer does not fit in a sheet. Export it as .csv.")
    with writing_book(path) as book:
        book.sheet(
            _ROWS_SHEET, [Column(name, 22) for name in answer.columns], ([*map(_cell, row)] for row in rows)
        )
        book.sheet("Statement", [Column("About", 12), Column("Text", 120)], _about(answer), filters=False)


def _about(answer: Answer) -> list[tuple[str, str]]:
    return [*answer.statement.lines(), *(("Warning", one) for one in answer.warnings), ("SQL", answer.sql)]


def _cell(value: Value) -> Cell:
    """A spreadsheet keeps 15 digits, so a longer id is written as text."""
    return str(value) if isinstance(value, int) and abs(value) >= _LARGEST_EXACT else value


def _inert(value: Value) -> Value:
    """A terminal would obey a control character, and a spreadsheet would run some texts as formulas."""
    if not isinstance(value, str):
        return value
    text = without_controls(value)
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t")) else text
