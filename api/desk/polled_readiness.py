"""Readiness as health needs it: every open tab asks again and again, and none may be kept waiting."""

import time
from collections.abc import Hashable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from threading import Lock, Thread

from assetmatch.api.readiness import Blocker, readiness
from assetmatch.semantic.access import Principal, visible_releases
from assetmatch.workspace.errors import AssetMatchError
from assetmatch.workspace.folder import Workspace

_SECONDS_TO_WAIT = 10.0
_QUICK_SECONDS = 1.0
_SECONDS_TO_STAND = 60.0
_UNFINISHED = Blocker("unchecked", "The warehouse has not been checked yet, as the check is slow to end.")


@dataclass
class _Check:
    blockers: Future[tuple[Blocker, ...]] = field(default_factory=Future)
    was_slow: bool = False
    stands_until: float = 0


_checks: dict[Hashable, _Check] = {}
_starting = Lock()


def polled_blockers(workspace: Workspace, principal: Principal) -> tuple[Blocker, ...]:
    """Callers share a check that is under way. Where two in a row were slow, the last stands for a minute."""
    key = workspace.root, principal, *visible_releases(workspace, principal)
    with _starting:
        check = _checks.get(key)
        if check is None or (check.blockers.done() and time.monotonic() >= check.stands_until):
            follows_a_slow_one = bool(check and check.was_slow)
            check = _checks[key] = _Check()
            Thread(target=_run, args=(check, workspace, principal, follows_a_slow_one), daemon=True).start()
    if wait([check.blockers], _SECONDS_TO_WAIT).not_done:
        return (_UNFINISHED,)
    return check.blockers.result()


def _run(check: _Check, workspace: Workspace, principal: Principal, follows_a_slow_one: bool) -> None:
    started = time.monotonic()
    try:
        blockers = readiness(workspace, principal).blockers
    except AssetMatchError as error:
        blockers = (Blocker(error.rule, error.message),)
    except Exception as error:
        check.blockers.set_exception(error)
        return
    check.was_slow = time.monotonic() - started > _QUICK_SECONDS
    if check.was_slow and follows_a_slow_one:
        check.stands_until = time.monotonic() + _SECONDS_TO_STAND
    check.blockers.set_result(blockers)
