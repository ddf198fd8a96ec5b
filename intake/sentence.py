"""A line, or a sheet of labelled lines, as a requirement. A question is left whole for its spec."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from assetmatch.intake.filters import read_filters
from assetmatch.intake.model import Requirement, Wanted
from assetmatch.intake.names import LONGEST_NAME, OPTIONAL, REMARK, distinct, length, masked, pieces, read_name, split_label, split_list
from assetmatch.intake.scope import (
    COMPARISON,
    CONDITION_LABEL,
    RESTRICTION,
    TIME_LABEL,
    find_time_range,
    is_time_range,
)
from assetmatch.intake.spec.formulas import read_formula
from assetmatch.intake.spec.model import Role
from assetmatch.intake.spec.wordings import wording
from assetmatch.vocab.normalise import HAN, plain

_LABEL = re.compile(
    r"(?:^|(?<=[，,。；;!！?？\n])|(?<=\. ))([^，,。；;:：!！?？\n]{0,160}?)"
    r"(?:：|(?<!\d):(?!//)|:(?![\d/]))"
)
_ANNOUNCES_FIELDS = re.compile(
    r"(?:(?:我们?|另外|还|也)?(?:需要|所需|想要|输出|展示|包含|包括|可选|必需|必填|统计|分析)?的?"
    r"(?:以下|如下)?"
    r"(?:字段|欄位|指标|指標|维度|維度|数据项)|(?:我们?|还)?(?:需要|想要|输出|包含|包括|可选)"
    r"|\b(?:(?:(?:we |i )?need |required |optional |wanted |with )?(?:the following |these |the )?"
    r"(?:fields|columns|metrics|measures|dimensions)(?: needed| wanted| required)?|(?:we |i )?needs?"
    r"|optional))(?:如下|有)?$",
    re.IGNORECASE,
)
_NOT_A_LIST = re.compile(r"[?？]|哪|什么|多少|^(?:what|which|who|how|when|where|among)\b", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[。!！]|(?<!excl)(?<!incl)(?<!\bno)\.(?:\s+|$)", re.IGNORECASE)
_ORDERS = re.compile(r"sort|order|rank|top|limit|source|数据来源", re.IGNORECASE)
_IS_A_NOTE = re.compile(r"^(?:as|sorted|ordered|ranked|one row|top \d)\b|^按.*(?:排|序|算|统计)|^取前", re.IGNORECASE)
_IS_PROSE = re.compile(r"[?？]|，.*[给要]|多少|[各每]一?[个行]|最[高多低少]的|\b(?:both|how many|for each)\b|\. \w")
_WINDOW_LIST = re.compile(r"(?<=\d)、(?=\d{1,3}(?:、\d{1,3})*[日天])")
_LONGEST_LABEL = 3
_EDGES = " \n，,。.；;"


@dataclass
class _Parts:
    title: str = ""
    wanted: list[Wanted] = field(default_factory=list)
    time_range: str = ""
    conditions: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_sentence(id: str, text: str, source: str = "") -> Requirement:
    """All that a list or a sheet of lines says is in one of the requirement's parts."""
    filters, rest = read_filters(text)
    parts = _read_parts(rest)
    if not parts.wanted:
        return Requirement(id, text, "", source, (), tuple(filters), parts.time_range or find_time_range(rest))
    return Requirement(
        id,
        text,
        parts.title,
        source,
        distinct(parts.wanted),
        tuple(filters),
        parts.time_range or find_time_range(parts.title),
        tuple(parts.conditions),
        notes=tuple(parts.notes),
    )


def lists_fields(text: str) -> bool:
    return bool(_read_parts(read_filters(text)[1]).wanted)


def is_sheet(lines: Sequence[str]) -> bool:
    """Each line has a label that says what it holds, and they are of one request."""
    labels = [split_label(line)[0] for line in lines]
    kinds = [_kind(label) if label else "" for label in labels]
    return len(lines) > 1 and all(kinds) and len(set(labels)) == len(labels) and "fields" in kinds


def _kind(label: str) -> str:
    if wording("chatter_label").fullmatch(label):
        return "chatter"
    if wording("note_label", after=r"\w{0,2}$").search(label) and not _ANNOUNCES_FIELDS.fullmatch(label):
        return "note"
    if _ANNOUNCES_FIELDS.search(label) or _role(label):
        return "fields"
    if TIME_LABEL.search(label) or wording("time_label", after="$").search(label):
        return "time"
    if wording("exclude_label").match(label):
        return "exclusion"
    if CONDITION_LABEL.search(label):
        return "condition"
    return "title" if wording("title_label").fullmatch(label) else ""


