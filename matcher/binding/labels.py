"""A table's words, laid out so that a request's word is compared with each of them once."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.structure.model import Column, Structure
from assetmatch.matcher.binding.basis import without_basis
from assetmatch.matcher.binding.terms import Term, TermReader
from assetmatch.matcher.index.loaded import Index
from assetmatch.vocab.lexicon import translations
from assetmatch.vocab.normalise import normalise
from assetmatch.vocab.segment import stem

Terms = tuple[Term, ...]

_LEAST_LIKENESS = 0.3
_LEAST_COSINE = 0.58
_DESCRIBING_WORDS = 24
_NAMES_TOO = ("description", "label", "标题", "描述")
_NOT_ITS_NAME = ("contact", "job", "manager", "owner", "file", "bank", "联系", "联系人", "负责人", "法人")
_STORED_SPAN = re.compile(r"(?:最近|近)\s?(?:\d+|n)\s?[日天]内?|_(?:\d+d|[nt]d)$", re.IGNORECASE)


@dataclass(frozen=True, eq=False, slots=True)
class Label:
    """What a column is called."""

    column: Column
    spellings: tuple[Terms, ...]
    """Its title, then its technical name."""
    text: str
    description: Terms
    parts: tuple[Column, ...] = ()
    """For a person's name that is kept in two columns."""

    @property
    def shown(self) -> str:
        return (
            self.column.title
            if 0 < len(self.column.title) < 30
            else ".".join((self.column.name, *self.column.member))
        )

    @property
    def is_title(self) -> bool:
        """It may name its table's rows, though it is not called a name."""
        return (
            bool(self.spellings) and self.spellings[-1][-1].text in _NAMES_TOO and self.column.type == "text"
        )

    @property
    def kind(self) -> str:
        """What its last word says that it is, if that is a word of kind."""
        return next((one[-1].kind for one in self.spellings if one), "")


