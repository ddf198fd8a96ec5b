"""The texts that describe a table, each with its role."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache

from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.structure.names import split_remark
from assetmatch.vocab.normalise import normalise


class Role(IntEnum):
    NAME = 0
    FIELD = 1
    KEY = 2
    """A field that joins to another table."""
    CONTEXT = 3


def field_names(field: Field) -> list[str]:
    """What people call it, then its technical name."""
    return list(dict.fromkeys(filter(None, [split_remark(field.title)[0], field.name])))


def table_names(table: Table) -> list[str]:
    return list(dict.fromkeys(filter(None, [table.title, table.name])))


def names_of(table: Table) -> list[str]:
    names = table.id, f"{table.database}.{table.name}", table.name, table.title, *table.shards
    return list(dict.fromkeys(filter(None, map(name_key, names))))


@lru_cache(maxsize=1 << 14)
def name_key(name: str) -> str:
    """What spellings of one table's name share, whatever their case, quotes or separators."""
    return normalise(re.sub(r"[`\"\[\]]", "", name).replace("_", " ")).lstrip(".")


def labels_of(table: Table, keys: set[int]) -> Iterator[tuple[str, Role, int, bool]]:
    """Each text, its role, its field's position (or -1), and whether it is the main name of its owner."""
    for rank, name in enumerate(table_names(table)):
        yield name, Role.NAME, -1, rank == 0
    for position, field in enumerate(table.fields):
        for rank, name in enumerate(field_names(field)):
            yield name, Role.KEY if position in keys else Role.FIELD, position, rank == 0
        for note in (split_remark(field.title)[1], field.description, " ".join(field.values)):
            if note:
                yield note, Role.CONTEXT, position, False
    around = table.database, table.system, table.domain, table.category, table.subcategory
    for text in (*around, table.description, table.notes):
        if text:
            yield text, Role.CONTEXT, -1, False
