"""Deleting the artifacts that nothing needs any more. Releases and calibrations are never deleted."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from assetmatch.api.desk.cited import cited
from assetmatch.semantic.release import released_codes, shelf_of
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import UNFINISHED
from assetmatch.workspace.folder import CANDIDATES, CATALOG, DRAFT, HISTORY, INDEX, KINDS, RUN, Workspace
from assetmatch.workspace.manifest import Manifest, read_manifest
from assetmatch.workspace.store import Kind, Shelf

# An artifact cites only older ones of its own kind, and kinds further on, so one pass is enough.
_ORDER = (RUN, CANDIDATES, DRAFT, INDEX, HISTORY, CATALOG)
# Between two stages nothing holds what the first made. An index is held from first to last.
_SECONDS_BETWEEN_STAGES = 600
_WRITTEN_TO = ("models", "vocab", "gold", "reports")

_Citation = tuple[str, str]
"""A kind's name, and an id or a checksum."""


@dataclass(frozen=True)
class Unused:
    kind: str
    id: str
    bytes: int


@dataclass(frozen=True)
class Pruned:
    deleted: bool
    artifacts: tuple[Unused, ...]
    leftovers: tuple[str, ...]
    """What killed commands left half written."""
    bytes: int
    kept: dict[str, dict[str, int]]
    """For each kind, how many are kept for each reason."""


def prune(workspace: Workspace, days: float = 30, *, delete: bool = False) -> Pruned:
    """Only lists, unless `delete`. Whatever was made, or was current, in the last `days` is kept."""
    if not days >= 0:
        raise BadInput("bad_usage", "The number of days must be 0 or more.")
    now = time.time()
    shelves = [workspace.shelf(kind) for kind in KINDS]
    shelves += [shelf_of(workspace, code) for code in released_codes(workspace)]
    walk = _Walk(workspace, shelves, now, days)
    # The listing reads every manifest, so that writers then wait only while the new ones are read.
    unused, kept = walk.unused(lambda shelf, id: not shelf.is_held(id))
    sizes = {(kind.name, id): _size(workspace.shelf(kind).folder / id) for kind, id in unused}
    unfinished = list(_unfinished(workspace, now - _SECONDS_BETWEEN_STAGES))
    leftovers = [*(path for shelf in shelves for path in shelf.leftovers()), *unfinished]
    left_bytes = sum(map(_size, leftovers))
    if delete and (unused or leftovers):
        with workspace.shelf(RUN).locked():
            unused, kept = walk.unused(lambda shelf, id: (shelf.kind.name, id) in sizes and shelf.discard(id))
        for shelf in shelves:
            shelf.sweep()
        for path in unfinished:
            path.unlink(missing_ok=True)
    artifacts = tuple(Unused(kind.name, id, sizes[kind.name, id]) for kind, id in unused)
    total = left_bytes + sum(one.bytes for one in artifacts)
    return Pruned(delete, artifacts, tuple(map(str, leftovers)), total, kept)


class _Walk:
    def __init__(self, workspace: Workspace, shelves: list[Shelf], now: float, days: float) -> None:
        self._workspace, self._now, self._seconds = workspace, now, days * 86_400
        self._shared = [shelf for shelf in shelves if shelf.kind.shared]
        self._conversations = {(kind.name, id) for kind, ids in cited(workspace).items() for id in ids}
        self._manifest = cache(read_manifest)

    def unused(
        self, claim: Callable[[Shelf, str], bool]
    ) -> tuple[list[tuple[Kind, str]], dict[str, dict[str, int]]]:
        """`claim` is asked of each that could go, and says no for one that is in use."""
        citations = set(self._conversations)
        # One of these that cannot be read stops everything, since what it cites is then unknown.
        for shelf in self._shared:
            for id in shelf.ids():
                citations.update(_cites(self._manifest(shelf.folder / id, shelf.kind)))
        unused = []
        kept: dict[str, dict[str, int]] = {}
        for kind in _ORDER:
            shelf, reasons = self._workspace.shelf(kind), Counter[str]()
            ids = shelf.ids()
            current = {shelf.current_id(), *ids[-1:]}
            for id in reversed(ids):
                manifest = self._readable(shelf, id)
                reason = "current" if id in current else self._reason(shelf, id, manifest, citations)
                if not reason and claim(shelf, id):
                    unused.append((kind, id))
                else:
                    reasons[reason or "in use"] += 1
                    citations.update(_cites(manifest) if manifest else ())
            kept |= {kind.name: dict(reasons)} if ids else {}
        return unused, kept

    def _readable(self, shelf: Shelf, id: str) -> Manifest | None:
        try:
            return self._manifest(shelf.folder / id, shelf.kind)
        except BadInput as error:
            if error.rule == "newer_format":
                raise
            return None

    def _reason(self, shelf: Shelf, id: str, manifest: Manifest | None, citations: set[_Citation]) -> str:
        name = shelf.kind.name
        if not manifest:
            return "damaged"
        if (name, id) in citations or (name, manifest.checksum) in citations:
            return "cited"
        if manifest.summary.get("decisions"):
            return "feedback"
        seconds = max(self._seconds, 0 if shelf.kind == INDEX else _SECONDS_BETWEEN_STAGES)
        return "recent" if _changed(shelf.folder / id) > self._now - seconds else ""


def _cites(manifest: Manifest) -> Iterator[_Citation]:
    for kind in _ORDER:
        for facts in (manifest.summary, manifest.inputs):
            if cited := facts.get(kind.name):
                yield kind.name, str(cited)
    if revised := manifest.summary.get("revises"):
        yield RUN.name, revised


def _unfinished(workspace: Workspace, before: float) -> Iterator[Path]:
    """The rest of the workspace's folder is not searched: it may be someone's home."""
    pattern = f".*{UNFINISHED}*"
    folders = (workspace.state, *(workspace.root / name for name in _WRITTEN_TO))
    found = [*workspace.root.glob(pattern), *(path for folder in folders for path in _below(folder))]
    return (path for path in found if path.match(pattern) and _changed(path) < before)


def _below(folder: Path) -> Iterator[Path]:
    """Unlike `rglob`, this passes over a folder that another command has just renamed."""
    return (Path(parent, name) for parent, _, names in os.walk(folder) for name in names)


def _changed(path: Path) -> float:
    """What has gone meanwhile counts as new, and so is left alone."""
    with suppress(FileNotFoundError):
        return path.stat().st_mtime
    return time.time()


def _size(path: Path) -> int:
    with suppress(FileNotFoundError):
        return sum(file.stat().st_size for file in ([path] if path.is_file() else _below(path)))
    return 0
