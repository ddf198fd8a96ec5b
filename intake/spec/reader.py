"""A requirement as its spec. A list, a sheet of lines and a chat are all read clause by clause."""

import re
from dataclasses import replace
from functools import lru_cache

from assetmatch.intake.model import Requirement, Wanted
from assetmatch.intake.names import list_text
from assetmatch.intake.sentence import lists_fields
from assetmatch.intake.spec.draft import Draft, Kind
from assetmatch.intake.spec.items import read_items
from assetmatch.intake.spec.model import Spec
from assetmatch.intake.spec.passages import read_passage
from assetmatch.intake.spec.settling import settled

MOST_CHARACTERS = 4000
"""Of each text. What comes after is unplaced."""


def read_spec(requirement: Requirement) -> Spec:
    return _read(replace(requirement, id="", source="", filters=(), degraded=(), doubts=()))


@lru_cache(maxsize=256)
def _read(requirement: Requirement) -> Spec:
    draft = Draft(is_listed=bool(requirement.wanted))
    for wanted in requirement.wanted:
        name = _as_spelled(wanted, requirement.text)
        draft.items += read_items(name, wanted.definition, wanted.role, wanted.required)
    prose = requirement.text if _says_more(requirement) else ""
    passages: list[tuple[Kind, str]] = [
        (
            "time",
            ""
            if requirement.time_range in prose or requirement.time_range in requirement.title
            else requirement.time_range,
        ),
        ("title", "" if requirement.title in prose else requirement.title),
        ("chat", prose),
    ]
    passages += [("condition", text) for text in requirement.conditions if text not in prose]
    passages += [("note", text) for text in requirement.notes]
    for kind, text in passages:
        read_passage(text[:MOST_CHARACTERS], kind, draft)
        draft.unplaced += [text[MOST_CHARACTERS:][:40] + "…"] * (len(text) > MOST_CHARACTERS)
    return settled(draft)


def _says_more(requirement: Requirement) -> bool:
    """Its text is prose, of which the other parts hold only some."""
    if not requirement.wanted:
        return True
    return requirement.text != list_text(requirement.title, requirement.wanted) and not lists_fields(
        requirement.text
    )


def _as_spelled(wanted: Wanted, text: str) -> str:
    """With the remark in brackets that follows it in the text."""
    if not wanted.definition or wanted.name.endswith((")", "）")):
        return wanted.name
    spelled = re.findall(rf"{re.escape(wanted.name)} ?[(（][^()（）]*[)）]", text)
    return str(spelled[-1]) if spelled else wanted.name
