"""A run as Markdown, to paste into a ticket."""

import re
from collections.abc import Iterator
from pathlib import Path

from assetmatch.api import Result, Run, replacing


class MarkdownWriter:
    suffix = ".md"

    def write(self, run: Run, path: Path) -> None:
        lines = [f"Degraded: {_text(problem)}\n" for problem in run.degraded]
        lines += [line for result in run.results for line in _lines(result)]
        with replacing(path) as aside:
            aside.write_text("\n".join(lines), encoding="utf-8")


def _lines(result: Result) -> Iterator[str]:
    yield f"## {_text(result.title or result.text)}: {result.status}{' (provisional)' * result.provisional}\n"
    for field in result.plans[0].fields if result.plans else ():
        yield f"- {_text(field.wanted)}: {_text(field.field)}"
    for gap in result.gaps:
        yield f"- {_text(gap.wanted)}: missing"
    yield ""


def _text(words: str) -> str:
    """Users' text stays text."""
    return re.sub(r"[\\`*_\[\]<>&#|!~]", r"\\\g<0>", " ".join(words.split()))
