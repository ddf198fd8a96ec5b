"""Reading requirements with their right answers. A team's history and a gold set are the same files."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from assetmatch.calibrate.names import TableNames
from assetmatch.calibrate.question import Question
from assetmatch.calibrate.sheets import sheet_records
from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import read_json_lines, read_text
from assetmatch.workspace.grid import GRID_SUFFIXES

SUFFIXES = (".jsonl", ".sql", *GRID_SUFFIXES)
_LEADING_COMMENT = re.compile(r"\s*((?:--[^\n]*\n\s*)+|/\*.*?\*/)", re.DOTALL)


@dataclass
class Gold:
    questions: list[Question] = field(default_factory=list)
    problems: list[tuple[str, str]] = field(default_factory=list)
    """Where an entry stands, and why it could not be used."""


def read_gold(paths: Sequence[Path], names: TableNames, settings: InputSettings) -> Gold:
    gold = Gold()
    for path in _files(paths):
        for place, record in _records(path, settings):
            try:
                gold.questions.append(_question({"id": place, **record}, names))
            except BadInput as error:
                gold.problems.append((place, error.message))
    return gold


def _files(paths: Sequence[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            found = (each for each in path.rglob("*") if each.suffix.lower() in SUFFIXES)
            yield from sorted(each for each in found if not each.name.startswith(("~$", ".")))
        else:
            yield path


def _records(path: Path, settings: InputSettings) -> Iterator[tuple[str, dict[str, object]]]:
    suffix = path.suffix.lower()
    if suffix == ".jsonl":
        yield from ((f"{path}, line {number}", record) for number, record in read_json_lines(path, settings))
    elif suffix == ".sql":
        sql = read_text(path, settings)
        comment = match[1] if (match := _LEADING_COMMENT.match(sql)) else path.stem.replace("_", " ")
        yield str(path), {"text": " ".join(re.sub(r"-{2,}|/\*+|\*+/", " ", comment).split()), "sql": sql}
    elif suffix in GRID_SUFFIXES:
        yield from sheet_records(path, settings)
    else:
        raise BadInput(
            "unknown_format", f"{path}: give requests as JSON Lines, a sheet or .sql files.", SUFFIXES
        )


def _question(record: dict[str, object], names: TableNames) -> Question:
    sql, tables = record.get("sql"), record.get("tables") or ()
    if isinstance(tables, str):
        tables = (
            [tables]
            if names.find(tables)
            else [t.strip() for t in re.split(r"[,;|，；、\n]", tables) if t.strip()]
        )
    if not str(record.get("text") or "").strip():
        raise BadInput("bad_gold", "it has no request. Fill in `text`, or the Requirement column.")
    try:
        question = msgspec.convert({**record, "id": str(record["id"]), "tables": tables}, Question)
    except msgspec.ValidationError as error:
        raise BadInput("bad_gold", f"{error}. An entry needs `text`, and `tables` or `sql`.") from None
    if question.gap:
        return question
    if question.labels:
        labelled = names.resolve([name for name, _ in question.labels])
        labels = tuple((table.id, label) for table, (_, label) in zip(labelled, question.labels, strict=True))
        alone = [id for id, label in labels if label == "relevant"][:1]
        return replace(
            question, labels=labels, tables=tuple(alone or [i for i, label in labels if label == "partial"])
        )
    if not (question.tables or sql):
        raise BadInput("bad_gold", "it has neither tables nor SQL. Give one of them.")
    given = tuple(dict.fromkeys(table.id for table in names.resolve(question.tables)))
    if not isinstance(sql, str) or not sql.strip():
        return replace(question, tables=given)
    return _with_sql(replace(question, tables=given), sql, names)


def _with_sql(question: Question, sql: str, names: TableNames) -> Question:
    from assetmatch.calibrate.delivered import read_sql

    try:
        reads = read_sql(sql, names)
    except BadInput:
        if question.tables:
            return question
        raise
    keys = {id for pair in reads.joins for id in pair}
    return replace(
        question,
        tables=question.tables or tuple(reads.tables),
        fields=question.fields or tuple(id for id in reads.fields if id not in keys),
        join_fields=tuple(sorted(keys)),
        joins=tuple(reads.joins),
    )
