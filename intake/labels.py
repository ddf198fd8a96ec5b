"""The labels of a request, such as 统计周期： and "Group by:", and what each says of the words after it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from assetmatch.intake.names import LONGEST_NAME, REMARK, length, split_label, unmarked
from assetmatch.intake.scope import CONDITION_LABEL, TIME_LABEL
from assetmatch.intake.spec.model import Role
from assetmatch.intake.spec.wordings import wording
from assetmatch.vocab.normalise import HAN, plain

Kind = Literal[
    "",
    "title",
    "fields",
    "time",
    "time_basis",
    "condition",
    "exclude",
    "order",
    "comparison",
    "source",
    "note",
    "chatter",
]

_COLON = re.compile(r"：|(?<!\d):(?!//)|:(?![\d/])")
_BEFORE_A_LABEL = re.compile(r".*(?:[，。；;!！?？\n|]|,(?!\d{3})|(?<!\d)\. )", re.DOTALL)
_LONGEST_LABEL = 3.5
"""In words. A longer one is a title, whatever words it has."""
_REACH = 160
_WHOLE_LABELS: tuple[Kind, ...] = (
    "chatter",
    "title",
    "time_basis",
    "exclude",
    "order",
    "comparison",
    "source",
    "note",
)


class Part(NamedTuple):
    lead: str
    """What stands before the first label."""
    label: str
    body: str


@lru_cache(maxsize=1024)
def kind_of(label: str) -> Kind:
    label = plain(unmarked(REMARK.sub("", label))).strip(" *#【】[]")
    for kind in _WHOLE_LABELS:
        if wording(f"{kind}_label").fullmatch(label):
            return kind
    is_short = length(label) <= _LONGEST_LABEL
    if announces_fields(label) or role_of(label):
        return "fields"
    if not is_short:
        return ""
    if wording("note_label", after="$").search(label):
        return "note"
    if TIME_LABEL.search(label) or wording("time_label", after="$").search(label):
        return "time"
    return "condition" if CONDITION_LABEL.search(label) or wording("include_label").fullmatch(label) else ""


def announces_fields(label: str) -> re.Match[str] | None:
    return wording("fields_label", after=r"(?: ?[(（][^()（）]*[)）])?\**$").search(label)


def role_of(label: str) -> Role:
    label = plain(unmarked(REMARK.sub("", label))).strip(" *#【】[]")
    if (
        length(label) > _LONGEST_LABEL
        or wording("chatter_label").fullmatch(label)
        or wording("order_label").fullmatch(label)
    ):
        return ""
    is_group, is_measure = (
        wording(name, after="$").search(label) for name in ("group_label", "measure_label")
    )
    is_both = (is_group and wording("measure_label").search(label)) or (
        is_measure and wording("group_label").search(label)
    )
    return "" if is_both else "group" if is_group else "measure" if is_measure else ""


def as_note(label: str, body: str) -> str:
    """The words of a labelled line as a note, which must say by itself what the label said."""
    kind, is_chinese = kind_of(label), bool(HAN.search(label))
    if kind == "order" and body.lower().startswith(("top", "bottom", "first")):
        return body
    if kind == "order" and not is_chinese:
        return (
            f"{label} {body}"
            if label.lower().endswith(("by", "top", "limit"))
            else f"sorted by {body}".replace("by by", "by")
        )
    if (
        kind in ("order", "time_basis")
        and is_chinese
        and not body.startswith(("按", "取", "前", "以", "每", "各"))
    ):
        return f"按{body}{'排序' * (kind == 'order')}"
    if kind == "time_basis" and not is_chinese:
        return f"by {body.removeprefix('by ')}"
    if kind == "comparison":
        return f"对比{body}" if is_chinese else f"compared with {body}"
    return f"{'来源' if is_chinese else 'source'} {body}" if kind == "source" else body


def as_exclusion(body: str) -> str:
    return f"不含{body}" if HAN.search(body) else f"excluding {body}"


def labelled_parts(text: str) -> list[Part]:
    """After the first, a label that is not known counts only at the start of a line."""
    hidden = REMARK.sub(lambda remark: "_" * len(remark[0]), text)
    labels: list[tuple[int, int]] = []
    for colon in _COLON.finditer(hidden):
        least = max(labels[-1][1] + 1 if labels else 0, colon.start() - _REACH)
        before = _BEFORE_A_LABEL.match(hidden, least, colon.start())
        start = before.end() if before else least
        if not before and labels:
            # Some people part their labels by spaces alone.
            start = hidden.rfind(" ", least, colon.start()) + 1
        label = text[start : colon.start()].strip()
        opens_a_line = not labels or hidden[start - 1 : start] == "\n"
        if start >= least and label and (opens_a_line or kind_of(label)):
            labels.append((start, colon.start()))
    ends = [*(start for start, _ in labels[1:]), len(text)]
    return [
        Part(text[:start] if not at else "", text[start:colon].strip(), text[colon + 1 : end].strip(" \n*|"))
        for at, ((start, colon), end) in enumerate(zip(labels, ends, strict=False))
    ]


def is_sheet(lines: Sequence[str]) -> bool:
    """Each line but a title has a label that says what it holds, and they are of one request."""
    has_title = len(lines) > 2 and not split_label(lines[0])[0] and length(lines[0]) <= LONGEST_NAME
    labels = [split_label(line) for line in lines[has_title:]]
    kinds = [kind_of(label) if label and body else "" for label, body in labels]
    is_once_each = len({label for label, _ in labels}) == len(labels) and kinds.count("title") < 2
    return len(lines) > 1 and all(kinds) and is_once_each and "fields" in kinds
