"""Quality on the public sets, through the command line, scored by their own scorer.

python -m tools.figures SETS [NAME]...
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

COMMAND = str(Path(sys.executable).with_name("assetmatch"))


def measure(folder: Path, history: bool) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as workspace:

        def call(*args: str | Path) -> bytes:
            return subprocess.run([COMMAND, *args], cwd=workspace, check=True, capture_output=True).stdout

        call(
            "ingest", folder / "catalog.jsonl", *(["--history", folder / "history.jsonl"] if history else [])
        )
        results = Path(workspace, "results.jsonl")
        results.write_bytes(call("run", folder / "check.jsonl", "--json"))
        scorer = [
            sys.executable,
            str(folder.parents[1] / "score.py"),
            str(folder / "check.jsonl"),
            str(results),
        ]
        return dict(json.loads(subprocess.run(scorer, check=True, capture_output=True).stdout))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path)
    parser.add_argument("names", nargs="*")
    args = parser.parse_args()
    rows = {}
    for folder in sorted(args.sets.resolve().iterdir()):
        if folder.name in (args.names or [folder.name]):
            rows[folder.name] = measure(folder, history=False)
            if (folder / "history.jsonl").exists():
                rows[f"{folder.name} with history"] = measure(folder, history=True)
    print(pd.DataFrame(rows).T.to_string(na_rep=""))


if __name__ == "__main__":
    main()
