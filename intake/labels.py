"""The labels of a request, such as 统计周期： and "Group by:", and what each says of the words after it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from assetmatch.intake.names import LONGEST_NAME, MARKER, REMARK, length, split_label, unmarked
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
_BRACKETED_LABEL = re.compile(
    r"(?P<first>^[ *#-]*)?[【\[<]([^【】\[\]<>\n:：]{1,24})[】\]>] ?[:：]?", re.MULTILINE
)
_PARTED_LABEL = re.compile(
    r"^\|? ?([^\n:：|]{1,24}?)"
    r"(?: ?(?P<sign>\t|[|｜]|->|=>|→|——|[=＝]|(?<= )[-–—](?= ))|(?<=[一-鿿]) ) *(?=\S)",
    re.MULTILINE,
)
_NUMBERED = re.compile(r"(?:(?<=[a-z]) |(?<=[度标段件]))\d$")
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
_NOTES: dict[Kind, tuple[str, str]] = {
    "order": ("按{}排序", "sorted by {}"),
    "time_basis": ("按{}", "by {}"),
    "comparison": ("对比{}", "compared with {}"),
    "source": ("来源 {}", "source {}"),
}
_SPEAKS_FOR_ITSELF = ("top", "bottom", "first", "按", "取", "前", "以", "每", "各")


class Part(NamedTuple):
    lead: str
    """What stands before the first label."""
    label: str
    body: str


@lru_cache(maxsize=1024)
def kind_of(label: str) -> Kind:
    label = bare_label(label)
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
    label = bare_label(label)
    is_another_kind = any(wording(name).fullmatch(label) for name in ("chatter_label", "order_label"))
    names_both = wording("group_label").search(label) and wording("measure_label").search(label)
    if is_another_kind or names_both or length(label) > _LONGEST_LABEL:
        return ""
    if wording("group_label", after="$").search(label):
        return "group"
    return "measure" if wording("measure_label", after="$").search(label) else ""


def bare_label(label: str) -> str:
    """Without its marks, and without the number of "Measure 2"."""
    return _NUMBERED.sub("", plain(unmarked(REMARK.sub("", label))).strip(" *#【】[]"))


def as_note(label: str, body: str, kind: Kind = "") -> str:
    """The words of a labelled line as a note, which must say by itself what the label said."""
    kind = kind or kind_of(label)
    if kind not in _NOTES or body.lower().startswith(_SPEAKS_FOR_ITSELF):
        return body
    if kind == "order" and body.isdigit():
        return f"top {body}"
    chinese, english = _NOTES[kind]
    return chinese.format(body) if HAN.search(label) else english.format(body.removeprefix("by "))


def with_colons(text: str) -> str:
    """A label may as well stand in brackets, or before a dash, a bar or an equals sign."""
    has_lines = "\n" in text.strip()

    def unbracketed(found: re.Match[str]) -> str:
        is_a_label = kind_of(found[2]) or (has_lines and found["first"] is not None)
        is_later = text.count("【", 0, found.start()) and found[0][0] == "【" and is_bracketed
        return f"\n{found[2]}：" if (is_a_label or is_later) and found[2].strip(" xX") else found[0]

    is_bracketed = sum(bool(kind_of(one[2])) for one in _BRACKETED_LABEL.finditer(text)) > 1
    text = _BRACKETED_LABEL.sub(unbracketed, text).replace("\n\n", "\n").strip()
    signs = [one["sign"] for one in _PARTED_LABEL.finditer(text) if kind_of(one[1])] if has_lines else []

    def parted(found: re.Match[str]) -> str:
        is_a_label = signs.count(found["sign"]) > 1 and (found["sign"] or kind_of(found[1]))
        return f"{found[1].strip()}：" if is_a_label else found[0]

    return _PARTED_LABEL.sub(parted, text) if len(signs) > 1 else text


def labelled_parts(text: str) -> list[Part]:
    """After the first, a label that is not known counts only at the start of a line or after a semicolon."""
    text = with_colons(text)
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
        last = text[slice(*labels[-1])].strip() if labels else ""
        if start >= least and label and (not labels or _is_a_label(label, hidden[start - 1], last)):
            labels.append((start, colon.start()))
    ends = [*(start for start, _ in labels[1:]), len(text)]
    return [
        Part(text[:start] if not at else "", text[start:colon].strip(), text[colon + 1 : end].strip(" \n*|"))
        for at, ((start, colon), end) in enumerate(zip(labels, ends, strict=False))
    ]


def _is_a_label(label: str, mark: str, last: str) -> bool:
    """`mark` stands before it. Under "Fields:", a bullet with a colon is a field and its definition."""
    if kind_of(label):
        return True
    if mark == "\n":
        return not (MARKER.match(label) and not MARKER.match(last) and kind_of(last))
    return mark in "；;|" and kind_of(last) != "note" and length(label) <= _LONGEST_LABEL


def is_sheet(lines: Sequence[str]) -> bool:
    """Each line but a title has a label, most of them known, and they are of one request."""
    has_title = len(lines) > 2 and not split_label(lines[0])[0] and length(lines[0]) <= LONGEST_NAME
    labels = [split_label(line) for line in lines[has_title:]]
    kinds = [kind_of(label) if label and body else "" for label, body in labels]
    is_once_each = len({label for label, _ in labels}) == len(labels) and kinds.count("title") < 2
    is_known = all(kinds) or (all(map(all, labels)) and 2 * kinds.count("") < len(kinds))
    return len(lines) > 1 and is_known and is_once_each and "fields" in kinds
