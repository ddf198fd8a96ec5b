"""A line, or a sheet of labelled lines, as a requirement. A question is left whole for its spec."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from assetmatch.intake.filters import read_filters
from assetmatch.intake.labels import (
    Part,
    announces_fields,
    as_exclusion,
    as_note,
    kind_of,
    labelled_parts,
    role_of,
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
    read_name,
    split_list,
)
from assetmatch.intake.scope import COMPARISON, RESTRICTION, find_time_range, is_time_range
from assetmatch.intake.spec.formulas import read_formula
from assetmatch.intake.spec.model import Role
from assetmatch.intake.spec.wordings import wording
from assetmatch.vocab.normalise import plain

_SENTENCE_END = re.compile(
    r"[。!！]|(?<!excl)(?<!incl)(?<!\bno)(?<!^\d)\.(?:\s+|$)", re.IGNORECASE | re.MULTILINE
)
_WINDOW_LIST = re.compile(r"(?<=\d)、(?=\d{1,3}(?:、\d{1,3})*[日天])")
_EDGES = " \n，,。.；;#*"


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
    return bool(_read_parts(read_filters(text)[1]).wanted)


def _read_parts(text: str) -> _Parts:
    parts = _Parts()
    for part in labelled_parts(text):
        kind, body = kind_of(part.label), part.body.strip(_EDGES)
        if kind in ("fields", ""):
            _add_list(parts, part)
            continue
        parts.title = parts.title or part.lead.strip(_EDGES)
        if kind == "title":
            parts.title = body
        elif kind == "time":
            span, *after = (one.strip(_EDGES) for one in _SENTENCE_END.split(body))
            parts.time_range = "; ".join(filter(None, (parts.time_range, span)))
            parts.notes += filter(None, after)
        elif kind == "condition":
            parts.conditions += pieces(body, "；;。\n")
        elif kind == "exclude":
            parts.conditions += map(as_exclusion, pieces(body, "；;。\n"))
        elif kind != "chatter":
            parts.notes.append(as_note(part.label, body))
    return parts


def _add_list(parts: _Parts, part: Part) -> None:
    role, announced = role_of(part.label), announces_fields(part.label)
    listed = _read_list(part.body, role, optional=bool(OPTIONAL.search(part.label)))
    if not (announced or role or (not parts.wanted and _is_bare(part, listed.wanted))):
        parts.title = parts.title or part.lead.strip(_EDGES)
        parts.notes.append(f"{part.label}: {part.body.strip(_EDGES)}")
        return
    own = "" if role else part.label[: announced.start() if announced else None]
    space = " " * part.lead.endswith(",")
    parts.title = parts.title or f"{part.lead}{space}{own}".strip(_EDGES)
    parts.wanted += listed.wanted
    parts.conditions += listed.conditions
    parts.notes += listed.notes


def _is_bare(part: Part, fields: Sequence[Wanted]) -> bool:
    """A title and then a list, as against a sentence with a colon in it."""
    is_short = all(length(field.name) <= LONGEST_NAME for field in fields)
    is_prose = wording("prose").search(masked(part.body)) or wording("question").search(masked(part.label))
    return len(fields) > 1 and is_short and not is_prose


def _read_list(body: str, role: Role, *, optional: bool) -> _Parts:
    """The fields, the conditions among them, and what else is said."""
    end = _SENTENCE_END.search(masked(body))
    listed, after = (body[: end.start()], body[end.end() :]) if end else (body, "")
    parts = _Parts()
    for item in split_list(_WINDOW_LIST.sub("/", listed)):
        wanted = read_name(item)
        is_defined = read_formula(plain(wanted.definition))
        if RESTRICTION.match(item) or (COMPARISON.search(masked(item)) and not is_defined):
            parts.conditions.append(item)
        elif wording("listed_note").match(masked(item)) or is_time_range(wanted.name):
            parts.notes.append(item)
        elif wanted.name and not wording("nothing").fullmatch(wanted.name):
            parts.wanted.append(replace(wanted, required=wanted.required and not optional, role=role))
    # Clauses of prose are mostly long. In a list only the odd name is, and it is still wanted.
    if not role and 3 * sum(length(one.name) > LONGEST_NAME for one in parts.wanted) >= len(parts.wanted) > 0:
        return _Parts()
    for clause in pieces(after, "。；;"):
        (parts.conditions if RESTRICTION.match(clause) else parts.notes).append(clause)
    return parts
