"""Several sources as one catalog: one may list a table's fields, and another describe it."""

from collections import defaultdict
from dataclasses import replace

from assetmatch.catalogs.likeness import alike, combine, field_names
from assetmatch.catalogs.model import Table
from assetmatch.catalogs.readers.findings import Entry, Findings
from assetmatch.vocab.normalise import normalise
from assetmatch.workspace.errors import BadInput

_LONGEST_SHEET_NAME = 31


def merge(findings: Findings) -> list[Entry]:
    merged: dict[str, Entry] = {}
    entries = sorted(findings.entries, key=lambda entry: entry.backup)
    spelling: dict[str, str] = {}
    for entry in _qualified(_respelled(entries)):
        id = entry.table.id
        key = id if entry.format == "json" else spelling.get(id.lower(), id)
        spelling.setdefault(id.lower(), key)
        merged[key] = _one_of(merged[key], entry, findings) if key in merged else entry
    for entry in merged.values():
        if entry.tentative:
            findings.skip(entry.where, f"No source lists fields for '{entry.table.id}'.")
    return [entry for entry in merged.values() if not entry.tentative]


def _respelled(entries: list[Entry]) -> list[Entry]:
    """A sheet is typed, so its names give way to those that differ from them only in width or script."""
    spelled: dict[str, Table] = {}
    for entry in sorted(entries, key=lambda one: (one.format == "sheet", not one.table.fields)):
        spelled.setdefault(normalise(entry.table.id), entry.table)

    def respelled(entry: Entry) -> Entry:
        table, other = entry.table, spelled[normalise(entry.table.id)]
        if entry.format != "sheet" or other is table or not alike(table, other):
            return entry
        names = {normalise(field.name): field.name for field in other.fields}
        fields = (replace(one, name=names.get(normalise(one.name), one.name)) for one in table.fields)
        entry = replace(entry, table=replace(table, fields=tuple(fields)))
        return entry if other.id.lower() == table.id.lower() else _named_as(entry, other)

    return [respelled(entry) for entry in entries]


def _named_as(entry: Entry, other: Table) -> Entry:
    return replace(entry, table=replace(entry.table, id=other.id, name=other.name, database=other.database))


def _qualified(entries: list[Entry]) -> list[Entry]:
    """A sheet that leaves out the database, or is named by a title, takes the id given elsewhere."""
    ids = {entry.table.id.lower() for entry in entries if entry.table.fields}
    known: dict[str, dict[str, Table]] = defaultdict(dict)
    for entry in entries:
        table = entry.table
        names = {table.name} if table.database else set()
        if not table.fields and table.id.lower() not in ids:
            names |= {table.title, table.name[:_LONGEST_SHEET_NAME]} - {"", table.id}
        for name in names:
            known[normalise(name)].setdefault(table.id.lower(), table)

    def qualified(entry: Entry) -> Entry:
        table = entry.table
        found = list(known.get(normalise(table.id), {}).values())
        if entry.format not in ("sheet", "ddl") or table.database or len(found) != 1:
            return entry
        [other] = found
        if not alike(table, other) or (other.fields and entry.format == "ddl"):
            return entry
        return _named_as(entry, other)

    return [qualified(entry) for entry in entries]


def _one_of(first: Entry, second: Entry, findings: Findings) -> Entry:
    a, b = first.table, second.table
    if a == b:
        return first
    if second.backup and not first.backup and a.fields:
        findings.skip(second.where, f"It is a copy of '{a.id}', which is read from {first.where}.")
        return first
    if not _same_table(first, second):
        raise two_tables(a.id, first.where, second.where)
    if a.fields and b.fields and field_names(a) != field_names(b):
        findings.warnings.append(
            f"{second.where}: '{a.id}' has other fields in {first.where}. The catalog has those of both."
        )
    if not a.fields and b.fields:
        first, second = second, first
    format = "json" if second.format == "json" else first.format
    return replace(first, table=replace(combine(first.table, second.table), id=a.id), format=format)


def _same_table(first: Entry, second: Entry) -> bool:
    a, b = first.table, second.table
    if first.format != second.format:
        return alike(a, b)
    if first.format == "json":
        return False
    if not a.fields or not b.fields:
        return True
    return field_names(a) == field_names(b) and combine(a, b).title == combine(b, a).title


def two_tables(id: str, first: str, second: str) -> BadInput:
    return BadInput(
        "duplicate_table",
        f"{second}: the id '{id}' is also that of a different table, at {first}. "
        "Remove or rename one of them, or say which database each is in.",
    )
