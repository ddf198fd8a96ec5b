"""What each column of a table is called, and which column names the table's rows."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from assetmatch.catalogs.structure.model import Column, TableKind
from assetmatch.matcher.binding.basis import without_basis
from assetmatch.matcher.binding.terms import Term, TermReader, Terms
from assetmatch.vocab.normalise import normalise

DESCRIBING_WORDS = 24
"""How many words of a description are read."""

_TITLE_WORDS, _TITLE_LENGTH = 5, 40
"""A longer title is a sentence, and is read as a description."""
_SHOWN_LENGTH = 30
_NAMES_TOO = ("description", "label", "标题", "描述")
_NOT_ITS_NAME = ("contact", "job", "manager", "owner", "file", "bank", "联系", "联系人", "负责人", "法人")
_STORED_SPAN = re.compile(r"(?:最近|近)\s?(?:\d+|n)\s?[日天]内?|_(?:\d+d|[nt]d)$", re.IGNORECASE)


@dataclass(frozen=True, eq=False, slots=True)
class Label:
    """What a column is called."""

    column: Column
    spellings: tuple[Terms, ...]
    """Its title, then its technical name. There is at least one, and none is empty."""
    text: str
    description: Terms
    parts: tuple[Column, ...] = ()
    """For a person's name that is kept in two columns."""

    @property
    def shown(self) -> str:
        """How an answer refers to it."""
        if 0 < len(self.column.title) < _SHOWN_LENGTH:
            return self.column.title
        return ".".join((self.column.name, *self.column.member))

    @property
    def terms(self) -> Terms:
        """The words of all its spellings."""
        return sum(self.spellings, ())

    @property
    def is_title(self) -> bool:
        """It may name its table's rows, though it is not called a name."""
        if self.column.type != "text":
            return False
        return self.spellings[-1][-1].text in _NAMES_TOO

    @property
    def kind(self) -> str:
        """What its last word says that it is, if that is a word of kind."""
        return self.spellings[0][-1].kind


def read_label(column: Column, prefix: str, reader: TermReader) -> Label:
    """`prefix` is what the names of all the table's columns begin with."""
    name = column.member[-1] if column.member else column.name.removeprefix(prefix)
    if len(column.title.split()) > _TITLE_WORDS or len(column.title) > _TITLE_LENGTH:
        titles, described = [], f"{column.title} {column.description}"
    else:
        titles, described = re.split(r"[,，]", column.title)[:2], column.description
    spellings = [reader.read(_bare(text)) for text in (*titles, name) if text]
    first_sentence = re.split(r"\. |[。;]", described.strip())[0]
    return Label(
        column,
        _adjusted(spellings, column, reader) or ((Term(name, name),),),
        normalise(titles[0] if titles else ""),
        () if column.codes else reader.read(first_sentence)[:DESCRIBING_WORDS],
    )


def _bare(name: str) -> str:
    """Without a stored span or a basis: 最近7日含税金额 is 金额."""
    return without_basis(_STORED_SPAN.sub(" ", name).replace("_", " "))


def _adjusted(spellings: list[Terms], column: Column, reader: TermReader) -> tuple[Terms, ...]:
    """The spellings, with each word counting as it should in a column of this type and role."""
    is_text = column.type == "text"
    if is_text and any(one and one[-1].kind == "name" for one in spellings):
        spellings = [_with_owner_specific(one) for one in spellings]
    if column.role == "time":
        spellings = [tuple(term for term in one if term.kind not in ("id", "key")) for one in spellings]
    spellings = [one for one in spellings if one]
    if column.role == "measure":
        spellings = [_with_unit_optional(one, reader) for one in spellings]
    if is_text and column.role != "time" and spellings and spellings[-1][-1].text in _NAMES_TOO:
        *subject, last = spellings[-1]
        spellings[-1] = (*subject, last._replace(is_empty=True))
    return tuple(spellings)


def _with_owner_specific(terms: Terms) -> Terms:
    """A contact's phone may pass for the customer's, but a contact's name does not."""
    return tuple(term._replace(is_soft=False) if term.text in _NOT_ITS_NAME else term for term in terms)


def _with_unit_optional(terms: Terms, reader: TermReader) -> Terms:
    """`amount_usd` is an amount, whether or not a request says in what."""
    if len(terms) == 1 or not reader.is_unit(terms[-1]):
        return terms
    # A closing `min` has been read as the abbreviation of "minimum".
    unit = reader.read("minutes")[0] if terms[-1].text == "minimum" else terms[-1]
    return (unit._replace(is_soft=True), *terms[:-1])


def full_name(labels: list[Label], reader: TermReader) -> Label | None:
    """One label for a first name and a last name together, in a table that has no plain name."""
    if any(len(one) == 1 and one[0].kind == "name" for label in labels for one in label.spellings):
        return None
    first, last = _part_of_name("first", labels, reader), _part_of_name("last", labels, reader)
    if not (first and last):
        return None
    return Label(first, (reader.read("full name"),), "", (), (first, last))


def _part_of_name(part: str, labels: list[Label], reader: TermReader) -> Column | None:
    ending = [reader.key(part), reader.key("name")]
    for label in labels:
        if [term.key for term in label.spellings[-1][-2:]] == ending:
            return label.column
    return None


class _NameRank(NamedTuple):
    """How well a column names its table's rows, the weightiest point first."""

    says_only_the_subject: bool
    is_not_someone_elses: bool
    is_called_a_name: bool
    says_the_head: bool
    is_not_a_title: bool


def naming_label(labels: list[Label], kind: TableKind, subject: set[str], heads: set[str]) -> Label | None:
    """The column that says which thing a row is: a name, or failing that a code.

    `subject` has the keys of all the words for the table's rows, and `heads` those of the last words.
    """

    def rank(label: Label) -> _NameRank:
        return _name_rank(label, subject, heads)

    def may_be_a_name(label: Label) -> bool:
        if label.column.role not in ("attribute", "code") or label.column.member:
            return False
        return (
            label.kind == "name" or label.is_title or (not label.kind and rank(label).says_only_the_subject)
        )

    is_of_events = kind in ("events", "milestones")
    if best := max(filter(may_be_a_name, labels), key=rank, default=None):
        is_of_things = not is_of_events and kind not in ("summary", "windows")
        return best if is_of_things or rank(best).says_only_the_subject else None
    if is_of_events:
        return None
    codes = (label for label in labels if label.kind in ("code", "number") and label.column.type == "text")
    return next((label for label in codes if rank(label).says_only_the_subject), None)


def _name_rank(label: Label, subject: set[str], heads: set[str]) -> _NameRank:
    is_someone_elses = any(term.text in _NOT_ITS_NAME for term in label.terms)
    says_no_more = any(
        all(term.key in subject for term in spelling if term.is_specific) for spelling in label.spellings
    )
    return _NameRank(
        says_only_the_subject=says_no_more and not is_someone_elses,
        is_not_someone_elses=not is_someone_elses,
        is_called_a_name=label.kind == "name",
        says_the_head=any(term.key in heads for term in label.terms),
        is_not_a_title=all(spelling[-1].text != "title" for spelling in label.spellings),
    )
