"""Plain text and Markdown."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from rich.cells import cell_len

from assetmatch.intake.document import Cell, Document, Line, Part, Rows, Sheet, padded
from assetmatch.intake.formats import check_size
from assetmatch.intake.model import Skipped
from assetmatch.intake.names import MARKER, joined, unmarked
from assetmatch.workspace.config import Config
from assetmatch.workspace.files import empty_file, read_text

_RULE = re.compile(r"[\s|+:]*[-=_*~─━]{2}[-=_*~─━\s|+:┼]*|\s*(?:```|~~~).*")
_HEADING = re.compile(r"(#{1,6})(?:\s+|(?=[一-鿿]))(?=\S)")
_QUOTED = re.compile(r"^(?:> ?)+|^\[[\d:/. -]{4,20}\] ?")
"""The mark of a quoted mail, or the time of a chat message."""
_STRUCK = re.compile(r"~~[^~]+~~")
_WRAPPED_AT = 50
"""A line this wide that ends in mid-sentence goes on in the next."""


def read(path: Path, config: Config) -> Document:
    text = read_text(path, config.inputs)
    if not text.strip():
        raise empty_file(path)
    lines = re.split(r"\r\n?|\n", text)
    check_size(path, len(lines) + text.count("|") + text.count("\t"), config)
    return Document([Sheet("", list(_parts(lines)))], list(_struck_within(lines)))


def _struck_within(lines: list[str]) -> Iterator[Skipped]:
    """What `_plain` takes out of a line or a cell that still stands."""
    for number, line in enumerate(lines, start=1):
        for text in _cells(line) if "~~" in line else ():
            for gone in () if _plain(text)[1] else _STRUCK.findall(text):
                yield Skipped(f"line {number}", f"'{gone[2:-2][:200]}' is struck out")


def _parts(lines: list[str]) -> Iterator[Part]:
    numbered = [(f"line {number}", _QUOTED.sub("", text)) for number, text in enumerate(lines, start=1)]
    rows = [_cells(text) for _, text in numbered]

    def in_table(at: int) -> bool:
        near = (other for other in (at - 1, at + 1) if 0 <= other < len(rows))
        return len(rows[at]) > 1 and any(len(rows[other]) > 1 for other in near)

    for tabular, group in groupby(range(len(lines)), in_table):
        if tabular:
            table: Rows = [
                [Cell(*_plain(text)[:1], numbered[at][0], _plain(text)[1]) for text in rows[at]]
                for at in group
                if not _RULE.fullmatch(numbered[at][1])
            ]
            # Cells of one line share a source, and are told apart by their column.
            yield padded(
                [
                    [replace(c, source=f"{c.source}, column {n}") for n, c in enumerate(row, 1)]
                    for row in table
                ]
            )
        else:
            yield from unwrapped(_lines(numbered[at] for at in group))


def _cells(text: str) -> list[str]:
    if "|" in text or "│" in text:
        return re.split(r"(?<!\\)[|│]", re.sub(r"^[|│]|[|│]$", "", text.strip()))
    if text.startswith("+-"):
        return ["", ""]
    bare = MARKER.match(text) and "\t" not in text.strip()[4:]
    return (
        [text]
        if bare
        else text.rstrip().split("\t")
        if "\t" in text.strip()
        else re.split(r" {3,}|　{2,}", text.strip())
    )


def _plain(text: str) -> tuple[str, bool]:
    """Without Markdown's emphasis and links, and whether its name is struck out."""
    text = re.sub(r"\[([^\[\]]*)\]\([^()]*\)", r"\1", re.sub(r"!\[[^\[\]]*\]\([^()]*\)", "", text))
    text = re.sub(r"<br ?/?>", "\n", text).replace("**", "").replace("`", "").replace("\\_", "_").strip()
    struck = _STRUCK.match(unmarked(text))
    if struck and not re.search(r"~~\s*[、，,]", text):
        return text.replace("~~", ""), True
    return _STRUCK.sub("", text), False


def _lines(numbered: Iterable[tuple[str, str]]) -> list[Line]:
    lines: list[Line] = []
    gap = True
    for source, raw in numbered:
        text, struck = _plain(raw)
        if _RULE.fullmatch(raw) or not text:
            if not gap and raw.strip()[:2] in ("==", "--") and len(raw.strip()) > 2 and lines[-1].after_gap:
                lines[-1] = replace(lines[-1], heading=1 if "=" in raw else 2)
            gap = True
            continue
        if heading := _HEADING.match(text):
            lines.append(Line(text[heading.end() :], source, struck, heading=len(heading[1]), after_gap=True))
        else:
            indent = cell_len(raw[: len(raw) - len(raw.lstrip())].expandtabs(4)) // 2
            lines.append(
                Line(text, source, struck, item=bool(MARKER.match(text)), indent=indent, after_gap=gap)
            )
        gap = False
    return lines


def unwrapped(lines: Iterable[Line]) -> list[Line]:
    """Joins a sentence that was broken over lines."""
    groups: list[list[Line]] = []
    for line in lines:
        last = groups[-1][-1] if groups else None
        if (
            last
            and not (line.after_gap or line.item or line.heading or last.heading)
            and _goes_on(last.text, line.text)
        ):
            groups[-1].append(line)
        else:
            groups.append([line])
    return [
        replace(group[0], text=joined([line.text for line in group]), wrapped=tuple(group))
        if len(group) > 1
        else group[0]
        for group in groups
    ]


def _goes_on(text: str, following: str) -> bool:
    if re.match(r"[^:：,，、]{1,20}[:：]|[^:：–—]{1,30} [-–—] ", following) and not following[0].islower():
        return False
    wrapped = cell_len(text) >= _WRAPPED_AT and not text.endswith(tuple("。！？：:.!?；;)）"))
    return text.endswith(("、", "，")) or (text.endswith(",") and following[0].islower()) or wrapped
