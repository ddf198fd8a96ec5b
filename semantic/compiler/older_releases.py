"""Releases from before SQL was carried to another engine by tested rules alone.

Theirs was left to the parser, which changes what some of it means. A query loads no parser, so the
modeller's own text is judged by patterns, and only for what the query reads.
"""

import re
from collections.abc import Iterator

from assetmatch.semantic.compiler.plan import Plan
from assetmatch.semantic.release import Fragments, Release
from assetmatch.workspace.errors import Refused

_HARMLESS = re.compile(r"'(?:[^']|'')*'|[+-]\s*INTERVAL\s+'?\d+'?\s*(?:DAY|MONTH|YEAR)S?'?", re.IGNORECASE)
_ALWAYS_KEPT = (
    "sum|count|count_if|avg|min|max|coalesce|nullif|abs|floor|ceil|if|lower|upper|year|quarter|month|day|"
    "and|or|not|in|case|when|then|else|distinct|filter|where|select|from|join|on|as|exists|over|by|having"
)
_IN_DOUBT = re.compile(rf"\b(?!(?:{_ALWAYS_KEPT})\b)\w+\s*\(|//|\^|::|\|\|", re.IGNORECASE)


def check_meaning(release: Release, fragments: Fragments, engine: str, plan: Plan) -> None:
    model = release.model
    if fragments.keeps_meaning or model.dialect == engine:
        return
    fields = [field for entity in release.entities for field in entity.fields]
    times = {one.code.lower() for one in fields if one.type in ("date", "timestamp", "instant")}
    waiting, seen = list(_texts(release, plan)), set[str]()
    while waiting:
        text = _HARMLESS.sub(" ", written := waiting.pop())
        words = set(re.findall(r"\w+", text.lower()))
        if _IN_DOUBT.search(text) or (words & times and re.search(r"[+-]", text)):
            raise Refused(
                "dialect_not_released",
                f"Release {model.version} of {model.code} has `{' '.join(written.split())}`, "
                f"which an earlier version may have given another meaning on {engine}. "
                f"Run `assetmatch publish --model {model.code}` again.",
            )
        waiting += (one.sql for one in fields if one.code.lower() in words - seen)
        seen |= words


def _texts(release: Release, plan: Plan) -> Iterator[str]:
    """The SQL that a plan is made of, and the codes of the other fields that it reads."""
    request = plan.request
    for definition in plan.used.values():
        yield from (definition.sql, definition.filter, definition.where, *definition.per)
    yield from (one.field for one in (*request.dimensions, *(one.dimension for one in request.restrictions)))
    for part in plan.parts:
        ways = [path for _, paths in part.measures.values() for path in paths.values()]
        steps = [step for path in (*part.paths.values(), *ways) for step in path]
        yield part.time[1]
        yield from (one.on for one in release.joins if one.code in (step.join for step in steps))
        read = {part.entity, *(step.end for step in steps)}
        yield from (one.where for one in release.entities if one.code in read)
