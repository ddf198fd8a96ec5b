"""Gathers what is found under a document's headings, and decides which of it makes one requirement."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import groupby

from assetmatch.intake.filters import merge_filters, read_filters
from assetmatch.intake.labels import role_of
from assetmatch.intake.limits import Limits
from assetmatch.intake.model import Filter, Requirement, Skipped, Wanted
from assetmatch.intake.names import OPTIONAL, REMARK, WITHDRAWN, distinct, list_text, unmarked
from assetmatch.intake.requests import typed_fields
from assetmatch.intake.scope import find_time_range, is_time_range
from assetmatch.intake.sentence import read_sentence
from assetmatch.intake.worded import (
    as_one_text,
    goes_on_asking,
    shapes_the_report,
    tells_what_is_done,
    with_its_words,
)
from assetmatch.vocab.normalise import normalise

SHEET, GUESSED_TITLE, GUESSED_LABEL, RECORD = 0, 10, 11, 12
"""Levels of headings. Those that a format marks lie between the first two."""

_OF_DATA = re.compile(r"数据|數據|資料|统计|范围|只[看要取]|\b(?:data|cover\w*|period|only)\b", re.IGNORECASE)
_AROUND_TITLE = re.compile(
    r"[(（][^()（）]*[)）]|^(?:需求|报表|表|request |report )\w{1,2}(?:[:：]\s*|\s+)(?=\S)| [-–—] "
    r"(?:\S+ ){3,}.*|[，,] ?(?:需要|所需)?(?:字段|需要|fields|columns|needs?)$",
    re.IGNORECASE,
)
_UNNAMED = re.compile(r"(?:sheet|工作表|tabelle|feuil)\s*\d*", re.IGNORECASE)


class Strength(IntEnum):
    QUESTION = 0
    """A request in words that names no field."""
    WEAK = 1
    PROSE = 2
    LIST = 3


@dataclass
class _Find:
    fields: list[Wanted]
    strength: Strength
    text: str
    adds: bool
    question: bool = False
    is_background: bool = False


@dataclass(eq=False)
class Section:
    title: str
    role: str
    """`title` opens a requirement; any other role is a kind of label, such as `names` or `excluded`."""
    level: int
    parent: "Section | None" = None
    finds: list[_Find] = field(default_factory=list)
    filters: list[Filter] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    periods: list[tuple[bool, str]] = field(default_factory=list)
    """Each with whether a label stated it."""
    listed: set[str] = field(default_factory=set)
    """The names in its lists so far."""
    dropped: dict[str, int] = field(default_factory=dict)
    """A name that was taken back, and how many finds there were by then."""

    def lineage(self) -> Iterator["Section"]:
        section: Section | None = self
        while section:
            yield section
            section = section.parent

    @property
    def owner(self) -> "Section":
        return next(section for section in self.lineage() if section.role == "title")


class Outline:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.current = Section("", "title", -1)
        self.skipped: list[Skipped] = []
        self._sections = [self.current]
        self._records: dict[tuple[Section, str], Section] = {}

    @property
    def role(self) -> str:
        """What the headings say about the present place."""
        roles = [section.role for section in self.current.lineage()]
        return "excluded" if "excluded" in roles else roles[0]

    def open(self, title: str, role: str, level: int) -> None:
        self.close(level)
        self.current = Section(title, role, level, self.current)
        self._sections.append(self.current)
        if role == "title":
            self.note(title, asks=True)

    def close(self, level: int) -> None:
        while self.current.parent and self.current.level >= level:
            self.current = self.current.parent

    @contextmanager
    def record(self, title: str, key: str) -> Iterator[None]:
        """A requirement of its own, which later records with the same key join."""
        outer = self.current
        if (outer, key) not in self._records:
            self.open(title, "title", max(RECORD, outer.level + 1))
            self._records[outer, key] = self.current
        self.current = self._records[outer, key]
        yield
        self.current = outer

    def add(
        self, fields: Iterable[Wanted], strength: Strength, text: str = "", *, adds: bool = False
    ) -> None:
        kept = []
        role = self.role
        optional = self.current.role != "title" and OPTIONAL.search(self.current.title)
        announced = role_of(self.current.title.rstrip(":：")) if self.current.role != "title" else ""
        for one in fields:
            if is_time_range(one.name):
                self.period(one.name)
            elif role == "excluded" or any(map(WITHDRAWN.search, one.definition.split("; "))):
                self.skip(one.source, f"'{one.name}' is not wanted")
            else:
                kept.append(replace(one, required=one.required and not optional, role=one.role or announced))
        if strength == Strength.LIST:
            self.current.owner.listed.update(one.name for one in kept)
            self.limits.check_fields(len(self.current.owner.listed))
        if kept or (strength == Strength.QUESTION and role != "excluded"):
            self.current.owner.finds.append(_Find(kept, strength, text, adds))

    def ask(self, text: str, strength: Strength) -> None:
        """A request in words that names no field, among others that do."""
        self.current.owner.finds.append(_Find([], strength, text, adds=False, question=True))

    def request(self, text: str, source: str) -> None:
        """A cell or a line that is a whole request, which is read as if it were typed."""
        self.filters(text)
        if period := read_sentence("", text).time_range:
            self.current.owner.periods.append((False, period))
        if self.role == "excluded":
            self.skip(source, f"'{text[:60]}' is not wanted")
        else:
            fields = typed_fields(text, source)
            self.current.owner.finds.append(
                _Find(fields, Strength.LIST, text, adds=False, question=not fields)
            )

    def background(self, text: str) -> None:
        """Words under a label such as 需求背景. They are the request only if nothing else is."""
        if self.role != "excluded":
            self.current.owner.finds.append(
                _Find([], Strength.QUESTION, text, adds=False, is_background=True)
            )

    def drop(self, names: Iterable[str]) -> None:
        """Takes back fields that were asked for earlier."""
        owner = self.current.owner
        owner.dropped |= dict.fromkeys(map(normalise, names), len(owner.finds))

    def skip(self, where: str, why: str) -> None:
        self.skipped.append(Skipped(where, why))

    def note(self, text: str, *, asks: bool = False) -> str:
        """Takes any filter and period from running text, and returns the text without the filters."""
        rest = self.filters(text)
        if (asks or _OF_DATA.search(rest)) and (period := find_time_range(rest)):
            self.current.owner.periods.append((False, period))
        return rest

    def filters(self, text: str, *, inferred: bool = False) -> str:
        filters, rest = read_filters(text)
        self.current.owner.filters += [replace(one, inferred=one.inferred or inferred) for one in filters]
        return rest

    def period(self, text: str) -> None:
        self.current.owner.periods.append((True, text))

    def condition(self, text: str) -> None:
        if rest := self.note(text, asks=True).strip(" 。.;；"):
            self.current.owner.conditions.append(rest)

    def remark(self, text: str) -> None:
        """A definition, the order of rows, or whatever else is said of the report."""
        self.current.owner.notes.append(text.strip(" 。.;；"))

    def requirements(self) -> list[Requirement]:
        for section in self._sections:
            self._take_back(section)
        best = max((find.strength for one in self._sections for find in one.finds), default=Strength.QUESTION)
        for section in self._sections:
            self._keep_strongest(section, min(best, Strength.PROSE))
        self._join_repeats()
        owners = [section for section in self._sections if section.finds]
        # What stands under a heading with no requirement of its own, such as a cover, holds for its siblings.
        in_use = {section for owner in owners for section in owner.lineage()}
        for section in reversed(self._sections):
            if section not in in_use and section.parent:
                section.parent.filters += [one for one in section.filters if not one.inferred]
                section.parent.conditions += section.conditions
                section.parent.notes += section.notes
                section.parent.periods += [one for one in section.periods if one[0] or section.level > SHEET]
        return [_requirement(owner) for owner in owners]

    def fields(self) -> list[Wanted]:
        """All that `requirements` has kept, before those of one name are merged."""
        return [one for section in self._sections for find in section.finds for one in find.fields]

    def _take_back(self, section: Section) -> None:
        for at, find in enumerate(section.finds):
            gone = [one for one in find.fields if at < section.dropped.get(normalise(one.name), 0)]
            for one in gone:
                self.skip(one.source, f"'{one.name}' is withdrawn further on")
            if gone:
                # Its words still name the field, and the text is searched too.
                find.fields, find.text = [one for one in find.fields if one not in gone], ""

    def _keep_strongest(self, section: Section, least: Strength) -> None:
        """Before a list, a sentence that names fields is usually its background."""
        least = max([least, *(find.strength for find in section.finds)])
        kept: list[_Find] = []
        for find in section.finds:
            follows = bool(kept) and find.strength == Strength.PROSE and len(find.fields) > 1
            if (
                (find.strength >= least or find.adds or follows)
                and (find.fields or find.question or least == Strength.QUESTION)
            ) or (kept and kept[-1].text and find.text and goes_on_asking(find.text)):
                kept.append(find)
            elif not find.fields:
                is_a_purpose = find.is_background and tells_what_is_done(find.text)
                section.notes += [find.text] if shapes_the_report(find.text) and not is_a_purpose else []
            else:
                for source, fields in groupby(find.fields, lambda one: one.source):
                    self.skip(source, f"not taken for wanted fields: {', '.join(one.name for one in fields)}")
        section.finds = kept

    def _join_repeats(self) -> None:
        """An afterthought, or a glossary of fields already asked for, is no requirement of its own."""
        last: Section | None = None
        for section in sorted((one for one in self._sections if one.finds), key=lambda one: not one.parent):
            names = _names(section)
            glossary = last and not section.parent and len(names & _names(last)) > len(names) / 2
            if last and (glossary or (section.level < RECORD and all(find.adds for find in section.finds))):
                last.finds += section.finds
                section.finds = []
            else:
                last = section


def _names(section: Section) -> set[str]:
    return {normalise(one.name) for find in section.finds for one in find.fields}


def _requirement(owner: Section) -> Requirement:
    lineage = list(owner.lineage())
    titles = (one.title for one in lineage if one.role == "title" and not _UNNAMED.fullmatch(one.title))
    title = owner.title if owner.level >= RECORD else next(filter(None, titles), "")
    remarks = [one[1:-1] for one in REMARK.findall(title) if shapes_the_report(one[1:-1])]
    title = _AROUND_TITLE.sub("", unmarked(title)).strip(" :：【】")
    wanted = distinct(one for find in owner.finds for one in find.fields)
    worded = all(find.text for find in owner.finds)
    text = as_one_text(find.text for find in owner.finds) if worded else list_text(title, wanted)
    periods = [period for section in lineage for period in section.periods]
    fused = {find_time_range(one.name) for one in wanted} - {""}
    weak = any(find.strength == Strength.WEAK for find in owner.finds)
    requirement = Requirement(
        id="",
        text=text,
        title=title,
        wanted=wanted,
        filters=tuple(merge_filters(one for section in lineage for one in section.filters)),
        time_range=max(periods, key=lambda one: (one[0], one in owner.periods, len(one[1])))[1]
        if periods
        else fused.pop()
        if len(fused) == 1
        else "",
        conditions=tuple(dict.fromkeys(one for section in lineage for one in section.conditions)),
        doubts=("Nothing here is clearly a list of fields; this is the likeliest one.",) if weak else (),
        notes=tuple(dict.fromkeys([*remarks, *(one for section in lineage for one in section.notes)])),
    )
    return with_its_words(requirement) if worded else requirement
