"""Telling other processes that a file is in use. The system ends a hold when its process dies."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

# Windows needs no lock: it refuses to rename a folder while a file in it is open.
if sys.platform != "win32":
    import fcntl


def hold(path: Path) -> int:
    """Opens `path`, which `discard` leaves alone until the descriptor is closed."""
    descriptor = os.open(path, os.O_RDONLY)
    if sys.platform != "win32":
        with suppress(OSError):  # A file system without locks can still be read.
            fcntl.flock(descriptor, fcntl.LOCK_SH)
    return descriptor


def is_held(path: Path) -> bool:
    return not _unless_held(path, lambda: None)


def discard(path: Path, to: Path) -> bool:
    """Renames the folder of `path`, and says so, unless `path` is held."""
    return _unless_held(path, lambda: path.parent.rename(to))


def _unless_held(path: Path, act: Callable[[], object]) -> bool:
    try:
        with ExitStack() as stack:
            if sys.platform != "win32" and path.exists():
                # NFS gives this lock only on a file that is open for writing.
                fcntl.flock(stack.enter_context(path.open("rb+")), fcntl.LOCK_EX | fcntl.LOCK_NB)
            act()
    except (BlockingIOError, PermissionError, FileNotFoundError):  # The last: someone else is clearing it.
        return False
    return True
