"""Replacing, removing and adding the entries of a collection, with care for the comments around them.

A mapping in a list, such as a node or a field, owns the comments on its lines and right above it, and they go
when it goes. Every other comment stays where it is.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from assetmatch.api.console.yaml_edits.rendering import block_item, block_pair, block_value, inline
from assetmatch.api.console.yaml_edits.spans import Entry, Source, Span

_COMMA = re.compile(r"(?:\s|#.*\n)*(,)")
_COMMA_BESIDE = re.compile(r"[ \t]*,[ \t]*")
_REST_OF_LINE = re.compile(r"[ \t]*,?[ \t]*(#.*)?\n")


@dataclass(frozen=True)
class Addition:
    after: Entry | None
    """An entry that stays. None is the front of a list."""
    key: str | None
    value: Any
    is_node: bool = False
    """The value is a node, or a list of nodes, and so is written a key to a line."""
    comments: Sequence[str] = ()


class Splices:
    """Changes to a source, all by its positions as they are now. Removals may overlap."""

    def __init__(self, source: Source) -> None:
        self._source, self._text = source, source.text
        self._splices: list[tuple[int, int, str]] = []

    def put(self, start: int, end: int, text: str = "") -> None:
        self._splices.append((start, end, text))

    def applied(self) -> str:
        pieces, at = [], 0
        # At one place, what is added comes before what is removed, and in the order of the calls.
        for start, end, text in sorted(self._splices, key=lambda one: (one[0], one[1] > one[0])):
            pieces += [self._text[at:start], text]
            at = max(at, end)
        return "".join([*pieces, self._text[at:]])

    def replace(self, holder: Span, entry: Entry, value: Any, *, nodes: bool = False) -> None:
        """Writes an entry's value anew. The comments that stood in the old one follow it."""
        old, source, column = entry.value, self._source, self._source.column(entry.start)
        start = entry.key.end if entry.key else entry.start
        if holder.is_flow:
            lines = [(": " if entry.key else "") + inline(value, style=old.style)]
        elif entry.key:
            lines = block_value(value, style=old.style, nodes=nodes)
            lines[0] = f":{lines[0]}"
        else:
            lines = block_item(value, spread=False)
        inner = source.comments(entry, start, old.end)
        if len(lines) == 1 and not inner:
            is_aligned = entry.key and re.fullmatch(r": +", self._text[start : old.start])
            self.put(*((old.start, old.end, lines[0][2:]) if is_aligned else (start, old.end, lines[0])))
        elif holder.is_flow:
            comments = _below([one[0] for one in inner], column)
            self.put(start, old.end, f"{lines[0]}{comments}\n{' ' * column}")
        else:
            end = source.bottom(entry)
            inner = source.comments(entry, start, end)
            if inner and inner[0].start() < source.line_end(start):
                lines[0] += f"  {inner.pop(0)[0]}"
            self.put(start, end, lines[0] + _below([*lines[1:], *(one[0] for one in inner)], column))

    def rearrange(self, holder: Span, gone: Sequence[Entry], added: Sequence[Addition]) -> None:
        """Where entries are added, one at least must stay."""
        going = set(gone)
        kept = [entry for entry in holder.entries if entry not in going]
        if holder.is_flow:
            self._add_in_flow(holder, kept, added)
        else:
            for addition in added:
                self._add_in_block(holder, kept, addition)
        for entry in gone:
            if holder.is_flow:
                self._remove_from_flow(holder, entry, is_last=not kept or entry.start > kept[-1].start)
            else:
                self._remove_from_block(holder, entry, kept)

    def own_comments(self, holder: Span, entry: Entry) -> list[str]:
        """Those that go when the entry is removed."""
        if not _owns_comments(entry):
            return []
        lines = self._own_lines(holder, entry)
        return [one[0] for one in self._source.comments(entry, *(lines or (entry.start, entry.end)))]

    def _own_lines(self, holder: Span, entry: Entry) -> tuple[int, int] | None:
        """With the comments that it owns, if it shares no line with another entry or a bracket."""
        source = self._source
        if not source.starts_line(entry.start):
            return None
        if holder.is_flow and not _REST_OF_LINE.match(self._text, entry.end):
            return None
        return self._top(holder, entry), source.bottom(entry)

    def _top(self, holder: Span, entry: Entry) -> int:
        if not _owns_comments(entry):
            return self._source.line_start(entry.start)
        at = holder.entries.index(entry)
        return self._source.top(entry, holder.entries[at - 1].end if at else 0)

    def _remove_lines(self, entry: Entry, start: int, end: int) -> None:
        """Whole lines, but for the comments that the entry does not own."""
        indent = " " * self._source.column(entry.start)
        comments = [] if _owns_comments(entry) else self._source.comments(entry, start, end)
        stood_apart = self._text.endswith("\n\n", 0, start) and self._text.startswith("\n\n", end)
        end += 2 if stood_apart and not comments else 1
        self.put(start, end, "".join(f"{indent}{one[0]}\n" for one in comments))

    def _remove_from_block(self, holder: Span, entry: Entry, kept: Sequence[Entry]) -> None:
        source = self._source
        if lines := self._own_lines(holder, entry):
            self._remove_lines(entry, *lines)
        elif kept and "#" not in self._text[entry.start : kept[0].start]:
            self.put(entry.start, kept[0].start)  # The next key moves up beside the dash.
        else:
            end, column = source.bottom(entry), source.column(entry.start)
            comments = [one[0] for one in source.comments(entry, entry.start, end)]
            self.put(entry.start, end, _below(comments, column).lstrip())

    def _add_in_block(self, holder: Span, kept: Sequence[Entry], addition: Addition) -> None:
        source, neighbour = self._source, addition.after or kept[0]
        if addition.key is None:
            spread = addition.is_node or not neighbour.value.is_flow
            lines = [*addition.comments, *block_item(addition.value, spread=spread)]
        else:
            lines = block_pair(addition.key, addition.value, nodes=addition.is_node)
        top = self._top(holder, neighbour)
        if addition.is_node and self._text.endswith("\n\n", 0, top):
            lines.insert(0, "")
        at = source.bottom(neighbour) + 1 if addition.after else top
        self.put(at, at, _below(lines, source.column(neighbour.start))[1:] + "\n")

    def _remove_from_flow(self, holder: Span, entry: Entry, is_last: bool) -> None:
        source, comma = self._source, _COMMA.match(self._text, entry.end)
        if comma:
            self.put(*comma.span(1))
        if lines := self._own_lines(holder, entry):
            self._remove_lines(entry, *lines)
            return
        start, end = entry.start, entry.end
        beside = _COMMA_BESIDE.match(self._text, end)
        ends_line = _REST_OF_LINE.match(self._text, end)
        if beside and not ends_line:
            end = beside.end()
        if (is_last or ends_line) and not source.starts_line(start):
            start = len(self._text[:start].rstrip(" \t"))
        inner = [] if _owns_comments(entry) else source.comments(entry, entry.start, entry.end)
        self.put(start, end, "".join(f" {one[0]}\n{' ' * source.column(entry.start)}" for one in inner))

    def _add_in_flow(self, holder: Span, kept: Sequence[Entry], added: Sequence[Addition]) -> None:
        """Also gives each entry that stays a comma, but for the last, unless the old last one had one."""
        has_last_comma = bool(holder.entries and _COMMA.match(self._text, holder.entries[-1].end))
        followers: dict[Entry | None, list[Addition]] = {}
        for addition in added:
            followers.setdefault(addition.after, []).append(addition)
        for addition in followers.get(None, ()):
            column = self._source.column(kept[0].start)
            if lines := self._own_lines(holder, kept[0]):
                self.put(lines[0], lines[0], f"{' ' * column}{_in_flow(addition, column)},\n")
            else:
                self.put(kept[0].start, kept[0].start, f"{_in_flow(addition, column)}, ")
        for entry in kept:
            self._follow_in_flow(holder, entry, followers.get(entry, ()), has_last_comma or entry != kept[-1])

    def _follow_in_flow(self, holder: Span, entry: Entry, added: Sequence[Addition], goes_on: bool) -> None:
        """`goes_on` if a comma is wanted after the entry and what is added behind it."""
        comma = _COMMA.match(self._text, entry.end)
        column = self._source.column(entry.start)
        texts = [_in_flow(addition, column) for addition in added]
        if texts and (lines := self._own_lines(holder, entry)):
            if not comma or comma.start(1) > lines[1]:
                self.put(entry.end, entry.end, ",")
                if comma:
                    self.put(*comma.span(1))
            below = ",\n".join(" " * column + text for text in texts) + ("," if goes_on else "")
            self.put(lines[1] + 1, lines[1] + 1, f"{below}\n")
            return
        self.put(entry.end, entry.end, "".join(f", {text}" for text in texts))
        if comma and not goes_on:
            self.put(*comma.span(1))


def _owns_comments(entry: Entry) -> bool:
    return entry.key is None and isinstance(entry.value.value, dict)


def _in_flow(addition: Addition, column: int) -> str:
    key = "" if addition.key is None else f"{inline(addition.key)}: "
    comments = "".join(f" {comment}\n{' ' * column}" for comment in addition.comments)
    return f"{comments}{key}{inline(addition.value)}"


def _below(lines: Sequence[str], column: int) -> str:
    """Each on a new line."""
    return "".join(f"\n{line and ' ' * column + line}" for line in lines)
