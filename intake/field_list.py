"""The words after a label, as the fields that they list and what else they say."""

import re
from dataclasses import dataclass, field, replace
from itertools import takewhile

from assetmatch.intake.model import Wanted
from assetmatch.intake.names import (
    LONGEST_NAME,
    MARKER,
    length,
    masked,
    pieces,
    read_name,
    split_list,
    unmarked,
)
from assetmatch.intake.scope import COMPARISON, RESTRICTION, is_time_range
from assetmatch.intake.spec.emptiness import emptiness_in
from assetmatch.intake.spec.formulas import read_formula
from assetmatch.intake.spec.model import Role
from assetmatch.intake.spec.nouns import ends_with_a_scope, is_a_clause, names_a_column
from assetmatch.intake.spec.ordering import ranks
from assetmatch.intake.spec.phrases import Phrase, phrase_of
from assetmatch.intake.spec.questions import read_question
from assetmatch.intake.spec.wordings import wording
from assetmatch.vocab.normalise import plain

SENTENCE_END = re.compile(
    r"[。!！]|(?<!excl)(?<!incl)(?<!\bno)(?<!^\d)\.(?:\s+|$)", re.IGNORECASE | re.MULTILINE
)
_WINDOW_LIST = re.compile(r"(?<=\d)、(?=\d{1,3}(?:、\d{1,3})*[日天])")
_DASH = re.compile(r"——|--| [-–—] ")
_FOR_ROWS = re.compile(r", (?=for (?!each|every|example)[^()]*$)")


@dataclass
class FieldList:
    wanted: list[Wanted] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_field_list(body: str, role: Role, *, optional: bool, is_dated: bool) -> FieldList:
    """If the report `is_dated` elsewhere, a window in brackets after the last name is that name's own."""
    listed, after = _listed(body)
    parts = FieldList()
    later, rest = _listed(after)
    if not role and len(split_list(later)) > 1 and _columns_in(later) and not _columns_in(listed):
        # The colon opened the conditions, and the next sentence is the list.
        parts.conditions.append(listed)
        listed, after = later, rest
    listed, _, rows = _FOR_ROWS.sub("\0", listed, count=1).partition("\0")
    after = "\n".join(filter(None, (rows, after)))
    items = split_list(_WINDOW_LIST.sub("/", listed))
    last = phrase_of(items[-1]) if len(items) > 1 and items[-1].endswith((")", "）")) else Phrase()
    if not role and ends_with_a_scope(last) and not (is_dated and is_time_range(last.tokens[-1].inner)):
        items[-1:], after = [last[:-1].text], f"{last.tokens[-1].inner}\n{after}"
    for item in items:
        wanted = read_name(item)
        is_defined = read_formula(plain(wanted.definition))
        is_a_limit = RESTRICTION.match(item) and not (role == "group" and read_question(phrase_of(item)))
        if is_a_limit or emptiness_in(item) or (COMPARISON.search(masked(item)) and not is_defined):
            parts.conditions.append(item)
        elif _is_a_note(item, wanted.name, role):
            parts.notes.append(item)
        elif wanted.name and not wording("nothing").fullmatch(wanted.name):
            parts.wanted.append(replace(wanted, required=wanted.required and not optional, role=role))
    # Clauses of prose are mostly long. In a list only the odd name is, and it is still wanted.
    if not role and 3 * sum(length(one.name) > LONGEST_NAME for one in parts.wanted) >= len(parts.wanted) > 0:
        return FieldList()
    for clause in pieces(after, "。；;"):
        (parts.conditions if RESTRICTION.match(clause) else parts.notes).append(clause)
    return parts


def _listed(body: str) -> tuple[str, str]:
    """The list, and what is said after it."""
    hidden, lines = masked(body), body.splitlines()
    if (marked := len(list(takewhile(MARKER.match, lines)))) > 1:
        return "\n".join(map(unmarked, lines[:marked])), "\n".join(lines[marked:])
    first = hidden.partition("\n")[0].rstrip()
    is_one_line = len(split_list(first)) > 1 and not first.endswith(tuple(",，、;；"))
    ends = [SENTENCE_END.search(hidden), _DASH.search(hidden) if is_one_line else None]
    if is_one_line and all(len(split_list(line)) < 3 for line in hidden.splitlines()[1:]):
        ends.append(re.search("\n", hidden))
    for end in sorted(filter(None, ends), key=lambda found: found.start()):
        if end.re is not _DASH or is_a_clause(phrase_of(body[end.end() :].partition("\n")[0])):
            return body[: end.start()], body[end.end() :]
    return body, ""


def _columns_in(listed: str) -> bool:
    return any(names_a_column(name) and not name.has("dates") for name in map(phrase_of, split_list(listed)))


def _is_a_note(item: str, name: str, role: Role) -> bool:
    words = phrase_of(name)
    if role == "group" and words.opening("by", "each", "one_row", "period") and not ranks(words):
        return False
    if (words.is_only("ranking") or words.opening("sort_verb")) and ranks(words):
        return True
    return bool(wording("listed_note").match(masked(item))) or is_time_range(name) or is_a_clause(words)
