"""Logging each query and search, refused ones too, and reading the log."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from assetmatch.semantic import log
from assetmatch.semantic.access import Principal, open_visible, sees_whole
from assetmatch.semantic.answer import Answer
from assetmatch.semantic.release import Released
from assetmatch.workspace.errors import AssetMatchError, Unavailable
from assetmatch.workspace.folder import Workspace

_ALL = log.Selection()


def query_log(
    workspace: Workspace,
    principal: Principal,
    limit: int = 50,
    *,
    zero_hits: bool = False,
    only: log.Selection = _ALL,
    offset: int = 0,
) -> list[log.Entry]:
    """Newest first. An admin reads everyone's calls, and others their own.

    SQL spells out a definition, so it is given only where the reader may see all of its release today.
    """
    reader = _confined_to(principal)
    entries = log.entries(workspace, reader, limit, zero_hits=zero_hits, only=only, offset=offset)
    if reader is None:
        return entries
    releases = {(one.model, one.release) for one in entries if one.sql}
    whole = {one for one in releases if sees_whole(workspace, principal, *one)}
    return [one if (one.model, one.release) in whole else replace(one, sql="") for one in entries]


def log_summary(workspace: Workspace, principal: Principal, only: log.Selection = _ALL) -> log.Summary:
    """How many of the calls that `query_log` would give there are, and what they can be selected by."""
    return log.summary(workspace, _confined_to(principal), only)


def _confined_to(principal: Principal) -> str | None:
    return None if principal.sees_all else principal.name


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


def log_malformed(
    workspace: Workspace, principal: Principal, kind: str, model: str, request: str, rule: str
) -> None:
    """For a call that is refused while it is being read, and so never reaches `logged`."""
    Call(workspace, principal, log.Entry(log.now(), principal.name, kind, model, request, rule)).write()
