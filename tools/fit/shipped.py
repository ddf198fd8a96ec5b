"""The shipped thresholds, and the shipped calibration."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

import msgspec

from assetmatch.calibrate.fitting import best_thresholds, try_thresholds
from assetmatch.calibrate.measure import answer, calibration_of
from assetmatch.matcher.engine import retriever_for
from assetmatch.matcher.judges.record import SHIPPED_FILE, Calibration, shipped_calibrations
from assetmatch.matcher.thresholds import THRESHOLDS_FILE, WEIGHTS, shipped_thresholds
from assetmatch.workspace.config import Config
from assetmatch.workspace.config.matching import ModelSettings
from tools.fit.examples import indexed
from tools.fit.recipe import cases
from tools.fit.sets import Case, read_catalog, read_questions
from tools.fit.variants import sample

_MEASURED_ON = ("spider", "bird", "chase")
_MODELS = (ModelSettings(), ModelSettings(reranker=""), ModelSettings(encoder="", reranker=""))
_DRIFT = 0.01
_TUNED_A_CASE = 20


def write_thresholds(sets: Path) -> None:
    """Chosen on the tuning databases, which no weight was fitted on."""
    trials, rng, config = [], Random(0), Config()
    for _, case in cases(sets, tuning=True):
        if case.vectors and case.questions:
            with indexed(case) as index:
                questions = sample(case, rng, _TUNED_A_CASE).questions
                trials += try_thresholds(
                    retriever_for(index, config), config, shipped_thresholds(), questions
                )
    _write(THRESHOLDS_FILE, best_thresholds(shipped_thresholds(), trials))


def calibrations(sets: Path) -> Iterator[Calibration]:
    """On the `check.jsonl` databases, which nothing is fitted or tuned on, for each choice of models."""
    for models in _MODELS:
        config, questions, results, by_set = Config(models=models), [], [], {}
        for name in _MEASURED_ON:
            case = Case(read_catalog(sets / name), read_questions(sets / name / "check.jsonl"))
            with indexed(replace(case, vectors=bool(models.encoder))) as index:
                answers = answer(retriever_for(index, config), config, shipped_thresholds(), case.questions)
            by_set[name] = calibration_of(case.questions, answers, config, name).kappa
            questions += case.questions
            results += answers
        pooled = calibration_of(questions, results, config, "Spider, BIRD and CHASE")
        # The disagreements quote the sets' questions, which are not ours to ship.
        yield replace(pooled, by_set=by_set, disagreements=())


def write_calibrations(sets: Path) -> None:
    _write(SHIPPED_FILE, list(calibrations(sets)))


def check_calibration(sets: Path) -> None:
    """Fails if the code has drifted from the shipped kappa. Processors round a little differently."""
    shipped, measured = shipped_calibrations()[0], next(calibrations(sets))
    print(f"Shipped kappa {shipped.kappa}, measured {measured.kappa}: {measured.by_set}")
    if shipped.fingerprint != measured.fingerprint or abs(shipped.kappa - measured.kappa) > _DRIFT:
        sys.exit("Raise RULES, and run `python -m tools.fit SETS --only calibration`.")


def _write(name: str, value: object) -> None:
    (WEIGHTS / name).write_bytes(msgspec.json.format(msgspec.json.encode(value)) + b"\n")
