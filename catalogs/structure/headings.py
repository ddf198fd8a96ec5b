"""What tables are about, and which of them lie near enough to be linked."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.structure.directory import FIRST_WORD, Directory, places_of
from assetmatch.catalogs.structure.names import Names, Words, whole_name
from assetmatch.vocab.structure import Label, listed

_MOST_CANDIDATES = 30
_TABLES_OF_A_MODULE = 3
_TABLES_OF_A_SYSTEM = 8


class Heading(NamedTuple):
    row: int
    table: Table
    places: list[str]
    words: Words
    """Its name, without layer, module and packaging."""
    subject: Words
    """Those words in the singular."""
    titled: Words
    """The same from a Chinese title."""
    name: Label
    """All of its name, as written, after its layer."""
    title: Label
    written_out: Label
    """`words`, in which `bal` is "balance"."""

    def says(self, word_list: str) -> bool:
        return listed(word_list).within(self.name, self.title, self.written_out)

    def is_about(self, word_list: str) -> bool:
        return listed(word_list).ends(self.written_out, Label.of(["".join(self.titled)]))


class Headings:
    def __init__(self, table: Callable[[int], Table], directory: Directory, names: Names) -> None:
        self._table, self._directory, self.names = table, directory, names
        self.at = lru_cache(maxsize=1 << 13)(self._at)
        self._filed = lru_cache(maxsize=1 << 14)(self._find)

    def _at(self, row: int) -> Heading:
        table, names = self._table(row), self.names
        places, words = places_of(table), names.named_subject(table)
        if len(words) > 1 and self._is_module(words[0], table, places[0]):
            words = words[2:] if len(words) > 2 and words[1] in listed("module") else words[1:]
        name = whole_name(table)
        titled = names.stems(names.titled_subject(table))
        title = names.label(table.title)
        return Heading(row, table, places, words, names.stems(words), titled, name, title, Label.of(words))

    def _is_module(self, word: str, table: Table, place: str) -> bool:
        """Such as `oms` in `oms_order`: it begins many tables' names, and means nothing in their columns."""
        if word in listed("module"):
            # `sys_user_id` makes it part of the subject of `sys_user`.
            own = (*self.names.named_subject(table), "id")
            return not any(self.names.label(field.name).words == own for field in table.fields)
        if self.names.segmenter.knows(word):
            return False
        using = [self.names.label(field.name) for field in table.fields if word in field.name.lower()]
        if any(map(self.names.key_name, using)):
            return False
        fewest = _TABLES_OF_A_SYSTEM if using else _TABLES_OF_A_MODULE
        return len(self._directory.find(place, (FIRST_WORD, word))) >= fewest

    def _find(self, place: str, phrase: Words) -> list[int]:
        return list(self._directory.find(place, phrase)[:_MOST_CANDIDATES].tolist())

    def filed(self, near: Heading, phrase: Words) -> list[int]:
        """The positions of the tables, in the same database or warehouse, that are filed under a phrase."""
        return list(dict.fromkeys(row for place in near.places for row in self._filed(place, phrase)))

    def about(self, near: Heading, subject: Words) -> Iterator[Heading]:
        """The other tables whose whole subject this is."""
        others = (self.at(row) for row in self.filed(near, self.names.meanings(subject)) if row != near.row)
        return (other for other in others if subject in (other.subject, other.titled))
