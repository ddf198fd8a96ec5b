"""A table's words, laid out so that a request's word is compared with each of them once."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.structure.model import Structure
from assetmatch.matcher.binding.column_labels import (
    DESCRIBING_WORDS,
    Label,
    full_name,
    naming_label,
    read_label,
)
from assetmatch.matcher.binding.terms import ALIKE, Term, TermReader, Terms
from assetmatch.matcher.index.loaded import Index
from assetmatch.vocab.lexicon import translations
from assetmatch.vocab.segment import stem

_LEAST_LIKENESS = 0.3
_LEAST_COSINE = 0.58
_DESCRIPTION_LENGTH = 200
_ANY_KIND = "#"
"""The handle that all words of kind share."""


class TableWords:
    """What a table, its rows and its columns are called."""

    def __init__(self, table: Table, structure: Structure, reader: TermReader, index: Index) -> None:
        self.table, self.structure = table, structure
        self.labels = _labels(structure, reader)
        self.by_name = {
            label.column.name: label for label in reversed(self.labels) if not label.column.member
        }
        self.linked = {name for link in structure.links for name in link.columns}
        """The names of the columns that point to another row."""
        self.subjects = _subjects(table, structure, reader)
        """Each phrase for what a row is, such as "order item"."""
        self.about = tuple(dict.fromkeys(term for one in self.subjects for term in one))
        """The words of the subjects."""
        self.about_keys = {term.key for term in self.about}
        self.heads = [one[-1] for one in self.subjects]
        """The last word of each subject, such as "item"."""
        self.is_of_people = any(map(reader.is_person, self.heads))
        self.name = naming_label(self.labels, structure.kind, self.about_keys, {t.key for t in self.heads})
        """The column that says which of its things a row is."""
        self.description = reader.read(table.description[:_DESCRIPTION_LENGTH])[:DESCRIBING_WORDS]

        in_labels = [term for label in self.labels for term in label.terms]
        label_keys = {term.key for term in in_labels}
        qualifiers = self.subjects[0][:-1]
        self.line = tuple(term for term in qualifiers[:1] if term.is_specific and term.key not in label_keys)
        """The word that its name begins with, if no column has it, as none has that of a business line."""

        self.holders: dict[str, list[Label]] = defaultdict(list)
        """For each word, the columns that have it in their name or description."""
        terms = {term.text: term for term in (*self.about, *self.description)}
        for label in self.labels:
            for text, term in {term.text: term for term in (*label.terms, *label.description)}.items():
                self.holders[text].append(label)
                terms.setdefault(text, term)
        self._lookup = _WordLookup(terms, {term.text for term in (*in_labels, *self.about)}, reader, index)
        self._alike: dict[tuple[str, str], dict[str, float]] = {}

    def alike(self, term: Term) -> dict[str, float]:
        """This table's words that are like the term, and how much."""
        if (found := self._alike.get((term.text, term.kind))) is None:
            found = self._alike[term.text, term.kind] = self._lookup.alike(term)
        return found

    def identifying(self, kind: str) -> Label | None:
        """The column that says which row is meant, by a name unless a code or a number is asked for."""
        if kind in ("", "name"):
            return next((label for label in self.labels if label.parts), self.name)
        return max(self.own_numbers(), key=lambda label: label.kind == kind, default=None)

    def own_numbers(self) -> list[Label]:
        """The codes and numbers of the row itself, as 工号 is an employee's. A phone number is none."""
        return [one for one in self.unlinked() if one.kind in ("code", "number") and self._is_own(one)]

    def _is_own(self, number: Label) -> bool:
        named = [term for term in number.spellings[0] if term.is_specific]
        return not named or any(
            likeness_to(self, term, self.about) >= ALIKE or term.text in self.table.label for term in named
        )

    def unlinked(self) -> list[Label]:
        """The labels of the columns that do not point to another row."""
        return [label for label in self.labels if label.column.name not in self.linked]

    def has_one(self, kind: str) -> bool:
        """Exactly one of its columns is of that kind."""
        return sum(label.kind == kind for label in self.labels) == 1


