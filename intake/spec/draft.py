"""What the clauses of a request have said so far."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from assetmatch.intake.spec.calendar import Window
from assetmatch.intake.spec.model import Baseline, Condition, Doubt, Item, Ranking
from assetmatch.intake.spec.phrases import Phrase

Kind = Literal["title", "time", "condition", "note", "chat"]
"""Of a passage. A chat is any request in running words."""


class Said(NamedTuple):
    window: Window
    words: str
    event: str
    sentence: int


class Definition(NamedTuple):
    term: str
    body: str


class Asked(NamedTuple):
    """What a question asks for."""

    words: str
    rows: Phrase
    """What it says of the rows."""
    event: str = ""
    is_measure: bool = True
    noun: str = ""
    """What "how many" counts."""


class Aside(NamedTuple):
    """A remark in brackets, with the words that it follows."""

    words: str
    remark: str


@dataclass
class Draft:
    listed: list[Item] = field(default_factory=list)
    """The requirement's own fields. If there are any, they alone are the columns."""
    has_prose: bool = False
    items: list[Item] = field(default_factory=list)
    """What its running words ask for."""
    headed: list[Item] = field(default_factory=list)
    """What a sentence asks for at its head. It counts only if no list or measure is given."""
    mentioned: list[Item] = field(default_factory=list)
    """Groupings in a title, which count only if the list has none."""
    grouped: list[Item] = field(default_factory=list)
    """Groupings that a note asks for, beside those of the list."""
    each: list[str] = field(default_factory=list)
    """Groupings that a ranking is made within."""
    subject: list[str] = field(default_factory=list)
    conditions: list[Condition] = field(default_factory=list)
    has_only: bool = False
    """A word such as "only" marked one of them."""
    kept: list[str] = field(default_factory=list)
    definitions: list[Definition] = field(default_factory=list)
    times: list[Definition] = field(default_factory=list)
    """Words of an item's name, and the event that dates it."""
    windows: list[Said] = field(default_factory=list)
    time: str = ""
    event: str = ""
    compares: bool = False
    baseline: Baseline | None = None
    ranking: Ranking | None = None
    ranking_cue: str = ""
    asks_for_one: bool = False
    """As "which store" does, unless a number is given."""
    row_for_each: list[str] = field(default_factory=list)
    """Words that ask for a row for each window, which a spec can only give as columns."""
    thing: str = ""
    """What it ranks, or asks "which" of."""
    who: str = ""
    """The column that answers "who", where it does not say of whom it asks."""
    is_for_each: bool = False
    """It asks 各多少, or "how much each", of what it has spoken of."""
    shows_its_rows: bool = False
    """It asks for things "with their" fields, and so for the things too."""
    fallback_measure: str = ""
    """What "best-selling" ranks by if the request names no measure."""
    shape: Literal["rows", "totals"] | None = None
    remarks: list[str] = field(default_factory=list)
    tables: list[str] = field(default_factory=list)
    chatter: list[str] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    unplaced: list[str] = field(default_factory=list)
    asides: list[Aside] = field(default_factory=list)
    """Those that are still to be read."""
    sentence: int = 0
    """The number of the one that is being read."""
    defining: str = ""
    """The term that the present sentence has defined."""

    @property
    def is_a_list(self) -> bool:
        return bool(self.listed) and not self.has_prose

    @property
    def has_topic(self) -> bool:
        """It has said what the report is about, so that bare names are now its columns."""
        return bool(self.subject or self.thing or any(item.role != "group" for item in self.items))
