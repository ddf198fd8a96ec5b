"""An intent, from a file or from the options of `query`."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from assetmatch.api.query_log import log_malformed
from assetmatch.semantic.access import Principal
from assetmatch.semantic.intent import GRAINS, Filter, Intent, OrderBy, parse_intent
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.files import decode, read_bytes
from assetmatch.workspace.folder import Workspace

_WHERE = re.compile(r"\s*(?P<name>.+?)\s*(?P<op>!=|=|\snot[ _]in\s|\sin\s)\s*(?P<values>.+)", re.I | re.S)
_OPTIONS = ("--metric", "--by", "--where", "--from", "--to", "--grain", "--order-by", "--top")


def read(
    workspace: Workspace, principal: Principal, model: str, path: Path | None, options: Sequence[Any]
) -> Intent:
    """From the file or else from the `options` that `from_options` takes. A malformed one is logged."""
    given = {name: value for name, value in zip(_OPTIONS, options, strict=True) if value is not None}
    text = _text_of(workspace, path) if path else json.dumps(given, ensure_ascii=False)
    try:
        return parse_intent(text, str(path)) if path else from_options(*options)
    except BadInput as error:
        log_malformed(workspace, principal, "intent", model, text, error.rule)
        raise


def _text_of(workspace: Workspace, path: Path) -> str:
    settings = workspace.config.inputs
    data = sys.stdin.buffer.read(settings.max_bytes) if str(path) == "-" else read_bytes(path, settings)
    return decode(path, data, settings)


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