def likeness_to(words: TableWords, term: Term, among: Iterable[Term]) -> float:
    """A term's likeness to the nearest of some of the table's words."""
    alike = words.alike(term)
    return max((alike.get(other.text, 0) for other in among), default=0) if alike else 0


def _labels(structure: Structure, reader: TermReader) -> list[Label]:
    columns = (column for column in structure.columns if column.role != "technical")
    labels = [read_label(column, structure.prefix, reader) for column in columns]
    whole = full_name(labels, reader)
    return [*labels, whole] if whole else labels


def _subjects(table: Table, structure: Structure, reader: TermReader) -> list[Terms]:
    subjects = [tuple(term for term in reader.read(one) if not term.is_empty) for one in structure.subject]
    if _is_of_staff(table, structure):
        return [reader.read("员工")]
    return [one for one in subjects if one] or [reader.read(table.name) or (Term(table.name, table.name),)]


def _is_of_staff(table: Table, structure: Structure) -> bool:
    """The users of an admin system belong to departments, and are no customers."""
    has_department = any(re.search("dept|department", link.target.lower()) for link in structure.links)
    return has_department and bool(re.search(r"(?:^|_)users?$", table.name.lower()))


class _WordLookup:
    """Finds the few of a table's words that are worth comparing with a term, and compares them.

    `terms` are all the words by their text. Only those `in_names` are also found by their embedding.
    """

    def __init__(self, terms: dict[str, Term], in_names: set[str], reader: TermReader, index: Index) -> None:
        self._terms, self._reader, self._index = terms, reader, index
        self._by_handle: dict[str, list[str]] = defaultdict(list)
        for text, term in terms.items():
            handles = {*term.handles, stem(text), *_letters(text)}
            if term.kind:
                handles.add(_ANY_KIND)
            for handle in handles:
                self._by_handle[handle].append(text)
        rows = {text: found[0] for text in sorted(in_names) if (found := index.words_by_stem.get(stem(text)))}
        self._embedded = list(rows)
        numbers = np.array(list(rows.values()), np.int64)
        self._vectors = index.vectors.words.vectors(numbers) if index.vectors and rows else None

    def alike(self, term: Term) -> dict[str, float]:
        cosines = dict.fromkeys(self._sharing_a_handle(term), 0.0) | self._near_in_meaning(term)
        likeness = {
            text: self._reader.likeness(term, self._terms[text], cosine) for text, cosine in cosines.items()
        }
        return {text: value for text, value in likeness.items() if value >= _LEAST_LIKENESS}

    def _sharing_a_handle(self, term: Term) -> list[str]:
        """Its synonyms, related words and translations, and the words that may be spelled like it."""
        handles = {term.key, *self._reader.neighbours(term)}
        if term.kind:
            handles.add(_ANY_KIND)
        else:
            handles.update(_letters(term.text), translations(term.text))
        return [text for handle in handles & self._by_handle.keys() for text in self._by_handle[handle]]

    def _near_in_meaning(self, term: Term) -> dict[str, float]:
        """The words whose embedding is near the term's, each with the cosine."""
        if self._vectors is None or not self._index.vectors or term.kind:
            return {}
        cosines = self._vectors @ self._index.vectors.of([term.text])[0]
        return {self._embedded[at]: float(cosines[at]) for at in np.flatnonzero(cosines > _LEAST_COSINE)}


def _letters(text: str) -> set[str]:
    """What a word shares with those that may be spelled like it: its initials, or its Chinese characters."""
    return {f"^{word[0]}" for word in text.split()} if text.isascii() else set(text)


class Labels:
    """The words of each table of an index, read when first needed."""

    def __init__(self, index: Index) -> None:
        self.index, self.reader = index, TermReader(index.segmenter)
        self.of = lru_cache(maxsize=2048)(self._of)

    def _of(self, id: str) -> TableWords:
        return TableWords(self.index.table_by_id(id), self.index.structures.of(id), self.reader, self.index)
