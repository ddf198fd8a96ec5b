"""Labelling on the page. The labeller is shown no score and no verdict, so the labels can be gold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import msgspec

from assetmatch.api import calibrations
from assetmatch.api.calibrations import FEWEST_REQUIREMENTS
from assetmatch.api.ready import Ready
from assetmatch.api.users import User
from assetmatch.calibrate.question import Question
from assetmatch.intake.model import Requirement
from assetmatch.matcher.judges.record import CALIBRATION_FILE, Calibration, State, shipped_calibrations
from assetmatch.matcher.results import Label
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import replacing
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.state import decoded, transaction
from assetmatch.workspace.store import digest, write_lines

GOLD_FILE = "gold/page-labels.jsonl"
MOST_ADDED = 200
_TABLES_A_REQUIREMENT, _FIELDS_SHOWN = 8, 40
SCHEMA = (
    "CREATE TABLE IF NOT EXISTS labelling (number {serial}, id TEXT NOT NULL UNIQUE, body BYTEA NOT NULL)"
)


@dataclass(frozen=True)
class Shown:
    table: str
    title: str
    fields: tuple[str, ...]


@dataclass(frozen=True)
class Case:
    id: str
    requirement: Requirement
    tables: tuple[Shown, ...]
    """In order of id."""
    labels: dict[str, Label]
    labelled_by: str = ""


@dataclass(frozen=True)
class Labelling:
    cases: list[Case]
    needed: int
    """The fewest labelled requirements that kappa is measured on."""
    gate: State
    calibration: Calibration | None
    """The workspace's latest, or else the shipped one that the judge rests on."""


def add_cases(workspace: Workspace, requirements: Sequence[Requirement], ready: Ready) -> int:
    """Counts the new ones. A requirement that is there already keeps its labels."""
    known, index = {case.id for case in _cases(workspace)}, ready.opened.index
    new = {id: one for one in requirements if (id := digest(one.text)[:16]) not in known}
    new = dict(list(new.items())[:MOST_ADDED])
    cases = []
    for (id, requirement), outcome in zip(
        new.items(), ready.engine(judging=False).answers(list(new.values())), strict=True
    ):
        found = sorted(one.table for one in outcome.result.candidates[:_TABLES_A_REQUIREMENT])
        shown = (
            Shown(table.id, table.title, tuple(field.label for field in table.fields[:_FIELDS_SHOWN]))
            for table in map(index.table_by_id, found)
        )
        cases += [Case(id, requirement, tuple(shown), {})] if found else []
    with transaction(workspace, SCHEMA, alone=True) as database:
        for case in cases:
            add = "INSERT INTO labelling (id, body) VALUES (?, ?) ON CONFLICT DO NOTHING"
            database(add, case.id, msgspec.json.encode(case))
    return len(cases)


def label(workspace: Workspace, user: User, id: str, labels: Mapping[str, Label]) -> Case:
    case = next((case for case in _cases(workspace) if case.id == id), None)
    if not case:
        raise BadInput("unknown_case", "There is no such requirement to label.")
    if set(labels) != set(tables := [one.table for one in case.tables]):
        raise BadInput("bad_labels", "Give a label for each table that is shown, and no other.", tables)
    case = replace(case, labels=dict(labels), labelled_by=user.name)
    with transaction(workspace, SCHEMA) as database:
        database("UPDATE labelling SET body = ? WHERE id = ?", msgspec.json.encode(case), id)
    return case


def overview(workspace: Workspace, ready: Ready) -> Labelling:
    standing, calibration = ready.standing, None
    if standing.state == "provisional":
        calibration = next((one for one in shipped_calibrations() if one.kappa == standing.note.kappa), None)
    elif standing.artifact:
        calibration = standing.artifact.read(CALIBRATION_FILE, Calibration)
    return Labelling(_cases(workspace), FEWEST_REQUIREMENTS, standing.state, calibration)


def measure(workspace: Workspace, *, whole_folder: bool) -> Calibration:
    """Writes the labels into `gold/`, and calibrates on them or on all that is there."""
    path = workspace.root / GOLD_FILE
    labelled = [case for case in _cases(workspace) if case.labels]
    if labelled:
        # A clone has the file but not the state, so its older labels are kept.
        try:
            kept = msgspec.json.Decoder(Question).decode_lines(path.read_bytes()) if path.exists() else []
        except msgspec.DecodeError as error:
            raise BadInput("bad_gold", f"{path}: {error}. Correct it, or restore it from git.") from None
        new = [
            Question(c.id, c.requirement.text, labels=(*c.labels.items(),), draft=c.requirement)
            for c in labelled
        ]
        with replacing(path) as aside:
            write_lines(aside, {question.id: question for question in (*kept, *new)}.values())
    source = path.parent if whole_folder else path
    if not source.exists():
        raise BadInput("too_little_gold", f"Label {FEWEST_REQUIREMENTS} requirements first.")
    return calibrations.calibrate(workspace, [source]).calibration


def _cases(workspace: Workspace) -> list[Case]:
    with transaction(workspace, SCHEMA) as database:
        rows = database("SELECT body FROM labelling ORDER BY number")
        return [decoded(row[0], Case) for row in rows]
