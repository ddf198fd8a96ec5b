"""Reading one written file."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from assetmatch.calibrate.question import Question
from assetmatch.catalogs.model import Field, Table
from tools.fit.sets import Case, read_catalog

DATA = Path(__file__).parent / "data"
_FIELD = re.compile(r"([^\s*:>]+)(\*?)(?::([nt]))?(?:>(\S+))?(?:\s+(.*))?")
_READS = re.compile(r"([^()]+)\(((?:[^()]|\([^()]*\))*)\)")
_TYPES = {None: "string", "n": "decimal", "t": "timestamp"}
_TUNED_ON = ("layered", "vendor", "enterprise")
"""The kinds that no public set stands for, so that some of their databases are kept for tuning."""
_ONE_TUNING_DATABASE_IN = 7
_catalog = cache(read_catalog)


@dataclass
class Database:
    name: str
    public_set: str
    tables: list[Table]
    questions: list[Question] = field(default_factory=list)


def written(sets: Path, tuning: bool) -> dict[str, list[Case]]:
    """A case for each database, by the kind that its file is named for."""
    found = defaultdict(list)
    for path in sorted(DATA.glob("*.txt")):
        found[path.stem.partition("-")[0]] += read_written(path, sets)
    return {
        kind: [
            Case(database.tables, database.questions)
            for number, database in enumerate(found[kind])
            if (kind in _TUNED_ON and number % _ONE_TUNING_DATABASE_IN == 1) == tuning
        ]
        for kind in ("bird", "english", "chinese", *_TUNED_ON)
    }


def read_written(path: Path, sets: Path) -> list[Database]:
    databases: list[Database] = []
    faults = []
    for number, line in enumerate(path.read_text("utf-8").splitlines(), start=1):
        try:
            _read_line(line, f"{path.stem}-{number}", databases, sets)
        except (LookupError, ValueError) as error:
            faults.append(f"{path.name}:{number}: {error!r}")
    if faults:
        raise ValueError("\n".join(faults))
    return databases


def _read_line(line: str, id: str, databases: list[Database], sets: Path) -> None:
    kind, _, rest = line.rstrip().partition(" ")
    if kind == "database":
        name, _, public_set = rest.partition(" of ")
        tables = [t for t in _catalog(sets / public_set) if t.database == name] if public_set else []
        databases.append(Database(name, public_set, tables))
    elif kind == "table":
        name, _, title = rest.partition(" ")
        database = databases[-1]
        database.tables.append(Table(f"{database.name}.{name}", name, title, database=database.name))
    elif kind == "ask":
        databases[-1].questions += _questions(id, rest, databases[-1])
    elif kind:
        raise ValueError(f"No line starts with {kind}")
    elif rest:
        database = databases[-1]
        fields = (_field(text.strip(), database.name) for text in rest.split("|"))
        database.tables[-1] = replace(database.tables[-1], fields=(*database.tables[-1].fields, *fields))


def _field(text: str, database: str) -> Field:
    if not (match := _FIELD.fullmatch(text)):
        raise ValueError(f"Not a field: {text}")
    name, key, type, target, title = match.groups()
    references = target and f"{database}.{target}"
    return Field(name, title or "", type=_TYPES[type], primary_key=bool(key), references=references)


def _questions(id: str, line: str, database: Database) -> Iterator[Question]:
    wordings, answer = line.rsplit(" => ", 1)
    known = {table.name: table for table in database.tables}
    tables, fields = [], []
    for name, read in _READS.findall(answer):
        table = known[name.strip()]
        ids = {each.name: table.field_id(each) for each in table.fields}
        tables.append(table.id)
        fields += [ids[each.strip()] for each in read.split(",") if each.strip()]
    if not tables or _READS.sub("", answer).strip():
        raise ValueError(f"Not an answer: {answer}")
    for number, text in enumerate(wordings.split(" || ")):
        yield Question(f"{id}-{number}", text.strip(), tuple(dict.fromkeys(tables)), tuple(fields))
