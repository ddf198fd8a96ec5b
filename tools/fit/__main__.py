"""Refits everything in matcher/weights from the public sets' `fit.jsonl` files and from generated warehouses.

python -m tools.fit SETS [--only STEP]
"""

import argparse
import subprocess
import sys
from pathlib import Path

import torch

from assetmatch.matcher.thresholds import WEIGHTS
from tools.fit.examples import Example, examples
from tools.fit.network import GridScorer, TableScorer
from tools.fit.pool import fit_pool_scorer
from tools.fit.recipe import cases
from tools.fit.shipped import check_calibration, write_calibrations, write_thresholds
from tools.fit.training import Fit, export, train

_FITS = {
    "tables": (TableScorer, [Fit(0, 6), Fit(1, 6, 0.2, 0.3, 0.3), Fit(2, 6, 0.1, 0.15, 0.3)]),
    "fields": (GridScorer, [Fit(0, 4)]),
}


def recall(sets: Path) -> None:
    fit_pool_scorer((case for _, case in cases(sets, tuning=False)), WEIGHTS / "recall-0.onnx")


def scorers(sets: Path) -> None:
    found: dict[str, list[Example]] = {"tables": [], "fields": []}
    for name, case in cases(sets, tuning=False):
        for kept, new in zip(found.values(), examples(name, case), strict=True):
            kept += new
    for name, (network, fits) in _FITS.items():
        for fit in fits:
            export(train(network, found[name], fit), found[name][0], WEIGHTS / f"{name}-{fit.seed}.onnx")


STEPS = {
    "recall": recall,
    "scorers": scorers,
    "thresholds": write_thresholds,
    "calibration": write_calibrations,
    "check": check_calibration,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", type=Path)
    parser.add_argument("--only", choices=STEPS, help="Run one step, with the others' output as it is.")
    args = parser.parse_args()
    if args.only:
        torch.set_num_threads(1)
        STEPS[args.only](args.sets)
        return
    for step in STEPS:
        # A process keeps the weights that it first loaded, so each step gets a new one.
        subprocess.run([sys.executable, "-m", "tools.fit", args.sets, "--only", step], check=True)


if __name__ == "__main__":
    main()
