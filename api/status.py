"""What a workspace holds, and what needs attention. It builds nothing and loads no model."""

from dataclasses import dataclass
from typing import Any

from assetmatch.matcher.index.inputs import data_inputs, index_inputs
from assetmatch.matcher.judges.record import State, standing
from assetmatch.matcher.results import JudgeNote
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import CATALOG, INDEX, KINDS, RUN, Workspace
from assetmatch.workspace.store import Artifact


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
    degraded: list[str] = []
    for kind in KINDS:
        try:
            current |= {kind.name: workspace.shelf(kind).open()} if workspace.shelf(kind).ids() else {}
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
        return Status(artifacts, False, None, None, tuple(degraded), (advice,))
    degraded += [
        f"The catalog lacks {item['where']}: {item['why']}" for item in catalog.manifest.summary["skipped"]
    ]
    degraded += index.manifest.summary["degraded"] if index else ()
    degraded += run.manifest.degraded if run else ()
    fresh = bool(index and index.manifest.inputs == index_inputs(workspace, catalog, workspace.config))
    now = standing(workspace, workspace.config, data_inputs(workspace, catalog))
    hints = {
        "The index is missing or out of date. `assetmatch index`, or the next run, builds it.": not fresh,
        "The data has changed since kappa was measured. `assetmatch index` measures it again.": now.stale,
        "The judge is not calibrated on this catalog. Run `assetmatch calibrate GOLD`.": now.state
        != "calibrated",
    }
    advised = tuple(hint for hint, applies in hints.items() if applies)
    return Status(artifacts, fresh, now.state, now.note, tuple(dict.fromkeys(degraded)), advised)
