"""What changed between two versions of a catalog."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from assetmatch.catalogs.model import Table

_ATTRIBUTES = [attribute.name for attribute in fields(Table) if attribute.name != "fields"]


@dataclass(frozen=True)
class TableChange:
    table: str
    attributes: tuple[str, ...]
    """The table's own attributes that differ, such as `title`."""
    added_fields: tuple[str, ...]
    dropped_fields: tuple[str, ...]
    changed_fields: tuple[str, ...]


@dataclass(frozen=True)
class Changes:
    since: str
    """The catalog version compared with."""
    added: tuple[str, ...] = ()
    dropped: tuple[str, ...] = ()
    changed: tuple[TableChange, ...] = ()


def compare(since: str, before: Sequence[Table], after: Sequence[Table]) -> Changes:
    old, new = {table.id: table for table in before}, {table.id: table for table in after}
    changed = (_change(old[id], table) for id, table in new.items() if old.get(id, table) != table)
    return Changes(
        since,
        added=tuple(id for id in new if id not in old),
        dropped=tuple(id for id in old if id not in new),
        changed=tuple(changed),
    )


def _change(before: Table, after: Table) -> TableChange:
    old, new = {field.name: field for field in before.fields}, {field.name: field for field in after.fields}
    attributes = [name for name in _ATTRIBUTES if getattr(before, name) != getattr(after, name)]
    if [name for name in old if name in new] != [name for name in new if name in old]:
        attributes.append("field order")
    return TableChange(
        after.id,
        tuple(attributes),
        added_fields=tuple(name for name in new if name not in old),
        dropped_fields=tuple(name for name in old if name not in new),
        changed_fields=tuple(name for name, field in new.items() if old.get(name, field) != field),
    )
