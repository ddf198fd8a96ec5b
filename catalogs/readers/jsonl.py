"""JSON Lines, or a JSON array: an object for each table, with the attributes of `Table`."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.readers.findings import Entry, Findings, table_id
from assetmatch.workspace.config.inputs import InputSettings
from assetmatch.workspace.errors import BadInput, did_you_mean
from assetmatch.workspace.files import read_json_lines

_KEYS = frozenset(Table.__slots__)
_FIELD_KEYS = frozenset(Field.__slots__)


def read_jsonl(path: Path, settings: InputSettings) -> list[Table]:
    """The tables as given, with nothing inferred."""
    return [_table(record, where) for where, record in _lines(path, settings)]


def collect_lines(path: Path, settings: InputSettings, findings: Findings) -> None:
    collect_records(_lines(path, settings), findings)


def collect_records(records: Iterable[tuple[str, dict[str, Any]]], findings: Findings) -> None:
    reported: set[str] = set()
    for where, record in records:
        findings.entries.append(Entry(_table(record, where), where, "json"))
        inner = {key for field in record.get("fields") or () if isinstance(field, dict) for key in field}
        for keys, known in ((set(record), _KEYS), (inner, _FIELD_KEYS)):
            for key in sorted(keys - known - reported):
                reported.add(key)
                findings.warnings.append(f"{where}: the key '{key}' is not read.{did_you_mean(key, known)}")


def _lines(path: Path, settings: InputSettings) -> Iterator[tuple[str, dict[str, Any]]]:
    return ((f"{path}, line {number}", record) for number, record in read_json_lines(path, settings))


def _table(record: dict[str, Any], where: str) -> Table:
    try:
        table = msgspec.convert(record, Table)
    except msgspec.ValidationError:
        table = _loose_table(record, where)
    names = {field.name for field in table.fields}
    if not (table.id.strip() and table.name) or "" in names:
        raise BadInput("bad_catalog", f"{where}: an id or a name is empty. Fill it in.")
    if len(names) < len(table.fields):
        seen: set[str] = set()
        for field in table.fields:
            if field.name in seen:
                raise BadInput("bad_catalog", f"{where}: '{field.name}' is listed twice. Remove one of them.")
            seen.add(field.name)
    return table


def _loose_table(record: dict[str, Any], where: str) -> Table:
    """A null is a value left out, a field may be a bare name, and an id or a name implies the other."""
    record = _given(record)
    if not (name := record.get("name") or record.get("id")):
        raise BadInput("missing_column", f'{where}: the table has no "id" and no "name". Give it one.')
    record["id"] = str(record.get("id", table_id(record.get("database", ""), name)))
    record["name"] = str(name)
    if isinstance(fields := record.get("fields"), list):
        record["fields"] = [_given(field) if isinstance(field, dict) else {"name": field} for field in fields]
    try:
        return msgspec.convert(record, Table, strict=False)
    except msgspec.ValidationError as error:
        raise BadInput("bad_catalog", f"{where}: {error}. Correct it; see docs/catalogs.md.") from None


def _given(record: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in record.items() if value is not None}
