"""A line, or a sheet of labelled lines, as a requirement. A question is left whole for its spec."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from assetmatch.intake.field_list import SENTENCE_END, read_field_list
from assetmatch.intake.filters import read_filters
from assetmatch.intake.labels import (
    Part,
    announces_fields,
    as_note,
    bare_label,
    kind_of,
    labelled_parts,
)
from assetmatch.intake.model import Requirement, Wanted
from assetmatch.intake.names import (
    LONGEST_NAME,
    OPTIONAL,
    distinct,
    length,
    list_text,
    masked,
    pieces,
    unmarked,
    visible,
)
from assetmatch.intake.scope import find_time_range
from assetmatch.intake.sheet import Entry, entries_of, is_a_sheet
from assetmatch.intake.spec.clauses import are_columns
from assetmatch.intake.spec.draft import Draft
from assetmatch.intake.spec.nouns import names_a_column
from assetmatch.intake.spec.passages import read_passage
from assetmatch.intake.spec.phrases import phrase_of
from assetmatch.intake.spec.wordings import as_exclusion, wording
from assetmatch.vocab.normalise import HAN

_GRAIN = re.compile(r"(?:[时间统计]*粒度|\bgranularity) ?[:：][^\n;；,，。]+", re.IGNORECASE)
_MOST_IN_A_LIST = 4000
_EDGES = " \n，,。.；;#*"


@dataclass
class _Parts:
    title: str = ""
    wanted: list[Wanted] = field(default_factory=list)
    time_range: str = ""
    conditions: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    is_a_sheet: bool = False
    has_a_title_line: bool = False


def read_sentence(id: str, text: str, source: str = "") -> Requirement:
    """All that a list or a sheet of lines says is in one of the requirement's parts."""
    filters, rest = read_filters(text)
    parts = _read_parts(text)
    if not parts.wanted:
        return Requirement(
            id, text, "", source, (), tuple(filters), parts.time_range or find_time_range(rest)
        )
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


def is_prose(requirement: Requirement) -> bool:
    """Its text is running words, of which its other parts hold only some."""
    if not requirement.wanted:
        return True
    is_made_up = requirement.text == list_text(requirement.title, requirement.wanted)
    return not is_made_up and not lists_fields(requirement.text)


def lists_fields(text: str) -> bool:
    return bool(_read_parts(text).wanted)


def without_labels(requirement: Requirement) -> Requirement:
    """Of a sheet that lists no columns, one line is the request in running words and the others limit it."""
    parts = _read_parts(requirement.text) if "\n" in requirement.text and not requirement.wanted else _Parts()
    if not (parts.is_a_sheet and parts.title):
        return requirement
    return replace(
        requirement,
        text=parts.title,
        conditions=(*requirement.conditions, *parts.conditions),
        notes=(*requirement.notes, *parts.notes),
    )


@lru_cache(maxsize=16)
def _read_parts(text: str) -> _Parts:
    """Callers share the result, and must not change it."""
    text = visible(text)
    # A grain hints at which tables serve, and is a grouping as well.
    grains = [found[0] for found in _GRAIN.finditer(text) if not read_filters(found[0])[1]]
    rest = "\n".join([read_filters(text)[1], *grains])
    entries = entries_of(labelled_parts(rest) or _parted_by_spaces(rest))
    parts = _Parts(is_a_sheet=is_a_sheet(entries))
    for entry in entries:
        if entry.kind in ("fields", ""):
            _add_list(parts, entry, is_dated=_has_other_window(entry, entries))
        else:
            _add_line(parts, entry)
    if parts.is_a_sheet and parts.wanted and all(one.role == "group" for one in parts.wanted):
        parts.wanted += _measures_in(parts.title)
    elif any(one.role == "group" for one in parts.wanted):
        parts.wanted = [replace(one, role="measure") if _is_counted(one) else one for one in parts.wanted]
    return parts


def _parted_by_spaces(text: str) -> list[Part]:
    """在职教师 姓名 科目 职称 has a title and a list, and no punctuation."""
    words = text.split(" ")
    if not 3 < len(words) < 40 or not all(map(HAN.search, words)) or not all(map(str.isalnum, words)):
        return []
    title, *names = map(phrase_of, words)
    if not are_columns(names):
        return []
    return [Part("", "", text)] if names_a_column(title) else [Part("", words[0], " ".join(words[1:]))]


