"""Checks of one table's inferred structure against its rows."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from msgspec.structs import replace

from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.profile.personal import is_named_personal
from assetmatch.catalogs.profile.rows import Row, Rows
from assetmatch.catalogs.profile.values import MOST_CODES, as_text, codes_in, format_in
from assetmatch.catalogs.structure.amendments import Amendment, ColumnAmendment
from assetmatch.catalogs.structure.model import Column, Evidence, Link, Structure
from assetmatch.catalogs.structure.names import Names
from assetmatch.catalogs.structure.structures import Structures
from assetmatch.catalogs.structure.types import read_type
from assetmatch.vocab.structure import Label, listed, pieces

SAMPLE_ROWS = 10_000
_ROWS_FOR_CODES = 1_000_000
_PROBED_VALUES = 100
_FEWEST_USES_OF_A_CODE = 3
"""On average. Values that seldom repeat are names or remarks."""
_FEWEST_TO_JUDGE = 5
_CONFIRMING_SHARE, _REFUTING_SHARE = 0.8, 0.2
_UNREAD_TYPES = ("blob", "binary", "bytea", "geo", "point", "xml")


class Profiler:
    """`tables` are those of one database, by id."""

    def __init__(self, rows: Rows, tables: Mapping[str, Table], structures: Structures, names: Names) -> None:
        self._rows, self._tables, self._structures, self._names = rows, tables, structures, names
        # Many facts link to one table.
        self._keeps_its_key = cache(self._check_key)

    def profile(self, table: Table) -> Amendment:
        structure = self._structures.of(table.id)
        fields = [field for field in table.fields if self._is_worth_reading(field, structure)]
        rows = self._rows.first(table, fields, SAMPLE_ROWS) if fields else []
        if not rows:
            return Amendment(table.id)
        sample = _by_column(fields, rows)
        is_whole = len(rows) < SAMPLE_ROWS
        columns = {
            field.name: found
            for field in fields
            if (found := self._column(table, field, structure, sample[field.name], is_whole=is_whole))
        }
        checked = [(link, self._link(link, sample)) for link in structure.links if len(link.columns) == 1]
        return replace(
            self._key(table, structure, sample),
            columns=columns,
            links=tuple(found for link, found in checked if found and found is not link),
            unlinked=tuple(link.columns for link, found in checked if not found),
        )

    def _is_worth_reading(self, field: Field, structure: Structure) -> bool:
        column, declared = structure.column(field.name), read_type(field.type)
        if column.type in ("nested", "boolean") or any(name in declared.name for name in _UNREAD_TYPES):
            return False
        if field.name in structure.key or column.role in ("key", "time"):
            return True
        if column.role == "measure":
            # `handle_time` may be a duration or a moment.
            return listed("instant").ends(*self._names.of_field(field))
        is_category = column.role in ("code", "flag") or (column.role, column.type) == ("attribute", "text")
        return is_category and not is_named_personal(field, self._names, structure.prefix)

    def _column(
        self, table: Table, field: Field, structure: Structure, values: list[Any], *, is_whole: bool
    ) -> ColumnAmendment | None:
        column, distinct = structure.column(field.name), set(values)
        if found := format_in(column, distinct):
            return found
        if not _may_be_listed(column, len(distinct), len(values)) or is_named_personal(
            field, self._names, structure.prefix
        ):
            return None
        if not is_whole:
            distinct = {*self._rows.distinct(table, field, _ROWS_FOR_CODES, MOST_CODES + 2), *distinct} - {
                None
            }
        return codes_in(column, distinct)

    def _key(self, table: Table, structure: Structure, sample: Mapping[str, list[Any]]) -> Amendment:
        """Reads all the rows of some of its values, since the first rows may all be of one day."""
        key, day = structure.key, structure.snapshot or structure.partition or _day_of(structure)
        is_inferred = bool(key) and structure.evidence["key"].source != "declared"
        if not is_inferred or structure.kind == "versions" or not all(map(sample.get, key)):
            return Amendment(table.id)
        day = "" if day in key else day
        fields = [_field(table, name) for name in (*key, day) if name]
        rows = self._rows.having(table, fields, key[0], _spread(sample[key[0]]), SAMPLE_ROWS)
        keys = Counter(row[: len(key)] for row in rows)
        evidence = {"key": Evidence("profiled", f"it is unique in {len(rows):,} rows")}
        if len(set(rows)) < len(rows):
            why = f"{', '.join(key)} is not unique: {len(rows):,} rows have {len(set(rows)):,} values"
            return Amendment(table.id, key=(), evidence={"key": Evidence("profiled", why)})
        found = Amendment(table.id, key=key, evidence=evidence)
        repeated = sum(count > 1 for count in keys.values())
        if repeated and not structure.snapshot:
            if 2 * repeated < len(keys):
                why = f"{', '.join(key)} is not unique: {repeated:,} of {len(keys):,} values repeat"
                return Amendment(table.id, key=(), evidence={"key": Evidence("profiled", why)})
            evidence["kind"] = Evidence("profiled", f"its rows come again for each {day}")
            return replace(found, kind="snapshots", snapshot=day)
        if not repeated and _are_of_many_days(structure, rows):
            evidence["kind"] = Evidence("profiled", f"no row comes again on another {day}")
            return replace(found, kind="events")
        return found

    def _link(self, link: Link, sample: Mapping[str, list[Any]]) -> Link | None:
        """The same link if the rows cannot tell, and None if they refute it."""
        target = self._tables.get(link.target)
        if not target or link.evidence.source == "declared":
            return link
        field = _field(target, link.target_columns[0])
        sought = _spread(sample.get(link.columns[0], []))
        if len(sought) < _FEWEST_TO_JUDGE:
            return link
        values = [typed for value in sought if (typed := _comparable(value, field)) is not None]
        structure = self._structures.of(target.id)
        rows = self._rows.having(target, [field], field.name, values, SAMPLE_ROWS) if values else []
        share = len(set(rows)) / len(sought)
        # Rows of many days, or many versions, fill the limit before each value is seen.
        if len(rows) == SAMPLE_ROWS or not self._rows.first(target, [field], 1):
            return link
        is_restated = (
            structure.kind == "versions" or structure.snapshot or structure.partition or _day_of(structure)
        )
        if share < _REFUTING_SHARE or (len(set(rows)) < len(rows) and not is_restated):
            return None
        why = f"{len(set(rows))} of {len(sought)} sampled values are found there"
        is_unique = len(set(rows)) == len(rows)
        # Where rows repeat, the check of the target's own key decides whether the link stands.
        is_confirmed = share >= _CONFIRMING_SHARE and (is_unique or self._keeps_its_key(target.id))
        return replace(link, evidence=Evidence("profiled", why)) if is_confirmed else link

    def _check_key(self, id: str) -> bool:
        table, structure = self._tables[id], self._structures.of(id)
        fields = [_field(table, name) for name in structure.key]
        rows = self._rows.first(table, fields, SAMPLE_ROWS) if fields else []
        sample = _by_column(fields, rows)
        return self._key(table, structure, sample).key != ()


def _by_column(fields: Sequence[Field], rows: Sequence[Row]) -> dict[str, list[Any]]:
    """Without NULLs."""
    return {field.name: [row[at] for row in rows if row[at] is not None] for at, field in enumerate(fields)}


def _may_be_listed(column: Column, distinct: int, values: int) -> bool:
    is_repeated = column.role == "flag" or values >= _FEWEST_USES_OF_A_CODE * distinct
    return column.role in ("code", "flag", "attribute") and 0 < distinct <= MOST_CODES and is_repeated


def _day_of(structure: Structure) -> str:
    """The column by which rows would come again, if the table were a snapshot after all."""
    days = (column for column in structure.columns if column.role in ("time", "technical") and column.format)
    labels = {column.name: Label.of(pieces(column.name)) for column in days}
    usual = (listed("period"), listed("partition"))
    return next((name for name, label in labels.items() if any(one.is_all_of(label) for one in usual)), "")


def _are_of_many_days(structure: Structure, rows: Sequence[Row]) -> bool:
    """A table that was taken for snapshots, but has each row on one day only."""
    is_doubted = structure.kind == "snapshots" and structure.time != structure.snapshot
    return is_doubted and len(rows) >= _FEWEST_TO_JUDGE and len({row[-1] for row in rows}) > 2


def _field(table: Table, name: str) -> Field:
    return next(field for field in table.fields if field.name == name)


def _spread(values: Sequence[Any]) -> list[Any]:
    distinct = list(dict.fromkeys(values))
    return distinct[:: max(1, len(distinct) // _PROBED_VALUES)][:_PROBED_VALUES]


def _comparable(value: object, field: Field) -> object | None:
    match read_type(field.type).value:
        case "text":
            return as_text(value)
        case "number":
            with suppress(ValueError):
                return int(as_text(value))
            return None
        case _:
            return value
