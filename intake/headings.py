"""Which lines are headings, where the format does not say, and what a heading announces."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from assetmatch.intake.charts import is_over_charts
from assetmatch.intake.document import Line
from assetmatch.intake.evidence import Evidence, Kinds
from assetmatch.intake.grammar import ANOTHER, ASKS, REFUSES
from assetmatch.intake.lists import read_list
from assetmatch.intake.names import LONGEST_NAME, MARKER, length, masked, read_name, split_label
from assetmatch.intake.scope import leading_time_range
from assetmatch.intake.spec.wordings import wording

DECORATED = re.compile(
    r"[【\[<《=—-]{1,5}[^【\[]+[】\]>》=—-]$"
    r"|[一二三四五六七八九十]{1,2}[、.．]|[(（][一二三四五六七八九十][)）]"
)
"""Set off as headings are."""
_FOLLOWING = re.compile(r"如下|以下|下面|下列|这些|这几|following|below|these|after|\bper\b", re.IGNORECASE)
_SECTION_NUMBER = re.compile(r"(\d{1,2}(?:\.\d{1,2}){0,2})(?:[.、]\s*|\s+)(?=\D)")
_LABEL_ROLES = ("names", "definition", "time", "condition", "excluded", "other")


def role_of(text: str, evidence: Evidence, *, firm: bool) -> str:
    """A `firm` heading opens a requirement unless it is clearly something else."""
    kinds = evidence(text)
    if REFUSES.search(text) and not ASKS.search(REFUSES.sub("", text)[4:]):
        return "excluded"
    if is_over_charts(text) or wording("measures_heading").fullmatch(read_name(text).name):
        return "names"
    if ANOTHER.match(text) or kinds.title + kinds.request > 0.5:
        return "title"
    role = max(_LABEL_ROLES, key=lambda one: getattr(kinds, one))
    if getattr(kinds, role) > (0.6 if firm and role == "other" else 0.4):
        return role
    if text.endswith((":", "：")) and (ASKS.search(text) or _FOLLOWING.search(text)):
        return "names"
    return "title" if kinds.group < 0.7 and (firm or kinds.title > max(0.35, kinds.group + 0.1)) else "group"


def nested(lines: Sequence[Line]) -> list[Line]:
    """Bullets under a numbered item belong to it, indented or not."""
    styles: list[str] = []
    result = []
    for line in lines:
        style = _numbering(line.text)
        if not line.item:
            styles = []
        else:
            styles = styles[: styles.index(style) + 1] if style in styles else [*styles, style]
        result.append(replace(line, indent=line.indent + len(styles) - 1) if len(styles) > 1 else line)
    return result


def _numbering(text: str) -> str:
    """The same for every item of one list; empty for a bullet."""
    marker = MARKER.match(text)
    style = marker[0].strip() if marker else ""
    for counter, first in ((r"\d+", "1"), ("[a-zA-Z]", "a"), ("[一-鿿]+", "一"), ("[①-⑳]", "①")):
        style = re.sub(counter, first, style)
    return style if re.search(r"\w", style) else ""


@dataclass(frozen=True)
class Surroundings:
    line: Line
    following: Sequence[Line]
    """The next few lines."""
    listed: Sequence[Line]
    """The list that it would continue."""
    before_table: bool
    evidence: Evidence

    @property
    def kinds(self) -> Kinds:
        return self.evidence(self.line.text)

    def fields_in(self, text: str) -> int:
        return len(read_list(text, "", self.evidence).fields)


def is_heading(place: Surroundings) -> bool:
    """The first rule with an opinion decides."""
    return next(verdict for rule in _RULES if (verdict := rule(place)) is not None)


def _colon(place: Surroundings) -> bool | None:
    label, body = split_label(place.line.text)
    if label and body and (place.kinds.title < 0.5 or place.fields_in(body) > 1):
        return False
    return True if label and not body else None


def _heads_nothing(place: Surroundings) -> bool | None:
    last = not (place.following or place.before_table)
    return False if last or length(place.line.text) > 3 * LONGEST_NAME else None


def _over_indented_fields(place: Surroundings) -> bool | None:
    line = place.line
    below = [one for one in place.following if one.indent > line.indent or (one.item and not line.item)]
    if not below or below[0] is not place.following[0] or line.text.endswith(tuple("。.!！?？")):
        return None
    number = _SECTION_NUMBER.match(below[0].text)
    if number and not number[1].endswith("1") and not any(one.item for one in place.following[1:2]):
        return None  # The next section begins.
    return fmean(read_list(one.text, "", place.evidence).likeness for one in below) > 0.5 or None


def _numbered_as_a_section(place: Surroundings) -> bool | None:
    """ "2.1" over an unnumbered field, or "2." over "2.1"."""
    number, below = _SECTION_NUMBER.match(place.line.text), place.following[0] if place.following else None
    if not (number and below) or read_name(place.line.text).definition:
        return None
    if below.text.startswith(f"{number[1]}.") and _SECTION_NUMBER.match(below.text):
        return True
    return ("." in number[1] and not below.item and place.evidence(below.text).field > 0.6) or None


def _bold(place: Surroundings) -> bool | None:
    line = place.line
    return (line.bold and not line.item and not any(one.bold for one in place.following[:1])) or None


def _numbered_over_a_request(place: Surroundings) -> bool | None:
    alone = place.line.item and not place.listed and place.following and not place.following[0].item
    return (
        bool(alone and length(place.line.text) < 6 and place.fields_in(place.following[0].text) > 1) or None
    )


def _over_defined_names(place: Surroundings) -> bool | None:
    if len(place.following) < 3 or place.listed or place.line.item or read_name(place.line.text).definition:
        return None
    return place.kinds.field < 0.9 if all(read_name(one.text).definition for one in place.following) else None


def _set_off(place: Surroundings) -> bool | None:
    neighbours = (*place.following[:1], *place.listed[-1:])
    return (
        not any(DECORATED.match(one.text) for one in neighbours) if DECORATED.match(place.line.text) else None
    )


def _item_of_a_list(place: Surroundings) -> bool | None:
    sibling = any(one.item and one.indent == place.line.indent for one in place.following[:1])
    return False if place.line.item and sibling else None


def _over_a_table(place: Surroundings) -> bool | None:
    kinds, text = place.kinds, place.line.text
    # A title that opens with its period looks much like a value.
    is_dated = leading_time_range(text) not in ("", text) and length(text) <= LONGEST_NAME
    is_a_title = is_dated or kinds.note + kinds.party + kinds.value < 0.5
    return (place.before_table and not place.following and is_a_title) or None


def _wording(place: Surroundings) -> bool:
    kinds = place.kinds
    if "，" in masked(place.line.text) or place.line.text.endswith(("。", ".")):
        return False
    among_fields = any(place.evidence(one.text).field > 0.5 for one in place.listed[-2:])
    return kinds.field < 0.25 and (
        kinds.title + kinds.group > 0.55 or (kinds.label > 0.7 and not among_fields)
    )


_RULES: tuple[Callable[[Surroundings], bool | None], ...] = (
    _colon,
    _heads_nothing,
    _over_indented_fields,
    _numbered_as_a_section,
    _bold,
    _numbered_over_a_request,
    _over_defined_names,
    _set_off,
    _item_of_a_list,
    _over_a_table,
    _wording,
)
