"""The keys that names suggest. Two tables can be joined where they hold the same key."""

from collections.abc import Iterator
from enum import IntEnum

from assetmatch.catalogs.model import Field, Table
from assetmatch.matcher.index.labels import field_names, table_names
from assetmatch.vocab.facets import LAYERS
from assetmatch.vocab.segment import Segmenter
from assetmatch.vocab.structure import listed

_ID = "#"

Signature = tuple[str, ...]


class Condition(IntEnum):
    """When a field holds a key that its name suggests. A key is known if a table owns it or leads with it."""

    ALWAYS = 0
    KNOWN = 1
    FIRST_KNOWN = 2
    """Known, as none of the name's longer endings is."""


class KeyReader:
    def __init__(self, segmenter: Segmenter) -> None:
        self._segmenter = segmenter
        self.key = segmenter.key
        self._ids = {segmenter.key(word) for word in listed("scorer_id").entries}
        packaging = (*LAYERS, *listed("scorer_packaging").entries)
        self._packaging = {word.key for text in packaging if text.isascii() for word in segmenter.words(text)}
        self._packaging |= {segmenter.key(word) for word in packaging}
        self._never = {(segmenter.key(word),) for word in listed("generic_key").entries}

    def signature(self, name: str) -> Signature:
        """The words of a name, with any spelling of "id" as a closing mark."""
        words = self._segmenter.words(name)
        keys = [word.key for word in words]
        if keys and keys[-1] in self._ids:
            return (*keys[:-1], _ID)
        if len(keys) > 1 and words[0].text == "id":
            return (*keys[1:], _ID)
        if keys and len(last := words[-1].text) > 2 and last.endswith(("id", "号")):
            rest = last.removesuffix("id").removesuffix("号")
            if self._segmenter.knows(rest) or (len(rest) > 3 and not self._segmenter.knows(last)):
                return (*keys[:-1], self._segmenter.key(rest), _ID)
        return tuple(keys)

    def subjects(self, table: Table) -> list[Signature]:
        """What a row is: `dim_user_info` and 用户维度表 are both about users."""
        found = []
        for name in table_names(table):
            words = self._segmenter.words(name.removesuffix("表"))
            found.append(tuple(w.key for w in words if w.key not in self._packaging and not w.text.isdigit()))
        return [subject for subject in dict.fromkeys(found) if subject]

    def held(self, name: str) -> Iterator[tuple[str, Condition]]:
        words = self.signature(name)
        if words[-1:] == (_ID,):
            if len(words) > 1:
                yield " ".join(words), Condition.ALWAYS
            # home_team_id points to teams.
            yield from ((" ".join(words[i:]), Condition.FIRST_KNOWN) for i in range(1, len(words) - 1))
        elif words:
            yield from ((" ".join(key), Condition.KNOWN) for key in (words, (*words, _ID)))

    def leading(self, table: Table) -> list[str]:
        """The names of its first field and of its primary key."""
        fields = [field for at, field in enumerate(table.fields) if at == 0 or field.primary_key]
        names = (name for field in fields for name in self._spellings(field))
        return [" ".join(name) for name in names if name not in self._never]

    def owned(self, table: Table) -> list[tuple[str, int]]:
        """The keys that name one of its rows, each with its field's position."""
        own = [(*subject, _ID) for subject in self.subjects(table)]
        primary = [position for position, field in enumerate(table.fields) if field.primary_key]
        by_name = (
            position
            for position, field in enumerate(table.fields)
            if any(name == (_ID,) or name in own for name in self._spellings(field))
        )
        identity = primary[0] if len(primary) == 1 else None if primary else next(by_name, None)
        if identity is None:
            return []
        names = self._spellings(table.fields[identity])
        own += [name for name in names if name and name != (_ID,) and name not in self._never]
        return [(" ".join(key), identity) for key in own]

    def _spellings(self, field: Field) -> list[Signature]:
        return [*map(self.signature, field_names(field))]