def _add_line(parts: _Parts, entry: Entry) -> None:
    body = entry.body.strip(_EDGES)
    parts.title = parts.title or entry.lead.strip(_EDGES)
    if entry.kind == "title":
        parts.title = "\n".join(filter(None, (parts.title, body))) if parts.has_a_title_line else body
        parts.has_a_title_line = True
    elif entry.kind == "time":
        span, *after = (one.strip(_EDGES) for one in SENTENCE_END.split(body))
        parts.time_range = "; ".join(filter(None, (parts.time_range, span)))
        parts.notes += filter(None, after)
        if entry.label and not kind_of(entry.label):
            parts.notes.append(as_note(entry.label, bare_label(entry.label), "time_basis"))
    elif entry.kind == "condition":
        parts.conditions += map(unmarked, pieces(body, "；;。\n"))
    elif entry.kind == "exclude":
        parts.conditions += (as_exclusion(unmarked(one)) for one in pieces(body, "；;。\n"))
    elif entry.kind != "chatter":
        parts.notes.append(as_note(entry.label, "\n".join(map(unmarked, body.splitlines()))))


def _is_counted(wanted: Wanted) -> bool:
    """Beside a line of groupings, "sign-ups" and "trials started" are counts."""
    name = phrase_of(wanted.name)
    is_plural = name.strip_end("past").closing("plural") and not names_a_column(name)
    return not wanted.role and bool(is_plural)


def _measures_in(title: str) -> list[Wanted]:
    """A sheet with groupings and no measures has them in its title."""
    said = Draft()
    read_passage(title, "chat", said)
    return [Wanted(item.words, role="measure") for item in said.items or said.headed if item.role != "group"]


def _has_other_window(entry: Entry, entries: Sequence[Entry]) -> bool:
    """Then one in brackets after the last name is that name's own."""
    if not entry.body.rstrip(_EDGES).endswith((")", "）")):
        return False
    said = phrase_of(f"{entry.lead} {entry.label} {entry.body}".rstrip(_EDGES)[:_MOST_IN_A_LIST])[:-1]
    is_in_brackets = any(phrase_of(token.inner).has("window") for token in said if token.is_("aside"))
    return said.has("window") or is_in_brackets or any(one.kind == "time" for one in entries)


def _add_list(parts: _Parts, entry: Entry, *, is_dated: bool) -> None:
    announced = announces_fields(entry.label)
    listed = read_field_list(
        entry.body, entry.role, optional=bool(OPTIONAL.search(entry.label)), is_dated=is_dated
    )
    if not (entry.kind or (not parts.wanted and _is_bare(entry, listed.wanted))):
        parts.title = parts.title or entry.lead.strip(_EDGES)
        parts.notes.append(f"{entry.label}: {entry.body.strip(_EDGES)}")
        return
    own = "" if entry.role else entry.label[: announced.start() if announced else None]
    # In a sheet, the 取数 of 取数字段 is no title.
    own = "" if parts.is_a_sheet and length(own) <= 1 and not phrase_of(own).opening("each") else own
    space = " " * entry.lead.endswith(",")
    if parts.title and phrase_of(own).opening("each"):
        parts.notes.append(own)
    elif parts.title and phrase_of(own).opening("by"):
        parts.notes.append(entry.label)
    parts.title = parts.title or f"{entry.lead}{space}{own}".strip(_EDGES)
    parts.wanted += listed.wanted
    parts.conditions += listed.conditions
    parts.notes += listed.notes


def _is_bare(entry: Entry, fields: Sequence[Wanted]) -> bool:
    """A title and then a list, as against a sentence with a colon in it."""
    names = [field.name for field in fields]
    is_short = all(length(name) <= LONGEST_NAME for name in names)
    is_asked = wording("question").search(masked(entry.label)) or re.search("[?？]", masked(entry.body))
    # Among many names, the odd one may be worded as a question.
    is_prose = 4 * sum("多少" in name for name in names) > len(names) or any(
        map(wording("prose").search, names)
    )
    return len(names) > 1 and is_short and not (is_prose or is_asked)
