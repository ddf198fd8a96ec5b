"""Ctrl-C ends a command with exit code 130 and no traceback, whatever was running."""

import _thread
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

INTERRUPTED = 130
"""The exit code after Ctrl-C."""
_SECONDS_BETWEEN_TRIES, _MOST_TRIES = 0.01, 300


@contextmanager
def quiet_interrupts() -> Iterator[None]:
    """Around all that a process does. Inside, Ctrl-C is a `KeyboardInterrupt`, once any import has ended.

    Raised within an import, it can be lost, turn into a library's `ImportError`, or leave Python's import
    lock held for ever.
    """
    tries = 0

    def interrupt(_: int, frame: FrameType | None) -> None:
        nonlocal tries
        if not _is_importing(frame) or tries >= _MOST_TRIES:
            raise KeyboardInterrupt
        tries += 1
        _thread.start_new_thread(_interrupt_soon, ())  # `threading` takes locks, which a handler must not.

    is_heeded = signal.getsignal(signal.SIGINT) is signal.default_int_handler  # A background job ignores it.
    try:
        if is_heeded:
            signal.signal(signal.SIGINT, interrupt)
        yield
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    finally:
        if is_heeded:  # All that is left is the wait for other threads, where Python would print a traceback.
            signal.signal(signal.SIGINT, signal.SIG_DFL)


def _is_importing(frame: FrameType | None) -> bool:
    while frame and not frame.f_code.co_filename.startswith("<frozen importlib._bootstrap"):
        frame = frame.f_back
    return frame is not None


def _interrupt_soon() -> None:
    time.sleep(_SECONDS_BETWEEN_TRIES)
    _thread.interrupt_main()
