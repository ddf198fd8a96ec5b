"""Refits all shipped weights from the public sets' `fit.jsonl` files and from our own fictional catalogs.

python -m tools.fit SETS [--only STEP]
"""

import argparse
import subprocess
import sys
from pathlib import Path

import torch
from safetensors.torch import save_file

from assetmatch.matcher.thresholds import WEIGHTS
from assetmatch.search.tuning import ADDITIONS
from assetmatch.workspace.config import Config
from tools.fit.cross_encoder import tune
from tools.fit.examples import Example, examples, in_parallel
from tools.fit.network import GridScorer, TableScorer
from tools.fit.pool import fit_pool_scorer
from tools.fit.recipe import cases
from tools.fit.shipped import check_calibration, write_calibrations, write_thresholds
from tools.fit.training import Fit, export, train

_FITS = {
    "tables": (TableScorer, [Fit(0, 6, 0.1, 0.15, 0.2, 3e-3, 48, 96), Fit(1, 6, 0.15, 0.2, 0.2)]),
    "fields": (GridScorer, [Fit(0, 4)]),
}


def recall(sets: Path) -> None:
    fit_pool_scorer((case for _, case in cases(sets, tuning=False)), WEIGHTS / "recall-0.onnx")


def scorers(sets: Path) -> None:
    """The cross-encoder's pages are drawn with the table scorer as it was before."""
    found: dict[str, list[Example]] = {"tables": [], "fields": []}
    for of_case in in_parallel(examples, cases(sets, tuning=False)):
        for kept, new in zip(found.values(), of_case, strict=True):
            kept += new
    for name, (network, fits) in _FITS.items():
        for fit in fits:
            export(train(network, found[name], fit), found[name][0], WEIGHTS / f"{name}-{fit.seed}.onnx")
    save_file(tune(Config().models.reranker, found["tables"]).additions(), ADDITIONS)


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
