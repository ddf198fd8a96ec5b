"""Changing one node in the text of its YAML file. Comments, layout, anchors and the other nodes stay."""

import json
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import Any

from assetmatch.api.console.yaml_edits.rendering import block_pair, inline
from assetmatch.api.console.yaml_edits.spans import Entry, Source, Span
from assetmatch.api.console.yaml_edits.splicing import Addition, Splices

Plain = dict[str, Any]
_NAMING_KEYS = ("code", "layer", "date")
_MOST_COMPARED = 10_000


def rewritten(text: str, section: str, at: int | None, before: Plain, after: Plain | None) -> str:
    """`at` is None for a new node, and `after` for one that goes.

    `before` and `after` are as they are read, without defaults. Only what differs between them is written.
    """
    newline = next((ending for ending in ("\r\n", "\r") if ending in text), "\n")
    edited = re.sub(r"\r\n?", "\n", text)
    edited += "" if edited.endswith("\n") or not edited else "\n"
    while True:
        edit = _Edit(Source(edited))
        edit.node(section, at, before, after)
        if (unshared := edit.with_anchor_handed_on()) is None:
            return edit.splices.applied().replace("\n", newline)
        edited = unshared


class _Edit:
    def __init__(self, source: Source) -> None:
        self._source, self.splices = source, Splices(source)
        self._changed: set[Span] = set()
        """Those whose value is changed, in place or as a whole."""
        self._overwritten: set[Span] = set()

    def node(self, section: str, at: int | None, before: Plain, after: Plain | None) -> None:
        root, end = self._source.root, len(self._source.text)
        if root is None or not root.entries:
            first, *rest = block_pair(section, [after], nodes=True)
            if root:
                self.splices.put(root.start, root.end)
            self.splices.put(end, end, "\n".join([first, *rest, ""]))
            return
        listed = next((entry for entry in root.entries if entry.key and entry.key.value == section), None)
        if listed is None:
            self.splices.rearrange(root, [], [Addition(root.entries[-1], section, [after], is_node=True)])
        elif not (nodes := listed.value).entries:
            self.splices.replace(root, listed, [after], nodes=True)
        elif at is None:
            self.splices.rearrange(nodes, [], [Addition(nodes.entries[-1], None, after, is_node=True)])
        elif after is None:
            self._rearrange(nodes, [nodes.entries[at]], [])
        else:
            self._update(nodes, nodes.entries[at], before, after)

    def with_anchor_handed_on(self) -> str | None:
        """If others share a value that is edited: the unedited text, with its anchor at the next of them."""
        shared = {span.anchor: span for span in self._changed if span.anchor and span.kind != "alias"}
        for alias in self._source.root.walk() if self._source.root and shared else ():
            if alias.kind == "alias" and alias.anchor in shared and alias not in self._overwritten:
                old, splices = shared[alias.anchor], Splices(self._source)
                mark = re.compile(rf" ?&{alias.anchor}").search(self._source.text, old.start - 1)
                assert mark
                splices.put(*mark.span())
                splices.put(alias.start, alias.end, f"&{alias.anchor} {inline(old.value)}")
                return splices.applied()
        return None

    def _update(self, holder: Span, entry: Entry, before: Any, after: Any) -> None:
        if before == after:
            return
        span = entry.value
        self._changed.add(span)
        if span.kind == "mapping" and isinstance(after, dict) and span.value.keys() & after.keys():
            self._update_mapping(span, before if isinstance(before, dict) else {}, after)
        elif _lists(span, before) and isinstance(after, list) and (pairs := _paired(before, after)):
            self._update_sequence(span, before, after, pairs)
        else:
            self._overwrite(span)
            self.splices.replace(holder, entry, after)

    def _update_mapping(self, span: Span, before: Plain, after: Plain) -> None:
        """A key that is written, but is in neither, spells out a default and stays."""
        written = {entry.key.value: entry for entry in span.entries if entry.key}
        gone = [entry for key, entry in written.items() if key in before and key not in after]
        previous, added = next(written[key] for key in after if key in written), []
        for key, value in after.items():
            if key in written:
                self._update(span, previous := written[key], before.get(key), value)
            elif value != before.get(key):
                added.append(Addition(previous, key, value))
        self._rearrange(span, gone, added)

    def _update_sequence(
        self, span: Span, before: list[Any], after: list[Any], pairs: dict[int, int]
    ) -> None:
        staying = set(pairs.values())
        gone = {at: entry for at, entry in enumerate(span.entries) if at not in staying}
        moved = {_name(before[at]): entry for at, entry in gone.items()}
        previous, added = None, []
        for at, item in enumerate(after):
            if at in pairs:
                self._update(span, previous := span.entries[pairs[at]], before[pairs[at]], item)
            else:
                origin = moved.pop(_name(item), None)
                comments = self.splices.own_comments(span, origin) if origin else ()
                added.append(Addition(previous, None, item, comments=comments))
        self._rearrange(span, [*gone.values()], added)

    def _rearrange(self, span: Span, gone: Sequence[Entry], added: Sequence[Addition]) -> None:
        for entry in gone:
            self._overwrite(entry.value)
        self.splices.rearrange(span, gone, added)

    def _overwrite(self, span: Span) -> None:
        self._changed.update(span.walk())
        self._overwritten.update(span.walk())


def _lists(span: Span, items: Any) -> bool:
    """Whether the items are written there, one for one."""
    return span.kind == "sequence" and isinstance(items, list) and len(items) == len(span.entries)


def _paired(before: list[Any], after: list[Any]) -> dict[int, int]:
    """For each item of `after` that is an item of `before`, changed or not, the place that it had."""
    old_names, new_names = [*map(_name, before)], [*map(_name, after)]
    lasting = set(old_names) & set(new_names)
    pairs: dict[int, int] = {}
    for change, a, b, c, d in SequenceMatcher(None, old_names, new_names, autojunk=False).get_opcodes():
        if change == "equal":
            pairs |= zip(range(c, d), range(a, b), strict=True)
        elif (b - a) * (d - c) <= _MOST_COMPARED:
            old = {at: before[at] for at in range(a, b) if old_names[at] not in lasting}
            pairs |= _renamed(old, {at: after[at] for at in range(c, d) if new_names[at] not in lasting})
    return pairs


def _renamed(old: dict[int, Any], new: dict[int, Any]) -> Iterator[tuple[int, int]]:
    """Of items that stand in one place under other names, the most alike, in their order."""
    likeness, was, now = max(
        ((_likeness(old[was], new[now]), -was, -now) for was in old for now in new), default=(0, 0, 0)
    )
    if likeness:
        was, now = -was, -now
        yield now, was
        yield from _renamed({at: old[at] for at in old if at < was}, {at: new[at] for at in new if at < now})
        yield from _renamed({at: old[at] for at in old if at > was}, {at: new[at] for at in new if at > now})


def _likeness(old: Any, new: Any) -> float:
    """Zero for two mappings that share no value, and so are a removal and an addition."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return 0.01 + SequenceMatcher(None, str(old), str(new)).quick_ratio()
    shared = {*map(json.dumps, old.values())} & {*map(json.dumps, new.values())}
    return len(shared) + (0.5 if len(old) == len(new) == 1 else 0)


def _name(item: Any) -> str:
    if isinstance(item, dict):
        return json.dumps(next((item[key] for key in _NAMING_KEYS if key in item), item))
    return json.dumps(item)
