"""An intent, from a file or from the options of `query`."""

import csv
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from assetmatch.semantic.intent import GRAINS, Filter, Intent, OrderBy, parse_intent
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import decode, read_bytes
from assetmatch.workspace.folder import Workspace

_WHERE = re.compile(r"\s*(?P<name>.+?)\s*(?P<op>!=|=|\snot[ _]in\s|\sin\s)\s*(?P<values>.+)", re.I | re.S)


def from_file(workspace: Workspace, path: Path) -> Intent:
    settings = workspace.config.inputs
    data = sys.stdin.buffer.read(settings.max_bytes) if str(path) == "-" else read_bytes(path, settings)
    return parse_intent(decode(path, data, settings), str(path))


def from_options(
    metrics: list[str] | None,
    by: list[str] | None,
    where: list[str] | None,
    start: str | None,
    end: str | None,
    grain: str | None,
    order: str | None,
    top: int | None,
) -> Intent:
    groups = _names(by or ())
    if grain is None and (grain := next((name for name in groups if name in GRAINS), None)):
        groups.remove(grain)
    field, _, direction = (order or "").partition(":")
    order_by = OrderBy(field, direction or "desc") if order else None
    filters = tuple(map(_filter, where or ()))
    return Intent(tuple(_names(metrics or ())), tuple(groups), filters, start, end, grain, order_by, top)


def _names(lists: Iterable[str]) -> list[str]:
    return [name.strip() for names in lists for name in re.split("[,，]", names)]


def _filter(text: str) -> Filter:
    """Values are a line of CSV, so one with a comma goes in double quotes."""
    match = _WHERE.fullmatch(text)
    if not match or match["name"].endswith(("<", ">")) or match["values"].startswith(("=", "'", "(")):
        raise BadInput(
            "bad_filter", f"--where {text!r}: write NAME=A,B or NAME!=A,B, with no brackets or single quotes."
        )
    values = tuple(value.strip() for value in next(csv.reader([match["values"]], skipinitialspace=True)))
    ops = ("=", "in") if match["op"].strip().lower() in ("=", "in") else ("!=", "not_in")
    return Filter(match["name"], ops[len(values) > 1], values)
