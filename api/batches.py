"""Answering a batch: in this process or, if it is large and there is a cluster, on Dask workers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Lock

from msgspec import structs

from assetmatch.api.ready import Ready
from assetmatch.intake.model import Requirement
from assetmatch.matcher.index.stored import open_index
from assetmatch.matcher.judges.record import Standing
from assetmatch.matcher.review.loop import Outcome
from assetmatch.matcher.review.watching import announce
from assetmatch.workspace.cluster import spread
from assetmatch.workspace.config import Config
from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.folder import Workspace

WORTH_A_CLUSTER = 100
"""Fewer requirements take less time than a worker needs to load an index."""
_A_PIECE = 16


@dataclass(frozen=True)
class _Setting:
    """All that a worker needs in order to answer as this process would."""

    root: Path
    config: Config
    catalog: str
    index: dict[str, str]
    """What it was made from."""
    standing: Standing


def answers(
    workspace: Workspace, ready: Ready, requirements: Sequence[Requirement], *, judging: bool, delisted: bool
) -> Iterator[Outcome]:
    if workspace.config.scale.dask_url_env and len(requirements) >= WORTH_A_CLUSTER:
        outcomes = _on_cluster(workspace, ready, requirements, judging, delisted)
    else:
        outcomes = ready.engine(judging=judging, delisted=delisted).answers(requirements, workspace.progress)
    for outcome in outcomes:
        announce(outcome.result)  # Rounds in other threads and processes are not seen as they happen.
        yield outcome


def _on_cluster(
    workspace: Workspace, ready: Ready, requirements: Sequence[Requirement], judging: bool, delisted: bool
) -> Iterator[Outcome]:
    scale, opened, standing = workspace.config.scale, ready.opened, ready.standing
    setting = _Setting(
        workspace.root.resolve(),
        opened.config,
        opened.catalog.id,
        opened.artifact.manifest.inputs,
        Standing(standing.state, standing.note, standing.thresholds),
    )
    pieces = [requirements[at : at + _A_PIECE] for at in range(0, len(requirements), _A_PIECE)]
    done = 0

    def report() -> None:
        workspace.progress("Matching" if done else "Waiting for the workers", done, len(requirements))

    for outcomes in spread(scale, partial(_on_worker, setting, judging, delisted), pieces, report):
        yield from outcomes
        if (done := done + len(outcomes)) < len(requirements):
            report()


_loaded: list[tuple[_Setting, Ready]] = []
"""On a worker, the last one used."""
_one_at_a_time = Lock()


def _on_worker(
    setting: _Setting, judging: bool, delisted: bool, requirements: Sequence[Requirement]
) -> list[Outcome]:
    with _one_at_a_time:  # A worker may have threads, and a judge need not be safe in them.
        if not _loaded or _loaded[0][0] != setting:
            _loaded.clear()
            _loaded.append((setting, _load(setting)))
        return list(_loaded[0][1].engine(judging=judging, delisted=delisted).answers(requirements))


def _load(setting: _Setting) -> Ready:
    workspace = Workspace(setting.root, structs.replace(setting.config, scale=Config().scale))
    if not workspace.state.is_dir():
        raise Unavailable("cluster_failed", f"A Dask worker does not see {setting.root}. Mount it there.")
    opened = open_index(workspace, setting.catalog)
    if opened.degraded or opened.artifact.manifest.inputs != setting.index:
        why = " ".join(opened.degraded) or "The workspace has changed since the batch began. Run it again."
        raise Unavailable("cluster_failed", f"A Dask worker would not give the same answers. {why}")
    return Ready(opened, setting.standing)
