"""Quality on the public sets, through the command line, scored by their own scorer.

python -m tools.figures SETS [NAME]...
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import duckdb
import pandas as pd
from sqlglot import exp

from assetmatch.catalogs.model import Table
from assetmatch.matcher.index.traits import value_type
from tools.fit.sets import read_catalog

COMMAND = str(Path(sys.executable).with_name("assetmatch"))
_TYPES = {"number": "DOUBLE", "time": "TIMESTAMP", "text": "VARCHAR", "unknown": "VARCHAR"}
_ONE_UNNAMED_TABLE_IN = 3

Records = list[dict[str, Any]]


def quoted(name: str) -> str:
    return exp.to_identifier(name, quoted=True).sql("duckdb")


def _read(path: Path) -> Records:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def measure(folder: Path, questions: Records, history: Records | None = None) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as workspace:

        def call(*args: str | Path) -> bytes:
            return subprocess.run(args, cwd=workspace, check=True, capture_output=True).stdout

        for name, records in (("questions", questions), ("history", history or [])):
            Path(workspace, f"{name}.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))
        call(
            COMMAND, "ingest", folder / "catalog.jsonl", *(["--history", "history.jsonl"] if history else [])
        )
        results = Path(workspace, "results.jsonl")
        results.write_bytes(call(COMMAND, "run", "questions.jsonl", "--json"))
        scored = json.loads(call(sys.executable, folder.parents[1] / "score.py", "questions.jsonl", results))
        plans = [plan for result in _read(results) for plan in result["plans"]]
    return {**scored, "plans": len(plans), "faulty": sum(_faults(read_catalog(folder), plans))}


def _faults(tables: list[Table], plans: Records) -> Iterator[bool]:
    """Whether each plan's SQL fails on the empty tables, or a join goes against a declared key."""
    warehouse, by_id = duckdb.connect(), {table.id: table for table in tables}
    keys = {frozenset((t.field_id(f), f.references)) for t in tables for f in t.fields if f.references}
    for plan in plans:
        for table in (by_id[id] for id in plan["tables"]):
            columns = ", ".join(f"{quoted(field.name)} {_TYPES[value_type(field)]}" for field in table.fields)
            schema = quoted(table.database)
            warehouse.execute(f"CREATE SCHEMA IF NOT EXISTS {schema}")
            warehouse.execute(f"CREATE OR REPLACE TABLE {schema}.{quoted(table.name)} ({columns})")
        agrees = True
        for join in plan["joins"]:
            left, right = by_id[join["left_table"]], by_id[join["right_table"]]
            ways = {
                frozenset((left.field_id(a), right.field_id(b))) for a in left.fields for b in right.fields
            } & keys
            used = {frozenset((f"{left.id}.{a}", f"{right.id}.{b}")) for a, b in join["on"]}
            agrees &= used <= ways if ways or not join["inferred"] else True
        try:
            warehouse.execute(plan["sql"])
        except duckdb.Error as error:
            agrees = False
            print(error, file=sys.stderr)
        yield not agrees


def _rows(folder: Path) -> Iterator[tuple[str, dict[str, float]]]:
    questions = _read(folder / "check.jsonl")
    yield folder.name, measure(folder, questions)
    if (folder / "history.jsonl").exists():
        history = _read(folder / "history.jsonl")
        yield "  with history", measure(folder, questions, history)
        unnamed = {table.id for table in read_catalog(folder)[::_ONE_UNNAMED_TABLE_IN]}
        on_them = [question for question in questions if unnamed.issuperset(question["tables"])]
        yield "  unnamed tables", measure(folder, on_them)
        rest = [entry for entry in history if unnamed.isdisjoint(entry["tables"])]
        yield "  unnamed tables, with history", measure(folder, on_them, rest)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path)
    parser.add_argument("names", nargs="*")
    args = parser.parse_args()
    folders = [
        each for each in sorted(args.sets.resolve().iterdir()) if each.name in (args.names or [each.name])
    ]
    print(pd.DataFrame(dict(row for folder in folders for row in _rows(folder))).T.to_string(na_rep=""))


if __name__ == "__main__":
    main()
