"""The record of calibrations, which says whether a judge may decide anything."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, cast

import msgspec

from assetmatch.matcher.judges.protocol import Judge
from assetmatch.matcher.results import JudgeNote, Label
from assetmatch.matcher.thresholds import WEIGHTS, Thresholds, shipped_thresholds
from assetmatch.workspace.config import Config
from assetmatch.workspace.folder import CALIBRATION, Workspace
from assetmatch.workspace.plugins import load_plugin
from assetmatch.workspace.store import Artifact

GATE = 0.6
CALIBRATION_FILE, GOLD_FILE, SHIPPED_FILE = "calibration.json", "gold.jsonl", "calibrations.json"
State = Literal["calibrated", "provisional", "unreviewed"]


@dataclass(frozen=True, slots=True)
class Disagreement:
    requirement: str
    text: str
    table: str
    gold: Label
    judge: Label
    score: float


@dataclass(frozen=True, slots=True)
class Calibration:
    kappa: float
    interval: tuple[float, float]
    """95%, bootstrapped by requirement."""
    pairs: int
    passed: bool
    confusion: dict[Label, dict[Label, int]]
    """By the gold's label, then the judge's."""
    binary_kappa: float
    requirements: int
    judge: str
    fingerprint: str
    gold: str
    thresholds: Thresholds | None = None
    """Fitted on this gold. Kappa is then cross-validated."""
    disagreements: tuple[Disagreement, ...] = ()
    by_set: dict[str, float] = field(default_factory=dict)
    degraded: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Standing:
    state: State
    note: JudgeNote
    thresholds: Thresholds
    artifact: Artifact | None = None
    """The workspace's latest calibration of this judge, even if failed or stale."""
    stale: bool = False


def load_judge(config: Config, thresholds: Thresholds | None = None) -> Judge:
    plugin = load_plugin("judge", config.stages.judge)
    return cast(Judge, plugin(config, thresholds or shipped_thresholds()))


@cache
def shipped_calibrations() -> list[Calibration]:
    return msgspec.json.decode((WEIGHTS / SHIPPED_FILE).read_bytes(), type=list[Calibration])


def standing(workspace: Workspace, config: Config, data: Mapping[str, str]) -> Standing:
    """`data` are the digests of the catalog, the history and the vocabularies."""
    name, fingerprint, shelf = (
        config.stages.judge,
        load_judge(config).fingerprint,
        workspace.shelf(CALIBRATION),
    )
    # Opened, not skimmed: passing over a damaged one could bring back an older one that passed.
    mine = (shelf.open(id) for id in reversed(shelf.ids()))
    latest = next((found for found in mine if found.manifest.inputs["fingerprint"] == fingerprint), None)
    stale = bool(latest and not data.items() <= latest.manifest.inputs.items())
    if latest:
        own = latest.read(CALIBRATION_FILE, Calibration)
        if not (stale and own.passed):
            state: State = "calibrated" if own.passed else "unreviewed"
            thresholds = own.thresholds if own.passed and own.thresholds else shipped_thresholds()
            return Standing(state, JudgeNote(name, own.kappa, own.gold), thresholds, latest, stale)
    shipped = next((c for c in shipped_calibrations() if c.fingerprint == fingerprint and c.passed), None)
    note = JudgeNote(name, shipped.kappa, shipped.gold) if shipped else JudgeNote(name, None, None)
    return Standing("provisional" if shipped else "unreviewed", note, shipped_thresholds(), latest, stale)
