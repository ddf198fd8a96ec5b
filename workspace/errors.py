"""Errors that users are meant to read. Each says what failed, where, and what to do next."""

import errno
import os
from collections.abc import Iterable
from difflib import get_close_matches


class AssetMatchError(Exception):
    """`rule` is a stable name for scripts; `allowed` lists the values that would have been accepted."""

    exit_code = 1

    def __init__(self, rule: str, message: str, allowed: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.rule = rule
        self.message = message
        self.allowed = list(allowed)

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        """So that a worker process can send it back."""
        return type(self), (self.rule, self.message, self.allowed)


class Unavailable(AssetMatchError):
    """A model or a service failed."""


class DiskFull(Unavailable, OSError):
    """An `OSError` too, for callers that can do without what they were writing."""

    @classmethod
    def at(cls, place: object) -> "DiskFull":
        return cls(
            "disk_full",
            f"The disk is full, so {place} was not written. What was stored before is intact. "
            "Free some space (see `assetmatch prune`), and run this again.",
        )

    @staticmethod
    def explains(error: BaseException) -> bool:
        """DuckDB raises an error of its own, with the system's words in its message."""
        codes = (errno.ENOSPC, errno.EDQUOT)
        if isinstance(error, OSError):
            return error.errno in codes
        return any(os.strerror(code) in str(error) for code in codes)


class BadInput(AssetMatchError):
    """A file, an option or the config needs correcting."""

    exit_code = 2


class Refused(AssetMatchError):
    """A gate or a rule said no."""

    exit_code = 3


def did_you_mean(given: str, allowed: Iterable[str]) -> str:
    """A sentence, with a leading space, that offers the nearest allowed name; empty if none is near."""
    near = get_close_matches(given, list(allowed), n=1)
    return f" Did you mean '{near[0]}'?" if near else ""
