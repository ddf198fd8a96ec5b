"""Turning a foreign key, as its source spelled it, into a field's id."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from assetmatch.catalogs.model import Field, Table
from assetmatch.vocab.normalise import normalise


def resolve_references(tables: Sequence[Table]) -> list[Table]:
    """A reference may leave out the database or the field, or differ in spelling. One to nowhere is kept."""
    by_id = {table.id: table for table in tables}
    named: dict[str, list[Table]] = defaultdict(list)
    local = {(table.database, normalise(table.name)): table for table in tables}
    for table in tables:
        for name in set(map(normalise, (table.id, table.name, *table.shards))):
            named[name].append(table)

    def find(name: str, near: Table) -> Table | None:
        found = [by_id[name]] if name in by_id else named.get(normalise(name), [])
        return found[0] if len(found) == 1 else local.get((near.database, normalise(name)))

    def resolve(field: Field, near: Table) -> Field:
        if not field.references:
            return field
        name, _, column = field.references.rpartition(".")
        keys = []
        if target := find(name, near):
            keys = [key for key in target.fields if key.name == column]
            keys = keys or [key for key in target.fields if normalise(key.name) == normalise(column)]
        if not keys and (target := find(field.references, near)):
            keys = [key for key in target.fields if key.primary_key]
        return replace(field, references=target.field_id(keys[0])) if target and len(keys) == 1 else field

    return [
        replace(table, fields=tuple(resolve(field, table) for field in table.fields))
        if any(field.references for field in table.fields)
        else table
        for table in tables
    ]
