"""A requirement as its spec. A list, a sheet of lines and a chat are all read clause by clause."""

import re
from dataclasses import replace
from datetime import date
from functools import lru_cache

from msgspec import structs

from assetmatch.intake.model import Requirement, Wanted
from assetmatch.intake.names import distinct
from assetmatch.intake.sentence import is_prose, without_labels
from assetmatch.intake.spec.choosing import columns
from assetmatch.intake.spec.draft import Draft, Kind
from assetmatch.intake.spec.items import read_items
from assetmatch.intake.spec.model import Item, Ranking, Spec
from assetmatch.intake.spec.passages import read_passage
from assetmatch.intake.spec.settling import settled

MOST_CHARACTERS = 4000
"""Of each text. What comes after is unplaced."""


def read_spec(requirement: Requirement) -> Spec:
    return _read(replace(requirement, id="", source="", filters=(), degraded=(), doubts=()), date.today())


def columns_in(prose: str) -> list[Item]:
    """The columns that running words ask for, each once and by the name that a `Wanted` would have."""
    return columns(said_in(prose))


def fields_in(prose: str) -> tuple[Wanted, ...]:
    return distinct(Wanted(item.name, item.required, role=item.role) for item in columns_in(prose))


def as_typed(requirement: Requirement) -> Requirement:
    """Without its fields and title, if they only repeat its running words, which then decide alone."""
    if not (requirement.wanted and requirement.title in requirement.text and is_prose(requirement)):
        return requirement
    is_repeated = tuple(replace(one, source="") for one in requirement.wanted) == fields_in(requirement.text)
    return replace(requirement, title="", wanted=()) if is_repeated else requirement


def said_in(text: str, kind: Kind = "chat") -> Draft:
    """What a passage says by itself."""
    draft = Draft()
    _read_text(text, kind, draft)
    return draft


@lru_cache(maxsize=4096)
def _read(requirement: Requirement, today: date) -> Spec:
    """`today` is part of the key, since it settles a date that has no year."""
    requirement = without_labels(as_typed(requirement))
    draft = Draft(listed=[item for one in requirement.wanted for item in _items(one, requirement.text)])
    prose = requirement.text if is_prose(requirement) else ""
    draft.has_prose = bool(prose)
    _read_text(prose, "chat", draft)
    if _adds_a_window(requirement, prose):
        # It was labelled or corrected, and so counts for more than a time that the words mention.
        draft.windows.clear()
        _read_text(requirement.time_range, "time", draft)
    passages: list[tuple[Kind, str]] = [("title", requirement.title)]
    passages += [("condition", text) for text in requirement.conditions]
    passages += [("note", text) for text in requirement.notes]
    for kind, text in passages:
        _read_text("" if text in prose else text, kind, draft)
    for change in requirement.changes:
        _read_change(change, draft)
    return settled(draft)


def _read_text(text: str, kind: Kind, draft: Draft) -> None:
    read_passage(text[:MOST_CHARACTERS], kind, draft)
    if len(text) > MOST_CHARACTERS:
        draft.unplaced.append(f"{text[MOST_CHARACTERS:][:40]}…")


def _adds_a_window(requirement: Requirement, prose: str) -> bool:
    """Its `time_range` is more than a copy of words that are read anyway."""
    texts = (prose, requirement.title, *(one.name for one in requirement.wanted))
    return not any(requirement.time_range in text for text in texts)


def _read_change(change: str, draft: Draft) -> None:
    """A later window, time, cut or value of a column takes the place of the earlier one."""
    said = said_in(change, "note")
    if said.windows:
        draft.event = next((one.event for one in draft.windows if one.event), draft.event)
        draft.windows.clear()
        if len({item.window for item in draft.listed} - {None}) == 1:
            draft.listed = [structs.replace(item, window=None) for item in draft.listed]
    if said.time:
        draft.time = ""
    if (new := said.ranking) and (old := draft.ranking):
        draft.ranking = Ranking("" if new.by else old.by, old.descending, None if new.limit else old.limit)
    restated = {(one.subject, one.operator) for one in said.conditions if one.operator and one.subject}
    draft.conditions = [one for one in draft.conditions if (one.subject, one.operator) not in restated]
    _read_text(change, "note", draft)


def _items(wanted: Wanted, text: str) -> list[Item]:
    """Its name has the remark in brackets that follows it in the text."""
    name = wanted.name
    if wanted.definition and not name.endswith((")", "）")):
        spelled = re.findall(rf"{re.escape(name)} ?[(（][^()（）]*[)）]", text[:MOST_CHARACTERS])
        name = spelled[-1] if spelled else name
    return read_items(name, wanted.definition, wanted.role, wanted.required)
