"""The two output streams. Markup is off and control characters are dropped, so users' text stays text."""

import re
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

import msgspec

from assetmatch.workspace.controls import without_controls
from assetmatch.workspace.errors import AssetMatchError

if TYPE_CHECKING:
    from rich.console import Console

_RAW_IN_JSON = re.compile(rb"\x7f|\xc2[\x80-\x9f]")
"""The control characters that JSON need not escape."""


@cache
def out(stderr: bool = False) -> "Console":
    """Made on first use, so that a script that asks for JSON does not wait for Rich to load."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, stderr=stderr)


def err() -> "Console":
    return out(stderr=True)


def safe(text: str) -> str:
    """Without the characters that a terminal would obey."""
    return without_controls(text)


def say(text: str, style: str = "") -> None:
    out().print(safe(text), style=style, soft_wrap=True)


def note(text: str, style: str = "dim") -> None:
    err().print(safe(text), style=style, soft_wrap=True)


def warn(problems: Iterable[str]) -> None:
    for problem in problems:
        note(f"Warning: {problem}", "yellow")


def table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """A long cell is folded, never cut: it may be a name to copy."""
    from rich.table import Column, Table

    columns = (Column(header, overflow="fold") for header in headers)
    shown = Table(*columns, box=None, header_style="dim", pad_edge=False)
    for row in rows:
        shown.add_row(*map(safe, row))
    out().print(shown)


def emit(records: Iterable[object]) -> None:
    """JSON Lines, in UTF-8 whatever the locale."""
    sys.stdout.flush()
    sys.stdout.buffer.writelines(_escaped(msgspec.json.encode(record)) + b"\n" for record in records)
    sys.stdout.buffer.flush()


def _escaped(json: bytes) -> bytes:
    may_have_any = b"\x7f" in json or b"\xc2" in json
    return _RAW_IN_JSON.sub(lambda found: b"\\u%04x" % found[0][-1], json) if may_have_any else json


def report(error: AssetMatchError, as_json: bool) -> None:
    if as_json:
        emit([{"error": {"rule": error.rule, "message": error.message, "allowed": error.allowed}}])
    note(f"Error: {error.message}", "red")
