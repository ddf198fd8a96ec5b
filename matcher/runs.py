"""The run artifact: answers, and all that `resume` needs to go on from them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from assetmatch.intake.model import Requirement
from assetmatch.matcher.results import Demand, Result, Run
from assetmatch.workspace.store import Artifact, Shelf, write_lines

RESULTS, REQUIREMENTS, ATTEMPTS, DECISIONS = (
    "results.jsonl",
    "requirements.jsonl",
    "attempts.jsonl",
    "decisions.jsonl",
)
_DEMAND = "demand.json"


@dataclass(frozen=True, slots=True)
class Decision:
    """What a user said of a table after seeing the verdict: fit for fitting, and never gold for kappa."""

    requirement: Requirement
    accepted: tuple[str, ...]
    rejected: tuple[str, ...]
    synonyms: tuple[tuple[str, str], ...] = ()
    """Words of the requirement, and the label of the accepted field that they were taken for."""


@dataclass(frozen=True)
class Batch:
    requirements: Sequence[Requirement]
    results: Sequence[Result]
    attempts: Sequence[object]
    decisions: Sequence[Decision] = ()
    interrupted: bool = False


def store_batch(
    shelf: Shelf,
    batch: Batch,
    demand: Sequence[Demand],
    inputs: Mapping[str, str],
    catalog: Artifact,
    facts: Mapping[str, object],
) -> Artifact:
    def write(folder: Path) -> None:
        write_lines(folder / RESULTS, batch.results)
        write_lines(folder / REQUIREMENTS, batch.requirements)
        write_lines(folder / ATTEMPTS, batch.attempts)
        write_lines(folder / DECISIONS, batch.decisions)
        (folder / _DEMAND).write_bytes(msgspec.json.encode(demand))

    degraded = list(dict.fromkeys(problem for result in batch.results for problem in result.degraded))
    summary = {
        "requirements": len(batch.results),
        "interrupted": batch.interrupted,
        "decisions": len(batch.decisions),
        "catalog": catalog.id,
        "tables": catalog.manifest.summary["tables"],
    }
    return shelf.add(write, inputs, degraded=degraded, summary={**summary, **facts})


def read_run(artifact: Artifact) -> Run:
    """Also reads candidates, and a release, whose results keep the id of the run that they came from."""
    summary = artifact.manifest.summary
    id = str(summary.get("run", artifact.id))
    return Run(
        id=id,
        created=summary.get("run_created", artifact.manifest.created),
        results=tuple(replace(result, run=id) for result in artifact.read_lines(RESULTS, Result)),
        catalog=summary["catalog"],
        tables=summary["tables"],
        demand=artifact.read(_DEMAND, tuple[Demand, ...]),
        degraded=artifact.manifest.degraded,
        interrupted=summary["interrupted"],
    )
