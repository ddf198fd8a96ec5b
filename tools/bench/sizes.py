"""How time grows with the catalog: an update at 30,000 tables, and a requirement at 100,000."""

import shutil
import sys
from pathlib import Path
from statistics import mean

import msgspec
import pandas as pd

from tools.bench.timing import Cost, forget_runs, ours, timed
from tools.bench.warehouse import Record, Warehouse, write

UPDATED, SMALL, LARGE = 30_000, 3_000, 100_000
_SENTENCES, _LISTS = 300, 40
_EXACT = """
from assetmatch.cli.main import main
from assetmatch.matcher.evidence import recall
recall.SHORTLIST = 10**9
main()
"""


def indexed(warehouse: Warehouse, folder: Path, count: int) -> Path:
    """A workspace that is kept for later runs, as its labels take minutes to encode."""
    root = folder / str(count)
    if not (root / ".assetmatch" / "catalog").exists():
        catalog = write(root / "catalog.jsonl", warehouse.tables(count))
        print(f"{count:,} tables, ingest: {ours(root, 'ingest', catalog)}")
    kind = "index, from what was kept" if (root / ".assetmatch" / "labels").exists() else "first index"
    print(f"{count:,} tables, {kind}: {ours(root, 'index')}")
    return root


def update(warehouse: Warehouse, folder: Path) -> None:
    root = folder / str(UPDATED)
    shutil.rmtree(root, ignore_errors=True)
    ours(root, "ingest", write(root / "catalog.jsonl", warehouse.tables(UPDATED)))
    full = ours(root, "index")
    ours(root, "ingest", write(root / "catalog.jsonl", warehouse.tables(UPDATED, changed=0.01)))
    again = ours(root, "index")
    print(f"{UPDATED:,} tables, first index: {full}\nAfter 1% of them changed: {again}")
    shares = again.seconds / full.seconds, again.cpu_seconds / full.cpu_seconds
    print("That is {:.1%} of the time, and {:.1%} of the CPU time.".format(*shares))


def scale(warehouse: Warehouse, folder: Path) -> None:
    roots = {count: indexed(warehouse, folder, count) for count in (SMALL, LARGE)}
    for kind, asked in (("sentences", warehouse.questions(_SENTENCES)), ("lists", warehouse.lists(_LISTS))):
        one, every = write(folder / "one.jsonl", asked[:1]), write(folder / "all.jsonl", asked)
        rows = {}
        for count, root in roots.items():
            cold, batch = ours(root, "run", one, "--json"), ours(root, "run", every, "--json")
            rows[f"{count:,} tables"] = {
                "ms a requirement": 1000 * (batch.seconds - cold.seconds) / (len(asked) - 1),
                "the same, of CPU": 1000 * (batch.cpu_seconds - cold.cpu_seconds) / (len(asked) - 1),
                "s for one, cold": cold.seconds,
                "MB at the peak": batch.megabytes,
                "complete@15": _complete(asked, batch),
            }
        table = pd.DataFrame(rows)
        print(f"\n{len(asked)} {kind}")
        print(table.assign(ratio=table.iloc[:, 1] / table.iloc[:, 0]).round(2).to_string())
        forget_runs(roots[LARGE])
        exact = timed([sys.executable, "-c", _EXACT, "run", every, "--json"], roots[LARGE])
        pairs = list(zip(_candidates(batch), _candidates(exact), strict=True))
        recalls = [mean(len({*a[:k]} & {*b[:k]}) / len(b[:k]) for a, b in pairs if b) for k in (5, 15)]
        print("Against exact search: recall@5 {:.3f}, recall@15 {:.3f}.".format(*recalls), end=" ")
        print(f"Its own complete@15 is {_complete(asked, exact):.2f}.")


def _candidates(run: Cost) -> list[list[str]]:
    results = msgspec.json.Decoder(Record).decode_lines(run.output)
    return [[candidate["table"] for candidate in result["candidates"]] for result in results]


def _complete(asked: list[Record], run: Cost) -> float:
    return mean({*one["tables"]} <= {*found} for one, found in zip(asked, _candidates(run), strict=True))
