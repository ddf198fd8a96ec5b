"""Telling a caller of each round as it ends, through layers that have no other use for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from assetmatch.matcher.results import Result

_watcher: ContextVar[Callable[[Result], None] | None] = ContextVar("watcher", default=None)


@contextmanager
def watching_rounds(watcher: Callable[[Result], None] | None) -> Iterator[None]:
    """Within the block, and in this thread alone, `watcher` gets the best result so far after each step."""
    before = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(before)


def announce(result: Result) -> None:
    if watcher := _watcher.get():
        watcher(result)
