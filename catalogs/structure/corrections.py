"""The workspace's `structure.yaml`, in which a team corrects what was inferred."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NoReturn, get_args

from msgspec.structs import fields

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.structure.amendments import Amendment, ColumnAmendment
from assetmatch.catalogs.structure.model import (
    Additivity,
    Code,
    Evidence,
    Exclusion,
    Link,
    Role,
    TableKind,
    TimeFormat,
    Validity,
)
from assetmatch.catalogs.structure.types import read_type
from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput, did_you_mean
from assetmatch.workspace.yamlfile import YamlFile

_NOTHING = ("none", "null", "~")
_YES_NO = {"true": True, "yes": True, "false": False, "no": False}
_PARTS = (*(part.name for part in fields(Amendment) if part.name not in ("table", "unlinked", "evidence")),)
_TARGET = re.compile(r"(?P<table>.+?)\s*\((?P<columns>[^()]+)\)|(?P<dotted>.+)\.(?P<column>[^.]+)")
_MOST_LISTED = 20


def read_corrections(
    path: Path, settings: InputSettings, ids: Sequence[str], table: Callable[[int], Table]
) -> list[Amendment]:
    """`table` gives the table at each position of `ids`."""
    file = YamlFile(path, settings, as_text=True)
    catalog, found = _Catalog(ids, table), dict[str, Amendment]()
    for name, entry in _Value(file, (), file.data).entries("TABLE: {kind: events}"):
        own = catalog.table(entry, name)
        if own.id in found:
            entry.refuse(f"{own.id} is corrected twice. Merge the two entries.")
        found[own.id] = _amendment(entry, own, catalog, Evidence("corrected", path.name))
    return list(found.values())


class _Value:
    """A value in the file, which knows its line."""

    def __init__(self, file: YamlFile, keys: tuple[str, ...], data: Any) -> None:
        self._file, self._keys, self._data = file, keys, data

    def refuse(self, problem: str, allowed: Iterable[str] = ()) -> NoReturn:
        raise BadInput("bad_structure", f"{self._file.place(self._keys)}: {problem}", allowed)

    @property
    def is_nothing(self) -> bool:
        return isinstance(self._data, str) and self._data.lower() in _NOTHING

    def entries(self, shape: str) -> list[tuple[str, "_Value"]]:
        if not self._data or self.is_nothing:
            return []
        if not isinstance(self._data, dict):
            self.refuse(f"write each entry as `{shape}`.")
        return [
            (key.strip(), _Value(self._file, (*self._keys, key), data)) for key, data in self._data.items()
        ]

    def parts(self, known: Sequence[str], shape: str) -> dict[str, "_Value"]:
        return {value.one_of(known, "a part of this", key): value for key, value in self.entries(shape)}

    def text(self) -> str:
        if not isinstance(self._data, str) or not self._data.strip():
            self.refuse(f"give `{self._keys[-1]}` one value.")
        return self._data.strip()

    def texts(self) -> list[str]:
        """From `[a, b]` or `a, b`."""
        if self.is_nothing:
            return []
        items = self._data if isinstance(self._data, list) else _split(self.text())
        if not all(isinstance(item, str) and item for item in items):
            self.refuse(f"write `{self._keys[-1]}` as a list, such as `[a, b]`.")
        return list(items)

    def codes(self) -> tuple[Code, ...]:
        if isinstance(self._data, dict):
            return tuple(Code(stored, meaning.text()) for stored, meaning in self.entries("CODE: meaning"))
        return tuple(Code(stored, stored) for stored in self.texts())

    def one_of(self, known: Sequence[str], what: str, given: str | None = None) -> Any:
        """As `known` spells it, whatever the letter case."""
        given = self.text() if given is None else given
        found = [given] if given in known else [one for one in known if one.lower() == given.lower()]
        if len(found) != 1:
            choices = f" Choose from {', '.join(known)}." if len(known) <= _MOST_LISTED else ""
            self.refuse(f"'{given}' is not {what}.{did_you_mean(given, known) or choices}", known)
        return found[0]

    def column(self, table: Table, given: str | None = None) -> str:
        return str(self.one_of([field.name for field in table.fields], f"a column of {table.id}", given))

    def columns(self, table: Table, given: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.column(table, name) for name in given)

    def is_true(self) -> bool:
        return _YES_NO[self.one_of(list(_YES_NO), "true or false")]


class _Catalog:
    def __init__(self, ids: Sequence[str], table: Callable[[int], Table]) -> None:
        self._ids, self._table = ids, table
        self._rows: dict[str, list[int]] = {}
        for row, id in enumerate(ids):
            for name in {id.lower(), id.rpartition(".")[2].lower()}:
                self._rows.setdefault(name, []).append(row)

    def table(self, where: _Value, name: str) -> Table:
        rows = self._rows.get(name.lower(), [])
        rows = [row for row in rows if self._ids[row] == name] or rows
        if not rows:
            where.refuse(f"the catalog has no table '{name}'.{did_you_mean(name, self._ids)}")
        if len(rows) > 1:
            ids = [self._ids[row] for row in rows[:_MOST_LISTED]]
            where.refuse(f"several tables are called '{name}'. Write one of {', '.join(ids)}.", ids)
        return self._table(rows[0])


def _amendment(entry: _Value, table: Table, catalog: _Catalog, evidence: Evidence) -> Amendment:
    parts = entry.parts(_PARTS, "kind: events")
    stated: dict[str, Any] = {}
    for part, value in parts.items():
        match part:
            case "kind":
                stated[part] = value.one_of(get_args(TableKind), "a kind of table")
            case "subject":
                stated[part] = tuple(value.texts())
            case "key":
                stated[part] = value.columns(table, value.texts())
            case "time" | "partition" | "snapshot" | "window_column":
                stated[part] = "" if value.is_nothing else value.column(table)
            case "partition_is_time":
                stated[part] = value.is_true()
            case "validity":
                stated[part] = _validity(value, table)
            case "exclusions":
                stated[part] = tuple(
                    _exclusion(one, name, table) for name, one in value.entries("COLUMN: {deleted: 1}")
                )
            case "siblings":
                stated[part] = tuple(catalog.table(value, name).id for name in value.texts())
            case "links":
                stated |= _links(value, table, catalog, evidence)
            case _:
                entries = value.entries("COLUMN: {role: measure}")
                stated[part] = {one.column(table, name): _column(one) for name, one in entries}
    _settle_kind(stated, parts)
    _settle_times(stated, parts, table)
    _check_kind(stated, parts, table)
    return Amendment(
        table.id, **stated, evidence={part: evidence for part in ("kind", "key", "time") if part in stated}
    )


def _settle_kind(stated: dict[str, Any], parts: Mapping[str, _Value]) -> None:
    """A validity range, a window column or a snapshot column says what kind of table it is."""
    needs = {"validity": ("versions",), "window_column": ("windows",), "snapshot": ("snapshots", "windows")}
    for part, kinds in needs.items():
        if stated.get(part) and stated.setdefault("kind", kinds[0]) not in kinds:
            parts[part].refuse(
                f"only a table of {' or '.join(kinds)} has `{part}`, and not one of {stated['kind']}."
            )
    if stated.get("snapshot") == "" and stated.get("kind") in (None, "snapshots", "windows"):
        parts["snapshot"].refuse("say what its rows are instead, as in `kind: events`.")


def _check_kind(stated: Mapping[str, Any], parts: Mapping[str, _Value], table: Table) -> None:
    """Rows that come again cannot be read without the columns that tell them apart."""
    if stated.get("kind") == "versions" and "validity" not in stated:
        parts["kind"].refuse("say which columns bound a version, as in `validity: {start: A, end: B}`.")
    is_partitioned = stated.get("partition", any(field.partition for field in table.fields))
    if stated.get("kind") in ("snapshots", "windows") and not (stated.get("snapshot") or is_partitioned):
        where = parts.get("kind") or parts["window_column"]
        where.refuse("say which column has the day that its rows are for, as in `snapshot: dt`.")


def _settle_times(stated: dict[str, Any], parts: Mapping[str, _Value], table: Table) -> None:
    """A column that is named as a time is one, whatever was inferred for it."""
    columns: dict[str, ColumnAmendment] = stated.setdefault("columns", {})
    validity = stated.get("validity") or Validity()
    named = [(part, stated.get(part)) for part in ("time", "partition", "snapshot")]
    for part, name in (*named, ("validity", validity.start), ("validity", validity.end)):
        if not name:
            continue
        declared = read_type(next(field.type for field in table.fields if field.name == name))
        if declared.value in ("boolean", "nested") or (
            declared.value == "number" and not declared.is_whole_number
        ):
            parts[part].refuse(f"{name} is of type {declared.name}, which holds no date.")
        columns.setdefault(name, ColumnAmendment(role="time"))


def _validity(value: _Value, table: Table) -> Validity:
    parts = value.parts([part.name for part in fields(Validity)], "{start: COLUMN, end: COLUMN}")
    has_version_key = "has_version_key" in parts and parts.pop("has_version_key").is_true()
    end_is_exclusive = "end_is_exclusive" in parts and parts.pop("end_is_exclusive").is_true()
    columns = {part: one.column(table) for part, one in parts.items()}
    if ("start" in columns) != ("end" in columns) or not columns:
        value.refuse("give `start` and `end`, or `current`. For a table with no versions, give its `kind`.")
    return Validity(**columns, has_version_key=has_version_key, end_is_exclusive=end_is_exclusive)


def _exclusion(value: _Value, name: str, table: Table) -> Exclusion:
    reasons = value.parts(("deleted", "test"), "COLUMN: {deleted: 1}")
    if len(reasons) != 1:
        value.refuse("give `deleted` or `test`, with the value that marks such a row, or `any`.")
    ((reason, marker),) = reasons.items()
    stored = None if marker.text() == "any" else marker.text()
    return Exclusion("deleted" if reason == "deleted" else "test", value.column(table, name), stored)


def _links(value: _Value, table: Table, catalog: _Catalog, evidence: Evidence) -> dict[str, Any]:
    links, unlinked = [], []
    for names, one in value.entries("COLUMN: TABLE(COLUMN)"):
        columns = one.columns(table, _split(names))
        if one.is_nothing:
            unlinked.append(columns)
            continue
        if not (written := _TARGET.fullmatch(one.text())):
            one.refuse("write a link as `COLUMN: TABLE(COLUMN)`, or `COLUMN: none`.")
        target = catalog.table(one, written["table"] or written["dotted"])
        targets = one.columns(target, _split(written["columns"] or written["column"]))
        if len(targets) != len(columns):
            one.refuse(f"{len(columns)} columns are linked to {len(targets)}. Give as many on each side.")
        links.append(Link(columns, target.id, targets, evidence))
    return {"links": tuple(links), "unlinked": tuple(unlinked)}


def _column(value: _Value) -> ColumnAmendment:
    choices = {"role": Role, "format": TimeFormat, "additivity": Additivity}
    stated: dict[str, Any] = {}
    for part, one in value.parts([part.name for part in fields(ColumnAmendment)], "role: measure").items():
        if part in choices:
            stated[part] = one.one_of(get_args(choices[part]), f"a known {part}")
        elif part == "codes":
            stated[part] = one.codes()
        elif part == "stored_days":
            if not re.fullmatch(r"[0-9]{1,5}", one.text()):
                one.refuse("give `stored_days` as a number of days, or 0 for all of history.")
            stated[part] = int(one.text())
        else:
            stated[part] = "" if one.is_nothing else one.text()
    return ColumnAmendment(**stated)


def _split(text: str) -> list[str]:
    return [part.strip() for part in re.split("[,，、]", text)]
