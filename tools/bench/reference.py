"""Speed beside the reference stack, in one run, as ratios."""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from tools.bench.timing import COMMAND, Cost, ours, timed

_RERANKED_QUESTIONS = 60
"""The reference's reranker is slow enough to be timed on fewer."""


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

    def own_timing(cost: Cost) -> tuple[float, float]:
        """The reference's last line is `index 15.6 s, 419 ms a question`."""
        words = cost.log.splitlines()[-1].split()
        return float(words[1]), float(words[3])

    first = reference("one.jsonl", "--no-rerank")
    cold, reranked, plain = (
        reference("one.jsonl"),
        reference("few.jsonl"),
        reference("all.jsonl", "--no-rerank"),
    )
    ours(folder, "ingest", data / "catalog.jsonl")
    our_index, our_cold, batch = (
        ours(folder, "index"),
        ours(folder, "run", "one.jsonl", "--json"),
        ours(folder, "run", "all.jsonl", "--json"),
    )
    imports = ours(folder, "run", "few.jsonl", "--json", PYTHONPROFILEIMPORTTIME="1").log
    if any(line.endswith(" torch") for line in imports.splitlines()):
        sys.exit("`run` imported torch.")
    each = 1000 * (batch.seconds - our_cold.seconds) / (len(lines) - 1)
    return {
        "ms a requirement, in a batch": (own_timing(reranked)[1], each),
        "the same, against --no-rerank": (own_timing(plain)[1], each),
        "s for one requirement, cold": (cold.seconds, our_cold.seconds),
        "s for the first index, as processes": (first.seconds, our_index.seconds),
        "the same, with its start left out": (own_timing(first)[0], our_index.seconds),
        "MB at the peak of one requirement": (cold.megabytes, our_cold.megabytes),
        "MB at the peak of a batch": (reranked.megabytes, batch.megabytes),
    }


def beside_the_reference(sets: Path, names: Sequence[str]) -> None:
    rows = {}
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            if not rows:
                # The models are fetched and exported once, which is no part of any figure.
                catalog = sets / "bull" / "catalog.jsonl"
                ours(Path(folder), "run", "--text", "用户 name", "--catalog", catalog, "--workspace", "warm")
            rows |= {(name, k): v for k, v in compare(sets / name, Path(folder)).items()}
    table = pd.DataFrame(rows, index=["reference", "assetmatch"]).T
    print(table.assign(ratio=table["reference"] / table["assetmatch"]).round(1).to_string())


def help_beside_its_imports() -> None:
    here, imports = Path.cwd(), [sys.executable, "-c", "import typer, rich"]
    pairs = [(timed([COMMAND, "--help"], here), timed([*imports], here)) for _ in range(10)]
    own, floor = (min(cost.seconds for cost in costs) for costs in zip(*pairs, strict=True))
    print(f"--help: {1000 * own:.0f} ms, {own / floor:.1f}x importing typer and rich ({1000 * floor:.0f} ms)")
