"""The calibrations that were made under the same settings, whichever version of the judge was measured."""

from assetmatch.workspace.config import Config
from assetmatch.workspace.folder import CALIBRATION, Workspace
from assetmatch.workspace.store import Artifact, digest


def judge_settings(config: Config) -> str:
    """What the user chose. A fingerprint also covers what we ship, so an upgrade can change it."""
    stages, models = config.stages, config.models
    if stages.judge == "llm":
        return digest(stages.judge, config.llm.model)
    return digest(stages.judge, models.encoder, stages.encoder, models.reranker, stages.reranker)


def last_calibration(workspace: Workspace, config: Config) -> Artifact | None:
    settings, stored = judge_settings(config), workspace.shelf(CALIBRATION).newest_first()
    return next((found for found in stored if found.manifest.inputs["judge"] == settings), None)
