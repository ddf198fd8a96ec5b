"""Times the product. Each ratio is taken within one run."""

import argparse
import tempfile
import time
from functools import cache
from pathlib import Path

from tools.bench.features import features
from tools.bench.reference import beside_the_reference, help_beside_its_imports
from tools.bench.sizes import scale, update
from tools.bench.warehouse import Warehouse

_PARTS = "help", "reference", "update", "scale", "features"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("sets", type=Path)
    parser.add_argument("parts", nargs="*", default=_PARTS, metavar="PART", help=f"Of {', '.join(_PARTS)}.")
    parser.add_argument(
        "--on", nargs="+", default=["chase", "bird", "bull"], help="The sets for `reference`."
    )
    parser.add_argument(
        "--keep",
        type=Path,
        default=Path(tempfile.gettempdir(), "assetmatch-bench"),
        help="Where the large workspaces stay between runs. They take about 4 GB.",
    )
    given = parser.parse_args()
    if unknown := set(given.parts) - set(_PARTS):
        parser.error(f"No such part: {', '.join(sorted(unknown))}.")
    sets, kept = given.sets.resolve(), given.keep.resolve()
    warehouse = cache(lambda: Warehouse(sets))
    parts = {
        "help": help_beside_its_imports,
        "reference": lambda: beside_the_reference(sets, given.on),
        "update": lambda: update(warehouse(), kept),
        "scale": lambda: scale(warehouse(), kept),
        "features": lambda: features(warehouse(), kept),
    }
    for name in given.parts:
        started = time.perf_counter()
        print(f"== {name}", flush=True)
        parts[name]()
        print(f"({time.perf_counter() - started:.0f} s)\n", flush=True)


if __name__ == "__main__":
    main()
