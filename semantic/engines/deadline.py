"""A time limit for engines that have none of their own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

SECONDS_OF_GRACE = 5
"""A server that has not even said that time ran out by then has stopped answering."""
SILENT = "it has stopped answering"
_SECONDS_BETWEEN_TRIES = 0.2


@contextmanager
def deadline(seconds: float, interrupt: Callable[[], object]) -> Iterator[None]:
    """Raises `TimeoutError` in place of the error that an interrupt caused."""
    finished, late = Event(), Event()

    def watch() -> None:
        # Again and again, since an interrupt that comes while the query is still being planned is lost.
        while not finished.wait(_SECONDS_BETWEEN_TRIES if late.is_set() else seconds):
            late.set()
            with suppress(Exception):  # The connection may be gone, which the query itself reports.
                interrupt()

    watcher = Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    except Exception:
        if late.is_set():
            raise TimeoutError from None
        raise
    finally:
        finished.set()
        watcher.join()
