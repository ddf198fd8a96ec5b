"""Where each value and each comment stands in the text of a YAML file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import yaml

_COMMENT = re.compile(r"#.*")
_DASH = re.compile(r"^ *(-)\s", re.MULTILINE)


@dataclass(eq=False)
class Span:
    kind: Literal["scalar", "alias", "mapping", "sequence"]
    start: int
    end: int
    """After its last character that is neither a space nor a comment."""
    value: Any
    """As text, lists and dicts."""
    style: str = ""
    """Of a scalar: a quote, `|`, `>`, or nothing."""
    is_flow: bool = False
    """A collection in brackets."""
    anchor: str | None = None
    """Its own or, for an alias, the one that it points to."""
    entries: list["Entry"] = field(default_factory=list)

    def walk(self) -> Iterator["Span"]:
        yield self
        for entry in self.entries:
            if entry.key:
                yield entry.key
            yield from entry.value.walk()


@dataclass(frozen=True, eq=False)
class Entry:
    """A key with its value, or an item with its dash."""

    start: int
    key: Span | None
    value: Span

    @property
    def end(self) -> int:
        return self.value.end


class Source:
    """The text must be YAML, with a line feed at the end of each line."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._anchored: dict[str, Any] = {}
        self._events = yaml.parse(text, yaml.CBaseLoader)
        first = next((event for event in self._events if isinstance(event, yaml.NodeEvent)), None)
        self.root = self._span(first) if first else None

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        return self.text.index("\n", at)

    def column(self, at: int) -> int:
        return at - self.line_start(at)

    def starts_line(self, at: int) -> bool:
        return not self.text[self.line_start(at) : at].strip()

    def top(self, entry: Entry, floor: int) -> int:
        """The start of the comment lines right above an entry, no deeper than it and after `floor`."""
        top = self.line_start(entry.start)
        comment = re.compile(rf" {{0,{self.column(entry.start)}}}#")
        while top and (above := self.line_start(top - 1)) >= floor and comment.match(self.text, above):
            top = above
        return top

    def bottom(self, entry: Entry) -> int:
        """The end of an entry's last line, or of the comment lines that are indented under it."""
        deeper = re.compile(rf"(?:\n(?:[ \t]*\n)* {{{self.column(entry.start) + 1},}}#.*)*")
        found = deeper.match(self.text, self.line_end(entry.end))
        assert found
        return found.end()

    def comments(self, entry: Entry, start: int, end: int) -> list[re.Match[str]]:
        """From `start` to `end`, which hold no values but the entry's. A `#` in a scalar is none."""
        found: list[re.Match[str]] = []
        for span in (*([entry.key] if entry.key else ()), *entry.value.walk()):
            if span.kind == "scalar" and span.start >= start:
                text_starts = self.line_end(span.start) if span.style in ("|", ">") else span.start
                found += _COMMENT.finditer(self.text, start, text_starts)
                start = max(span.end, text_starts)
        return [*found, *_COMMENT.finditer(self.text, start, end)]

    def _span(self, event: Any) -> Span:
        start, end = event.start_mark.index, event.end_mark.index
        if isinstance(event, yaml.AliasEvent):
            return Span("alias", start, end, self._anchored.get(event.anchor or ""), anchor=event.anchor)
        if isinstance(event, yaml.ScalarEvent):
            end = start + len(self.text[start:end].rstrip(" \t\n"))  # A block takes in the blank lines below.
            span = Span("scalar", start, end, event.value, event.style or "", anchor=event.anchor)
        else:
            span = self._collection(event)
        if span.anchor:
            self._anchored[span.anchor] = span.value
        return span

    def _collection(self, opening: Any) -> Span:
        start, is_flow = opening.start_mark.index, bool(opening.flow_style)
        is_mapping, end = isinstance(opening, yaml.MappingStartEvent), start
        entries = []
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            first = self._span(event)
            if is_mapping:
                entries.append(Entry(first.start, first, self._span(next(self._events))))
            else:
                entries.append(Entry(first.start if is_flow else self._dash(end, first.start), None, first))
            end = entries[-1].end
        if is_flow:
            end = event.end_mark.index  # type: ignore[union-attr]
        if is_mapping:
            mapping = {entry.key.value: entry.value.value for entry in entries if entry.key}
            return Span("mapping", start, end, mapping, "", is_flow, opening.anchor, entries)
        items = [entry.value.value for entry in entries]
        return Span("sequence", start, end, items, "", is_flow, opening.anchor, entries)

    def _dash(self, after: int, item: int) -> int:
        dashes = [found.start(1) for found in _DASH.finditer(self.text, self.line_start(after), item + 1)]
        return dashes[-1] if dashes else item
