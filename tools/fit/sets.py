"""The public sets, and which of their databases may be fitted on."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from assetmatch.calibrate.question import Question
from assetmatch.catalogs.model import Table
from assetmatch.catalogs.readers.jsonl import read_jsonl
from assetmatch.matcher.index.past import PastRequest
from assetmatch.workspace.config.inputs import InputSettings


@dataclass(frozen=True)
class Case:
    """A catalog, and questions about it."""

    tables: list[Table]
    questions: list[Question]
    past: tuple[PastRequest, ...] = ()
    vectors: bool = True
    vocabulary: Path | None = None
    removed: tuple[Table, ...] = ()
    """What was taken out to make its gaps."""


def read_questions(path: Path) -> list[Question]:
    return msgspec.json.Decoder(Question).decode_lines(path.read_bytes())


def read_catalog(folder: Path) -> list[Table]:
    return read_jsonl(folder / "catalog.jsonl", InputSettings())


def measured_databases(sets: Path) -> set[str]:
    """The sets share databases, so one that any set measures on is kept out of all fitting."""
    found = set()
    for check in sets.glob("*/check.jsonl"):
        database = {table.id: table.database for table in read_catalog(check.parent)}
        found |= {database[id] for q in read_questions(check) for id in q.tables if id in database}
    return found


def load(folder: Path, tuning: bool, measured: set[str]) -> Case:
    """The questions to fit weights on or, with `tuning`, the other databases', to choose thresholds on.

    For fitting, the catalog keeps only the databases that are asked about. The others would always be wrong
    answers, and a model that reads names would learn to shun them.
    """
    tables = read_catalog(folder)
    database = {table.id: table.database for table in tables}
    questions = [
        q for q in read_questions(folder / "fit.jsonl") if (database[q.tables[0]] in measured) == tuning
    ]
    asked = {database[question.tables[0]] for question in questions}
    return Case([table for table in tables if tuning or table.database in asked], questions)