class TableWords:
    def __init__(self, table: Table, structure: Structure, reader: TermReader, index: Index) -> None:
        self.table, self.structure, self._reader, self._index = table, structure, reader, index
        self.labels = [self._label(column) for column in structure.columns if column.role != "technical"]
        self.labels += self._whole_name()
        self.by_name = {
            label.column.name: label for label in reversed(self.labels) if not label.column.member
        }
        subjects = [tuple(t for t in reader.read(one) if not t.is_empty) for one in structure.subject]
        self.subjects = [one for one in subjects if one] or [reader.read(table.name)]
        self.about = tuple(dict.fromkeys(term for one in self.subjects for term in one))
        self.name = self._name()
        """The column that says which of its things a row is."""
        self.description = reader.read(table.description[:200])[:_DESCRIBING_WORDS]
        self.holders: dict[str, list[Label]] = defaultdict(list)
        self._terms = {term.text: term for term in (*self.about, *self.description)}
        for label in self.labels:
            for term in {t.text: t for one in (*label.spellings, label.description) for t in one}.values():
                self.holders[term.text].append(label)
                self._terms.setdefault(term.text, term)
        self._by_handle: dict[str, list[Term]] = defaultdict(list)
        for term in self._terms.values():
            for handle in {*term.handles, stem(term.text), "#" * bool(term.kind), *_letters(term)}:
                self._by_handle[handle].append(term)
        named = {t.text for label in self.labels for one in label.spellings for t in one} | {
            t.text for t in self.about
        }
        rows = {text: index.words_by_stem.get(stem(text)) for text in sorted(named)}
        self._encoded = [self._terms[text] for text, found in rows.items() if found]
        numbers = np.array([found[0] for found in rows.values() if found], np.int64)
        self._vectors = index.vectors.words.vectors(numbers) if index.vectors and len(numbers) else None
        own = {term.key for label in self.labels for one in label.spellings for term in one}
        first = self.subjects[0][:-1]
        self.line = tuple(term for term in first[:1] if term.is_specific and term.key not in own)
        """The word that its name begins with, if no column has it, as none has that of a business line."""
        self._alike: dict[str, dict[str, float]] = {}

    def alike(self, term: Term) -> dict[str, float]:
        """This table's words that are like the term, and how much."""
        if (found := self._alike.get(term.text)) is None:
            found = self._alike[term.text] = self._compared(term)
        return found

    def identifying(self, kind: str) -> Label | None:
        """The column that says which row is meant, by a name unless a code or a number is asked for."""
        if kind in ("", "name"):
            whole = next((label for label in self.labels if label.parts), None)
            return whole or self.name
        linked = {name for link in self.structure.links for name in link.columns}
        own = [
            label
            for label in self.labels
            if label.kind in ("code", "number") and label.column.name not in linked
        ]
        return max(own, key=lambda label: label.kind == kind, default=None)

    def has_one(self, kind: str) -> bool:
        return sum(label.kind == kind for label in self.labels) == 1

    def _compared(self, term: Term) -> dict[str, float]:
        handles = {term.key, *self._reader.neighbours(term), *(["#"] if term.kind else _letters(term))}
        handles |= set() if term.kind else translations(term.text).keys()
        near = {
            other.text: 0.0
            for handle in handles & self._by_handle.keys()
            for other in self._by_handle[handle]
        }
        if self._vectors is not None and self._index.vectors and not term.kind:
            cosines = self._vectors @ self._index.vectors.of([term.text])[0]
            near |= {
                self._encoded[at].text: float(cosines[at]) for at in np.flatnonzero(cosines > _LEAST_COSINE)
            }
        likeness = {
            text: self._reader.likeness(term, self._terms[text], cosine) for text, cosine in near.items()
        }
        return {text: value for text, value in likeness.items() if value >= _LEAST_LIKENESS}

    def _label(self, column: Column) -> Label:
        name = column.member[-1] if column.member else column.name.removeprefix(self.structure.prefix)
        is_sentence = len(column.title.split()) > 5 or len(column.title) > 40
        titles = [] if is_sentence else re.split(r"[,，]", column.title)[:2]
        texts = [
            without_basis(_STORED_SPAN.sub(" ", text).replace("_", " ")) for text in (*titles, name) if text
        ]
        spellings = [self._reader.read(text) for text in texts]
        if column.type == "text" and any(one and one[-1].kind == "name" for one in spellings):
            # A contact's phone may pass for the customer's, but a contact's name does not.
            spellings = [
                tuple(t._replace(is_soft=False) if t.text in _NOT_ITS_NAME else t for t in one)
                for one in spellings
            ]
        if column.role == "time":
            spellings = [tuple(term for term in one if term.kind not in ("id", "key")) for one in spellings]
        described = f"{column.title if is_sentence else ''} {column.description}"
        description = self._reader.read(re.split(r"\. |[。;]", described.strip())[0])[:_DESCRIBING_WORDS]
        spellings = [self._without_unit(one) if column.role == "measure" else one for one in spellings if one]
        if (
            column.type == "text"
            and spellings
            and spellings[-1][-1].text in _NAMES_TOO
            and column.role != "time"
        ):
            spellings[-1] = (*spellings[-1][:-1], spellings[-1][-1]._replace(is_empty=True))
        return Label(
            column,
            tuple(spellings),
            normalise(titles[0] if titles else ""),
            () if column.codes else description,
        )

    def _without_unit(self, terms: Terms) -> Terms:
        """`amount_usd` is an amount, whether or not a request says in what."""
        if len(terms) == 1 or not self._reader.is_unit(terms[-1]):
            return terms
        unit = self._reader.read("minutes")[0] if terms[-1].text == "minimum" else terms[-1]
        return (unit._replace(is_soft=True), *terms[:-1])

    def _name(self) -> Label | None:
        heads = {one[-1].key for one in self.subjects if one}
        subject = {term.key for term in self.about}

        def standing(label: Label) -> tuple[bool, ...]:
            own = min(
                (
                    [term for term in one if term.is_specific and term.key not in subject]
                    for one in label.spellings
                ),
                key=len,
            )
            is_of_head = any(term.key in heads for one in label.spellings for term in one)
            is_of_someone = any(term.text in _NOT_ITS_NAME for one in label.spellings for term in one)
            return (
                not own and not is_of_someone,
                not is_of_someone,
                label.kind == "name",
                is_of_head,
                all(one[-1].text != "title" for one in label.spellings),
            )

        texts = [
            one
            for one in self.labels
            if one.spellings and one.column.role in ("attribute", "code") and not one.column.member
        ]
        named = [
            one for one in texts if one.kind == "name" or one.is_title or (not one.kind and standing(one)[0])
        ]
        best = max(named, key=standing, default=None)
        coded = [
            one
            for one in self.labels
            if one.spellings
            and one.kind in ("code", "number")
            and standing(one)[0]
            and one.column.type == "text"
        ]
        best = (
            best or next(iter(coded), None) if self.structure.kind not in ("events", "milestones") else best
        )
        return (
            best
            if best
            and (
                standing(best)[0] or self.structure.kind not in ("events", "milestones", "summary", "windows")
            )
            else None
        )

    def _whole_name(self) -> list[Label]:
        def named(word: str) -> Column | None:
            ending = [self._reader.key(word), self._reader.key("name")]
            return (
                next(
                    (one.column for one in self.labels if [t.key for t in one.spellings[-1][-2:]] == ending),
                    None,
                )
                if all(one.spellings for one in self.labels)
                else None
            )

        first, last = named("first"), named("last")
        has_one = any(
            len(one) == 1 and one[0].kind == "name" for label in self.labels for one in label.spellings
        )
        if not (first and last) or has_one:
            return []
        return [Label(first, (self._reader.read("full name"),), "", (), (first, last))]


def _letters(term: Term) -> set[str]:
    """What a word shares with those that may be spelled like it."""
    return {f"^{word[0]}" for word in term.text.split()} if term.text.isascii() else set(term.text)


class Labels:
    """The words of each table of an index, read when first needed."""

    def __init__(self, index: Index) -> None:
        self.index, self.reader = index, TermReader(index.segmenter)
        self.of = lru_cache(maxsize=2048)(self._of)

    def _of(self, id: str) -> TableWords:
        return TableWords(self.index.table_by_id(id), self.index.structures.of(id), self.reader, self.index)
