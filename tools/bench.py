"""Speed beside the reference stack, in one run, as ratios. Both sides are timed as whole processes.

python -m tools.bench SETS [NAME]...
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

COMMAND = str(Path(sys.executable).with_name("assetmatch"))
_RERANKED_QUESTIONS = 60
"""The reference's reranker is slow enough to be timed on fewer."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    log: str


def timed(command: list[str | Path], folder: Path, **environment: str) -> Cost:
    with tempfile.TemporaryFile("w+") as log:
        started = time.perf_counter()
        child = subprocess.Popen(
            command, cwd=folder, stdout=subprocess.DEVNULL, stderr=log, env=os.environ | environment
        )
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - started
        log.seek(0)
        if status:
            sys.exit(f"{command} failed:\n{log.read()}")
        return Cost(seconds, usage.ru_maxrss / 1024, log.read())


def compare(data: Path, folder: Path) -> dict[str, tuple[float, float]]:
    """For each measure, the reference's figure and ours."""
    lines = (data / "check.jsonl").read_text("utf-8").splitlines(keepends=True)
    few = lines[:: max(len(lines) // _RERANKED_QUESTIONS, 1)]
    for name, chosen in (("one", lines[:1]), ("few", few), ("all", lines)):
        (folder / f"{name}.jsonl").write_text("".join(chosen), "utf-8")

    def reference(questions: str, *options: str) -> Cost:
        script = data.parents[1] / "reference_stack.py"
        return timed(
            [sys.executable, script, data / "catalog.jsonl", questions, "--cache", "vectors", *options],
            folder,
        )

    def ours(*args: str | Path, **environment: str) -> Cost:
        shutil.rmtree(folder / ".assetmatch" / "run", ignore_errors=True)
        return timed([COMMAND, *args], folder, **environment)

    def own_timing(cost: Cost) -> tuple[float, float]:
        """The reference's last line is `index 15.6 s, 419 ms a question`."""
        words = cost.log.splitlines()[-1].split()
        return float(words[1]), float(words[3])

    index = own_timing(reference("one.jsonl"))[0]
    cold, reranked, plain = (
        reference("one.jsonl"),
        reference("few.jsonl"),
        reference("all.jsonl", "--no-rerank"),
    )
    ours("ingest", data / "catalog.jsonl")
    our_index, our_cold, batch = (
        ours("index"),
        ours("run", "one.jsonl", "--json"),
        ours("run", "all.jsonl", "--json"),
    )
    imports = ours("run", "few.jsonl", "--json", PYTHONPROFILEIMPORTTIME="1").log
    if any(line.endswith(" torch") for line in imports.splitlines()):
        sys.exit("`run` imported torch.")
    each = 1000 * (batch.seconds - our_cold.seconds) / (len(lines) - 1)
    return {
        "ms a requirement, in a batch": (own_timing(reranked)[1], each),
        "the same, against --no-rerank": (own_timing(plain)[1], each),
        "s for one requirement, cold": (cold.seconds, our_cold.seconds),
        "s for the first index": (index, our_index.seconds),
        "MB at the peak of a batch": (reranked.megabytes, batch.megabytes),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path)
    parser.add_argument("names", nargs="*", default=["chase", "bird", "bull"])
    args = parser.parse_args()
    rows = {}
    for name in args.names:
        with tempfile.TemporaryDirectory() as folder:
            if not rows:
                # The models are fetched and exported once, which is no part of any figure.
                warm = [
                    "run",
                    "--text",
                    "用户 name",
                    "--catalog",
                    args.sets.resolve() / "bull" / "catalog.jsonl",
                ]
                timed([COMMAND, *warm, "--workspace", "warm"], Path(folder))
            rows |= {(name, k): v for k, v in compare(args.sets.resolve() / name, Path(folder)).items()}
    table = pd.DataFrame(rows, index=["reference", "assetmatch"]).T
    print(table.assign(ratio=table["reference"] / table["assetmatch"]).round(1).to_string())


if __name__ == "__main__":
    main()
