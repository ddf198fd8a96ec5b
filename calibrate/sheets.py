"""Gold in a sheet: the labelling workbook, and reading it or a list of past requests back."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import msgspec

from assetmatch.catalogs.model import Table
from assetmatch.intake.model import Requirement
from assetmatch.matcher.results import Label
from assetmatch.vocab.normalise import Language, normalise
from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.grid import Grid, read_grids
from assetmatch.workspace.sheets import Column, Styled, Value, writing_book

_HEADERS = {
    "id": ("ID", "需求编号", "编号", "requirement id"),
    "text": ("Requirement", "需求", "text", "request", "question", "需求描述", "需求内容", "问题"),
    "tables": ("Table", "表", "tables", "table id", "表名", "表英文名", "使用的表", "来源表", "涉及表"),
    "label": ("Label", "标注", "verdict", "标签", "判定"),
    "sql": ("SQL", "交付SQL", "query", "SQL语句", "脚本"),
    "draft": ("Draft", "解析结果"),
}
_LABELS: dict[Label, tuple[str, str]] = {
    "relevant": ("relevant", "相关"),
    "partial": ("partial", "部分相关"),
    "irrelevant": ("irrelevant", "不相关"),
}
_MEANINGS = {name: label for label, names in _LABELS.items() for name in names} | {"无关": "irrelevant"}
_GUIDE = (
    "Label each row. relevant: the table serves the requirement alone. partial: it is a needed part of the "
    "answer. irrelevant: neither. If a needed table is not listed, put its id in the empty row.",
    (
        "请逐行标注。相关：单表即可满足需求；部分相关：是答案所需的一部分；"
        "不相关：都不是。如果所需的表未列出，请把表 id 填入空行。"
    ),
)
_HEADER_WITHIN, _FIELDS_SHOWN = 10, 30


def write_labelling(
    path: Path, cases: Sequence[tuple[Requirement, Sequence[Table]]], language: Language
) -> None:
    """Tables stand in order of id, with no score or verdict, so that the judge cannot sway the labeller."""
    side = language == "zh"
    columns = [
        Column(_HEADERS["id"][side], 10),
        Column(_HEADERS["text"][side], 44),
        Column(_HEADERS["tables"][side], 38),
        Column(("Title", "中文名")[side], 28),
        Column(("Fields", "字段")[side], 70),
        Column(_HEADERS["label"][side], 13, "input", tuple(names[side] for names in _LABELS.values())),
        Column(_HEADERS["draft"][side], 10, hidden=True),
    ]

    def rows() -> Iterator[list[Value]]:
        for requirement, tables in cases:
            start: list[Value] = [requirement.id, requirement.text]
            for table in sorted(tables, key=lambda table: table.id):
                fields = ", ".join(field.label for field in table.fields[:_FIELDS_SHOWN])
                yield [
                    *start,
                    table.id,
                    table.title,
                    fields + " …" * (len(table.fields) > _FIELDS_SHOWN),
                    "",
                    "",
                ]
            yield [*start, Styled("", "input"), "", "", "", msgspec.json.encode(requirement).decode()]

    with writing_book(path) as book:
        book.sheet(("Labels", "标注")[side], columns, rows(), above=[Styled(_GUIDE[side], "plain")])


def sheet_records(path: Path, settings: InputSettings) -> Iterator[tuple[str, dict[str, Any]]]:
    sheets = [
        (grid, found) for grid in read_grids(path, settings) if (found := _header(grid)) and not grid.hidden
    ]
    if not sheets:
        raise BadInput(
            "missing_column",
            f"{path}: no sheet has the columns for gold. Head one "
            "'Requirement' (需求), and another 'Table' (表) "
            "or 'SQL'; add 'Label' (标注) for labelled pairs.",
        )
    for grid, (header, columns) in sheets:
        rows = _rows(grid, header, columns)
        if "label" in columns:
            yield from _labelled(path, rows)
        else:
            yield from ((f"{path}, {place}", {k: v for k, v in row.items() if v}) for place, row in rows)


def _header(grid: Grid) -> tuple[int, dict[str, int]] | None:
    meanings = {normalise(name): key for key, names in _HEADERS.items() for name in names}
    for number, row in enumerate(grid.rows[:_HEADER_WITHIN]):
        cells = (normalise(cell.replace("_", " ")) for cell in row)
        columns = {meanings[cell]: at for at, cell in reversed(list(enumerate(cells))) if cell in meanings}
        if "text" in columns and columns.keys() & {"tables", "sql"}:
            # Labels under another header must not be passed over, or every listed table would count as right.
            below = [
                set(map(normalise, cells)) - {""} for cells in zip(*grid.rows[number + 1 :], strict=True)
            ]
            found = [
                at for at, values in enumerate(below) if values & _MEANINGS.keys() and at != columns["text"]
            ]
            return number, columns | (
                {"label": found[0]} if found and columns.get("label") not in found else {}
            )
    return None


def _rows(grid: Grid, header: int, columns: dict[str, int]) -> Iterator[tuple[str, dict[str, str]]]:
    for number, cells in enumerate(grid.rows[header + 1 :], start=header + 1):
        row = {key: cells[at] for key, at in columns.items()}
        if any(row.values()) and cells != grid.rows[header]:
            yield grid.place(number, columns.get("label", columns["text"])), row


def _labelled(path: Path, rows: Iterator[tuple[str, dict[str, str]]]) -> Iterator[tuple[str, dict[str, Any]]]:
    """A row with no label is not yet done, and is left out.

    An empty requirement cell continues the one above.
    """
    found: dict[tuple[str, str], tuple[str, dict[str, Any]]] = {}
    key = ("", "")
    for place, row in rows:
        key = (row.get("id", ""), row["text"]) if row["text"] else key
        _, record = found.setdefault(
            key, (f"{path}, {place}", {"id": key[0] or place, "text": key[1], "labels": {}})
        )
        if row.get("draft"):
            try:
                record["draft"] = msgspec.json.decode(row["draft"])
            except msgspec.DecodeError:
                raise BadInput(
                    "bad_gold", f"{path}, {place}: the hidden cell of this row was changed. Empty it."
                ) from None
        if (table := row.get("tables")) and row["label"]:
            label = _MEANINGS.get(normalise(row["label"]))
            if label is None:
                raise BadInput(
                    "bad_label", f"{path}, {place}: '{row['label']}' is not a label. Pick one.", _MEANINGS
                )
            if record["labels"].setdefault(table, label) != label:
                raise BadInput(
                    "bad_label", f"{path}, {place}: {table} has two labels for one requirement. Keep one."
                )
    for place, record in found.values():
        if record["labels"]:
            yield place, record | {"labels": list(record["labels"].items())}
