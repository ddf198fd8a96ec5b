"""Logging each query and search, refused ones too, and reading the log."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from assetmatch.semantic import log
from assetmatch.semantic.access import Principal, open_visible
from assetmatch.semantic.answer import Answer
from assetmatch.semantic.release import Released
from assetmatch.workspace.errors import AssetMatchError, Unavailable
from assetmatch.workspace.folder import Workspace


def query_log(
    workspace: Workspace, principal: Principal, limit: int = 50, *, zero_hits: bool = False
) -> list[log.Entry]:
    """Newest first. An admin reads everyone's calls, and others their own."""
    everyone = principal.admin or principal.local
    return log.entries(workspace, None if everyone else principal.name, limit, zero_hits=zero_hits)


class Call:
    """One entry of the query log, while it is being made."""

    def __init__(self, workspace: Workspace, principal: Principal, entry: log.Entry) -> None:
        self.workspace, self.principal, self.entry = workspace, principal, entry
        self._started, self._written = time.monotonic(), False

    def open(self, version: str | None) -> Released:
        released = open_visible(self.workspace, self.entry.model, self.principal, version)
        self.entry.release = released.release.model.version
        return released

    def done(self, answer: Answer) -> Answer:
        self.entry.rows = None if answer.rows is None else len(answer.rows)
        self.entry.outcome = "explained" if answer.rows is None else "ok"
        return replace(answer, warnings=(*answer.warnings, *self.write()))

    def write(self) -> list[str]:
        """A warning if the log cannot be written, as in a read-only clone."""
        if self._written:
            return []
        self._written = True
        self.entry.milliseconds = round((time.monotonic() - self._started) * 1000)
        try:
            log.record(self.workspace, self.entry)
        except Unavailable as error:
            return [f"This call was not logged. {error.message}"]
        return []


@contextmanager
def logged(workspace: Workspace, principal: Principal, kind: str, model: str, request: str) -> Iterator[Call]:
    call = Call(workspace, principal, log.Entry(log.now(), principal.name, kind, model, request))
    try:
        yield call
    except AssetMatchError as error:
        call.entry.outcome = error.rule
        raise
    finally:
        call.write()
