"""That a column has no value, or has one: 离职日期为空, "email is not blank"."""

from typing import NamedTuple

from assetmatch.intake.spec.wordings import pattern

_EMPTY = (
    r"(?P<subject>.+?) ?(?:(?P<not>不为|不是|非)|为|是) ?(?:空值?|null)的?",
    r"(?:.*\b(?:where|whose) )?(?:the )?(?P<subject>.+?) is (?P<not>not )?(?:empty|null|blank|missing)",
)


class Emptiness(NamedTuple):
    subject: str
    is_denied: bool


def emptiness_in(text: str) -> Emptiness | None:
    """None if the text asks whether it is empty, as the name of a column may."""
    found = next(filter(None, (pattern(said).fullmatch(text.lower()) for said in _EMPTY)), None)
    if not found or found["subject"].endswith("是否") or found["subject"].startswith("whether "):
        return None
    return Emptiness(found["subject"], bool(found["not"]))
