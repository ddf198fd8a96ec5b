"""The fields in one cell, or after one label: a name, a list of names, or a request in words."""

import re
from dataclasses import dataclass, replace
from statistics import fmean

from assetmatch.intake.evidence import Evidence
from assetmatch.intake.model import Wanted
from assetmatch.intake.names import (
    LONGEST_NAME,
    OPTIONAL,
    length,
    pieces,
    read_name,
    split_label,
    split_list,
    unmarked,
)
from assetmatch.intake.prose import ASKS, REFUSES, read_prose
from assetmatch.intake.scope import COMPARISON, RESTRICTION, TIME_RANGE

TICKED, UNTICKED = "☑☒■✓✔√✅▣⊠", "☐□"
_BOX = re.compile(rf"([{TICKED}{UNTICKED}])\s*([^{TICKED}{UNTICKED}\n]+)")
_SPEAKS = re.compile(
    r"[我你您请請]|麻烦|需要|想要|想看|要看|希望|帮忙|包括|包含|就行|即可|能否|^要(?![货素保])|^按.{2,}(?:统计|汇总|看)|等$|[。？?]."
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


def read_list(text: str, source: str, evidence: Evidence) -> Listed:
    if any(box in text for box in UNTICKED) and any(box in text for box in TICKED):
        text = "\n".join(name for box, name in _BOX.findall(text) if box in TICKED)
    elif len(boxes := _BOX.findall(text)) > 1:
        text = "\n".join(name for _, name in boxes)
    lines = [
        line.strip() for line in re.split(r"[\r\n]+|[；;。](?=[^；;。：:]{1,8}[：:])", text) if line.strip()
    ]
    parts = [_read_line(line, source, evidence) for line in lines]
    if len(parts) == 1:
        return parts[0]
    fields = tuple(one for part in parts if part.likeness > 0.1 for one in part.fields)
    likeness = fmean([part.likeness for part in parts for _ in part.fields] or [0])
    limits = tuple(limit for part in parts for limit in part.limits)
    return Listed(fields, likeness, any(part.in_words and part.fields for part in parts), limits)


def _read_line(text: str, source: str, evidence: Evidence) -> Listed:
    text = unmarked(text)
    label, body = split_label(text)
    if label:
        kinds = evidence(label)
        if kinds.time + kinds.condition + kinds.excluded > 0.5 or not body:
            return Listed(limits=(text,))
        inner = (
            _read_line(body, source, evidence) if len(text) < 2000 and not split_label(body)[0] else Listed()
        )
        if kinds.names > 0.4 or (kinds.field < 0.5 and len(inner.fields) > 1 and inner.likeness > 0.5):
            optional = OPTIONAL.search(label)
            return replace(
                inner,
                fields=tuple(replace(one, required=one.required and not optional) for one in inner.fields),
            )
    whole = read_name(text, source)
    single = (
        len(split_list(whole.name, conjunctions=False)) == 1
        and len(split_list(text, conjunctions=False)) == 1
    )
    # In "Name – purpose, and more", the commas belong to the purpose.
    defined = (
        len(pieces(whole.name, "、,;|")) == 1
        and whole.definition
        and not re.search(r"[)）]\s*[、，,；;]|[；;]", text)
    )
    items = [] if single else pieces(whole.name, "、,;")
    asks = any(REFUSES.search(item) or (ASKS.search(item) and evidence(item).field < 0.8) for item in items)
    if asks or _SPEAKS.search(whole.name) and (not single or evidence(text).field < 0.5):
        return _in_words(text, source, evidence)
    if single or defined:
        if length(whole.name) > 1.5 * LONGEST_NAME:
            return _in_words(text, source, evidence)
        return Listed((whole,), evidence(text).field) if whole.name else Listed()
    fields, limits = [], []
    for item in split_list(text):
        name = read_name(item, source)
        if RESTRICTION.match(item) or COMPARISON.search(name.name) or TIME_RANGE.fullmatch(name.name):
            limits.append(item)
        elif name.name:
            fields.append(name)
    likeness = [evidence(one.name).field for one in fields]
    if any(length(one.name) > LONGEST_NAME for one in fields):
        return _in_words(text, source, evidence)
    kept = (
        one
        for one, like in zip(fields, likeness, strict=True)
        if like > 0.15 or evidence(one.name).note < 0.7
    )
    return Listed(tuple(kept), fmean(likeness or [0]), limits=tuple(limits))


def _in_words(text: str, source: str, evidence: Evidence) -> Listed:
    fields = tuple(read_prose(text, source, evidence).fields)
    likeness = fmean([evidence(one.name).field for one in fields] or [0])
    return Listed(fields, likeness * (0.9 if len(fields) > 1 else 0.6), in_words=True)
