"""Whether two descriptions are of one table, and putting them together."""

from dataclasses import fields, replace
from typing import TypeVar

from assetmatch.catalogs.model import Field, Table
from assetmatch.vocab.normalise import normalise

T = TypeVar("T", Table, Field)


def field_names(table: Table) -> set[str]:
    return {normalise(field.name) for field in table.fields}


def alike(one: Table, other: Table) -> bool:
    """More than half of the narrower table's fields are in the other."""
    a, b = field_names(one), field_names(other)
    return not a or not b or 2 * len(a & b) > min(len(a), len(b))


def combine(first: Table, second: Table) -> Table:
    """`first`, with what only `second` says."""
    merged = first.fields
    if merged != second.fields:
        others = {normalise(field.name): field for field in second.fields}
        shared = [_filled(field, others.pop(normalise(field.name), field)) for field in first.fields]
        merged = (*shared, *others.values())
    return replace(_filled(first, second), fields=merged, listed=first.listed and second.listed)


def _filled(first: T, second: T) -> T:
    if first == second:
        return first
    blank = (attribute.name for attribute in fields(first) if not getattr(first, attribute.name))
    return replace(first, **{name: getattr(second, name) for name in blank})
