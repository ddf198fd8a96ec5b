"""The fields in one cell, or after one label: a name, a list of names, or a request in words."""

import re
from dataclasses import dataclass, replace
from statistics import fmean

from assetmatch.intake.charts import read_chart
from assetmatch.intake.evidence import Evidence
from assetmatch.intake.grammar import ASKS, REFUSES
from assetmatch.intake.model import Wanted
from assetmatch.intake.names import (
    LONGEST_NAME,
    MARKER,
    OPTIONAL,
    joined,
    length,
    read_name,
    split_label,
    split_list,
    unmarked,
)
from assetmatch.intake.prose import read_prose
from assetmatch.intake.scope import COMPARISON, RESTRICTION, find_time_range, is_time_range
from assetmatch.vocab.normalise import HAN

TICKED, UNTICKED = "☑☒■✓✔√✅▣⊠", "☐□"
_OF_A_CHART = 0.9
_BOX = re.compile(rf"([{TICKED}{UNTICKED}])\s*([^{TICKED}{UNTICKED}\n]+)")
_LINE_END = re.compile(r"[\r\n]+|[；;。](?=[^；;。：:]{1,8}[：:])")
_AFTER_REMARK = re.compile(r"[)）]\s*[、，,]|[；;]")
_SPEAKS = re.compile(
    r"[我你您请請]|麻烦|需要|想要|想看|要看|希望|帮忙|包括|包含|就行|即可|能否|^要(?![货素保])|^按.{2,}"
    r"(?:统计|汇总|看)|等$|[。？?]."
    r"|\b(?:i|we|you|please|need|needs|want|wants|should|could|can|send|show me|give me|include|including)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Listed:
    fields: tuple[Wanted, ...] = ()
    likeness: float = 0
    """How much they look like fields, from 0 to 1."""
    in_words: bool = False
    limits: tuple[str, ...] = ()
    """What else it says: conditions and periods, each as a line to read."""

    @property
    def several(self) -> bool:
        return len(self.fields) > 1 and self.likeness > 0.5


def doubted(field: Wanted, evidence: Evidence) -> Wanted:
    unlike = evidence(field.name).field < 0.15
    return replace(field, doubt="It does not look like a field's name.") if unlike else field


def read_list(text: str, source: str, evidence: Evidence) -> Listed:
    if len(boxes := _BOX.findall(text)) > 1:
        ticked = [name for box, name in boxes if box in TICKED]
        text = "\n".join(ticked or [name for _, name in boxes])
    lines = [line.strip() for line in _LINE_END.split(text) if line.strip()]
    if len(lines) == 1 or _is_wrapped_name(lines, evidence):
        return _read_line(joined(lines), source, evidence)
    parts = [_read_line(line, source, evidence) for line in lines]
    fields = tuple(one for part in parts if part.likeness > 0.05 for one in part.fields)
    likeness = fmean([part.likeness for part in parts for _ in part.fields] or [0])
    limits = tuple(limit for part in parts for limit in part.limits)
    return Listed(fields, likeness, any(part.in_words and part.fields for part in parts), limits)


def _is_wrapped_name(lines: list[str], evidence: Evidence) -> bool:
    """As in a narrow header: 本月 over 销售额, or a name over its unit."""
    if not 1 < len(lines) < 4 or any(MARKER.match(line) or split_label(line)[0] for line in lines):
        return False
    if lines[1].startswith(("(", "（")):
        return len(lines) == 2
    parts = min(evidence(line).field for line in lines)
    return length(joined(lines)) < 5 and evidence(joined(lines)).field > parts + 0.3 and parts < 0.3


def _read_line(text: str, source: str, evidence: Evidence) -> Listed:
    text = unmarked(text)
    if charted := read_chart(text, source):
        return Listed(charted, _OF_A_CHART)
    if (labelled := _read_labelled(text, source, evidence)) is not None:
        return labelled
    whole = read_name(text, source)
    items = split_list(whole.name, conjunctions=False)
    # In "Name – purpose, and more", the commas belong to the purpose.
    defined = bool(whole.definition) and not _AFTER_REMARK.search(text)
    if len(items) == 1 and (defined or len(split_list(text, conjunctions=False)) == 1):
        likeness = evidence(text).field
        if (_SPEAKS.search(whole.name) and likeness < 0.5) or length(whole.name) > 1.5 * LONGEST_NAME:
            return _in_words(text, source, evidence)
        long = length(whole.name) > 4.5 and likeness < 0.6
        if long and (several := _in_words(text, source, evidence, announced=True)).several:
            return several
        return Listed((whole,), likeness)
    if _SPEAKS.search(whole.name) or any(_speaks(item, at, evidence) for at, item in enumerate(items)):
        return _in_words(text, source, evidence)
    return _read_items(text, source, evidence)


def _read_labelled(text: str, source: str, evidence: Evidence) -> Listed | None:
    """None unless it starts with a label, as against a field's name and a colon."""
    label, body = split_label(text)
    if not label:
        return None
    kinds = evidence(label)
    dated = kinds.field < 0.6 and find_time_range(body) == body
    if kinds.time + kinds.condition + kinds.excluded > 0.5 or kinds.other > 0.8 or dated or not body:
        return Listed(limits=(text,))
    inner = Listed() if split_label(body)[0] else _read_line(body, source, evidence)
    if kinds.names <= 0.4 and not (kinds.field < 0.5 and inner.several):
        return None
    if OPTIONAL.search(label):
        return replace(inner, fields=tuple(replace(one, required=False) for one in inner.fields))
    return inner


def _speaks(item: str, position: int, evidence: Evidence) -> bool:
    """A short item further on is rather a name with such a word in it, as "open pull requests" is."""
    if REFUSES.search(item) or (ASKS.search(item) and HAN.search(item) and length(item) > 4):
        return True
    asks = ASKS.match(item) if position else ASKS.search(item)
    return bool(asks) and evidence(item).field < (0.4 if position else 0.8)


def _read_items(text: str, source: str, evidence: Evidence) -> Listed:
    fields, limits = [], []
    for item in split_list(text):
        name = read_name(item, source)
        if RESTRICTION.match(item) or COMPARISON.search(name.name) or is_time_range(name.name):
            limits.append(item)
        elif length(name.name) > LONGEST_NAME:
            return _in_words(text, source, evidence)
        elif name.name and not name.name.startswith(("这", "那", "以上")):
            fields.append((name, evidence(name.name)))
    kept = tuple(name for name, kinds in fields if kinds.field > 0.12 or kinds.note < 0.6)
    return Listed(kept, fmean([kinds.field for _, kinds in fields] or [0]), limits=tuple(limits))


def _in_words(text: str, source: str, evidence: Evidence, *, announced: bool = False) -> Listed:
    fields = tuple(read_prose(text, source, evidence, announced=announced).fields)
    likeness = fmean([evidence(one.name).field for one in fields] or [0])
    return Listed(fields, likeness * (0.9 if len(fields) > 1 else 0.6), in_words=True)
