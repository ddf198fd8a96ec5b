"""Changing one node in the text of its YAML file. Comments, anchors and the other nodes stay."""

from contextlib import suppress
from difflib import SequenceMatcher
from io import StringIO
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import LiteralScalarString
from yaml import CBaseLoader, YAMLError, load

Plain = dict[str, Any]
_NEVER_WRAPPED = 100_000


def rewritten(text: str, section: str, at: int | None, before: Plain, after: Plain | None) -> str:
    """`at` is None for a new node, and `after` for one that goes."""
    yaml = YAML()
    yaml.preserve_quotes, yaml.width = True, _NEVER_WRAPPED
    is_flush = "\n- " in text
    yaml.indent(mapping=2, sequence=2 if is_flush else 4, offset=0 if is_flush else 2)
    document = yaml.load(text) or CommentedMap()

    def dumped() -> str:
        yaml.dump(document, written := StringIO())
        return written.getvalue()

    unedited = dumped()
    if not document.get(section):
        document[section] = CommentedSeq()
    if at is None:
        document[section].append(_styled(after))
    elif after is None:
        del document[section][at]
    else:
        _update(document[section][at], before, after)
    edited = _with_old_layout(dumped(), unedited, text.replace("\r\n", "\n"))
    return edited.replace("\n", "\r\n") if "\r\n" in text else edited


def _with_old_layout(edited: str, unedited: str, original: str) -> str:
    """The library unwraps long lines. Putting back those that were not edited keeps a diff to the edit."""
    was, became, restored = original.splitlines(True), unedited.splitlines(True), edited
    for change, a, b, c, d in SequenceMatcher(None, was, became).get_opcodes():
        if change == "replace":
            restored = restored.replace("".join(["\n", *became[c:d]]), "".join(["\n", *was[a:b]]), 1)
    with suppress(YAMLError):
        return restored if load(restored, CBaseLoader) == load(edited, CBaseLoader) else edited
    return edited


def _update(written: CommentedMap, before: Plain, after: Plain) -> None:
    for key in before.keys() - after.keys():
        written.pop(key, None)
    for key, value in after.items():
        if value == before.get(key):
            continue
        if key == "fields" and key in before and not written[key].anchor.value:
            _update_fields(written[key], before[key], value)
        else:
            # Replaced, never changed in place: other nodes may share the value through an anchor.
            written[key] = _styled(value)


def _update_fields(written: CommentedSeq, before: list[Plain], after: list[Plain]) -> None:
    for at in reversed(range(len(before))):
        if before[at]["code"] not in [field["code"] for field in after]:
            del written[at]
            before = [*before[:at], *before[at + 1 :]]
    for at, field in enumerate(after):
        if at >= len(before):
            written.append(_styled(field, flow=True))
        elif written[at].anchor.value and field != before[at]:
            written[at] = _styled(field, flow=True)
        else:
            _update(written[at], before[at], field)


def _styled(value: Any, flow: bool = False) -> Any:
    styled: CommentedMap | CommentedSeq
    if isinstance(value, dict):
        styled = CommentedMap({key: _styled(item) for key, item in value.items()})
    elif isinstance(value, list):
        styled = CommentedSeq(_styled(item, flow=True) for item in value)
        flow = all(isinstance(item, str) for item in value)
    else:
        is_block = isinstance(value, str) and "\n" in value and value.replace("\n", "").isprintable()
        return LiteralScalarString(value) if is_block else value
    if flow:
        styled.fa.set_flow_style()
    return styled
