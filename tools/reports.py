"""Whether answers give the right rows, through the command line, scored by the benchmark's own scorer.

python -m tools.reports FOLDER... [--crowd CATALOG...] [--scorer PATH] [--config PATH]
"""

import argparse
import json
import runpy
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

import pandas as pd

from assetmatch.matcher.results import Status

COMMAND = str(Path(sys.executable).with_name("assetmatch"))

Records = list[dict[str, Any]]


def answer(folder: Path, crowd: Sequence[Path], config: Path | None) -> Records:
    """The answers to a warehouse's cases, in a fresh workspace. The product sees no reference SQL."""
    cases = [json.loads(line) for line in (folder / "cases.jsonl").read_bytes().splitlines() if line.strip()]
    with tempfile.TemporaryDirectory() as workspace:

        def call(*args: str | Path) -> bytes:
            done = subprocess.run([COMMAND, *args], cwd=workspace, capture_output=True)
            if done.returncode:
                sys.exit(f"{folder}: `{args[0]}` failed.\n{(done.stderr or done.stdout).decode()}")
            return done.stdout

        requests = (json.dumps({"id": case["id"], "text": case["text"]}) for case in cases)
        Path(workspace, "cases.jsonl").write_text("\n".join(requests))
        if config:
            shutil.copy(config, Path(workspace, "assetmatch.yaml"))
        call("ingest", folder / "catalog.sql", *crowd)
        return [json.loads(line) for line in call("run", "cases.jsonl", "--json").splitlines()]


def measure(
    folders: Sequence[Path], crowd: Sequence[Path], scorer: Path, config: Path | None
) -> pd.DataFrame:
    """A row for each warehouse, and one for all their cases together."""
    scoring = runpy.run_path(str(scorer))
    rows = [(folder.name, scoring["outcomes"](folder, answer(folder, crowd, config))) for folder in folders]
    rows.append(("pooled", [outcome for _, outcomes in rows for outcome in outcomes]))
    figures = [scoring["figures"](outcomes) | _statuses(outcomes) for _, outcomes in rows]
    return pd.DataFrame(figures, index=[name for name, _ in rows])


def _statuses(outcomes: Records) -> dict[str, int]:
    counts = Counter(outcome["status"] for outcome in outcomes)
    return {status: counts[status] for status in get_args(Status)}


def _absolute(path: str) -> Path:
    return Path(path).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=_absolute, nargs="+", metavar="FOLDER", help="A warehouse.")
    parser.add_argument(
        "--crowd", type=_absolute, nargs="+", default=[], metavar="CATALOG", help="Ingested with each."
    )
    parser.add_argument("--scorer", type=_absolute, help="Else score_reports.py, two levels above FOLDER.")
    parser.add_argument("--config", type=_absolute, help="An assetmatch.yaml, in place of the defaults.")
    args = parser.parse_args()
    scorer = args.scorer or args.folders[0].parent.parent / "score_reports.py"
    for needed in (scorer, *(folder / "cases.jsonl" for folder in args.folders)):
        if not needed.is_file():
            parser.error(f"{needed} does not exist.")
    print(measure(args.folders, args.crowd, scorer, args.config).to_string(na_rep=""))


if __name__ == "__main__":
    main()
