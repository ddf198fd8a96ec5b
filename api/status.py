"""What a workspace holds, and what needs attention. It builds nothing and loads no model."""

from dataclasses import dataclass
from typing import Any

from msgspec import structs

from assetmatch.api import replica
from assetmatch.api.earlier import last_calibration
from assetmatch.matcher.index.inputs import data_inputs, index_inputs
from assetmatch.matcher.judges.record import State, standing
from assetmatch.matcher.results import JudgeNote
from assetmatch.workspace.config import Config
from assetmatch.workspace.config.matching import ModelSettings
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import CATALOG, INDEX, KINDS, RUN, Workspace
from assetmatch.workspace.store import Artifact

_WORDS_ALONE = ModelSettings(encoder="", reranker="")


@dataclass(frozen=True)
class Current:
    id: str
    created: str
    count: int
    summary: dict[str, Any]


@dataclass(frozen=True)
class Status:
    artifacts: dict[str, Current]
    index_is_fresh: bool
    gate: State | None
    judge: JudgeNote | None
    degraded: tuple[str, ...]
    advice: tuple[str, ...]


def status(workspace: Workspace) -> Status:
    current: dict[str, Artifact] = {}
    degraded = replica.problems(workspace)
    for kind in KINDS:
        try:
            if id := workspace.shelf(kind).current_id():
                current[kind.name] = workspace.shelf(kind).open(id)
        except BadInput as error:
            degraded.append(error.message)
    artifacts = {
        kind.name: Current(
            found.id, found.manifest.created, len(workspace.shelf(kind).ids()), found.manifest.summary
        )
        for kind in KINDS
        if (found := current.get(kind.name))
    }
    catalog, index, run = (current.get(kind.name) for kind in (CATALOG, INDEX, RUN))
    if not catalog:
        advice = (
            "There is no catalog. Run `assetmatch ingest FILE`, or try `assetmatch init --example retail`."
        )
        damaged = workspace.shelf(CATALOG).ids()
        return Status(artifacts, False, None, None, tuple(degraded), () if damaged else (advice,))
    degraded += [
        f"The catalog lacks {item['where']}: {item['why']}" for item in catalog.manifest.summary["skipped"]
    ]
    degraded += index.manifest.summary["degraded"] if index else ()
    degraded += run.manifest.degraded if run else ()
    config = _as_run(workspace.config)
    try:
        fresh = bool(index and index.manifest.inputs == index_inputs(workspace, catalog, config))
        now = standing(workspace, config, data_inputs(workspace, catalog))
    except BadInput as error:
        return Status(artifacts, False, None, None, tuple(dict.fromkeys([*degraded, error.message])), ())
    void = not now.artifact and last_calibration(workspace, config)
    hints = {
        "The index is missing or out of date. `assetmatch index`, or the next run, builds it.": not fresh,
        "The data has changed since kappa was measured. `assetmatch index` measures it again.": now.stale,
        "The judge has changed since kappa was measured. `assetmatch index` measures it again.": void,
        "The judge is not calibrated on this catalog. Run `assetmatch calibrate GOLD`.": now.state
        != "calibrated",
    }
    advised = tuple(hint for hint, applies in hints.items() if applies)
    return Status(artifacts, fresh, now.state, now.note, tuple(dict.fromkeys(degraded)), advised)


def _as_run(config: Config) -> Config:
    """With no encoder there is no reranking either."""
    return config if config.models.encoder else structs.replace(config, models=_WORDS_ALONE)