def _role(label: str) -> Role:
    is_group = wording("group_label", after="$").search(label)
    return "group" if is_group else "measure" if wording("measure_label", after="$").search(label) else ""


def _read_parts(text: str) -> _Parts:
    parts = _Parts()
    for lead, label, body in _labelled_parts(text):
        # Only a short label says what it holds. A long one is a title, whatever words it has.
        kind = _kind(label) if length(label) <= _LONGEST_LABEL or _ANNOUNCES_FIELDS.search(label) else ""
        parts.title = parts.title or lead.strip(_EDGES)
        if kind == "title":
            parts.title = body.strip(_EDGES)
        elif kind == "time":
            parts.time_range, *after = (one.strip(_EDGES) for one in _SENTENCE_END.split(body))
            parts.notes += filter(None, after)
        elif kind == "condition":
            parts.conditions += pieces(body, "；;。\n")
        elif kind == "exclusion":
            parts.conditions.append(f"{'不含' if HAN.search(body) else 'excluding '}{body.strip(_EDGES)}")
        elif kind == "note":
            parts.notes.append((f"{label} {body}" if _ORDERS.match(label) else body).strip(_EDGES))
        elif kind != "chatter":
            _add_list(parts, label, body)
    return parts


def _add_list(parts: _Parts, label: str, body: str) -> None:
    role, announced = _role(label) if length(label) <= _LONGEST_LABEL else "", _ANNOUNCES_FIELDS.search(label)
    fields, limits, notes = _read_list(body, role, optional=bool(OPTIONAL.search(label)))
    if not (announced or role or (not parts.wanted and _is_bare(label, fields, body))):
        parts.notes.append(f"{label}: {body.strip(_EDGES)}")
        return
    if not parts.wanted and not (role and not announced):
        own = label[: announced.start() if announced else None].strip(_EDGES)
        parts.title = ("，" if HAN.search(own) else ", ").join(filter(None, (parts.title, own)))
    parts.wanted += fields
    parts.conditions += limits
    parts.notes += notes


def _labelled_parts(text: str) -> list[tuple[str, str, str]]:
    """For each `label: body`, also the text that stands before the first of them."""
    if ":" not in text and "：" not in text:
        return []
    labels = list(_LABEL.finditer(REMARK.sub(lambda remark: "_" * len(remark[0]), text)))
    starts = [label.start() + label[1].rfind(". ") + 1 for label in labels]
    return [
        (text[:start] * (label is labels[0]), text[start : label.end(1)].strip(), text[label.end() : end].strip())
        for label, start, end in zip(labels, starts, [*starts[1:], len(text)], strict=False)
    ]


def _is_bare(label: str, fields: Sequence[Wanted], body: str) -> bool:
    """A title and then a list, as against a sentence with a colon in a name that it quotes."""
    is_short = all(length(field.name) <= LONGEST_NAME for field in fields)
    return len(fields) > 1 and is_short and not (_IS_PROSE.search(masked(body)) or _NOT_A_LIST.search(masked(label)))


def _read_list(body: str, role: Role, *, optional: bool) -> tuple[list[Wanted], list[str], list[str]]:
    """The fields, the conditions among them, and what else is said."""
    end = _SENTENCE_END.search(masked(body))
    listed, after = (body[: end.start()], body[end.end() :]) if end else (body, "")
    fields, conditions, notes = list[Wanted](), list[str](), list[str]()
    for item in split_list(_WINDOW_LIST.sub("/", listed)):
        wanted = read_name(item)
        is_defined = read_formula(plain(wanted.definition))
        if RESTRICTION.match(item) or (COMPARISON.search(masked(item)) and not is_defined):
            conditions.append(item)
        elif _IS_A_NOTE.search(masked(item)) or is_time_range(wanted.name):
            notes.append(item)
        elif wanted.name:
            fields.append(replace(wanted, required=wanted.required and not optional, role=role))
    # Clauses of prose are mostly long. In a list only the odd name is, and it is still wanted.
    if not role and 3 * sum(length(field.name) > LONGEST_NAME for field in fields) >= len(fields) > 0:
        return [], [], []
    for clause in pieces(after, "。；;"):
        (conditions if RESTRICTION.match(clause) else notes).append(clause)
    return fields, conditions, notes
