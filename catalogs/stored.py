"""The catalog artifact."""

import mmap
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import overload

import msgspec

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.protocol import Skipped
from assetmatch.catalogs.structure.amendments import Amendment
from assetmatch.vocab.normalise import normalise
from assetmatch.workspace.store import Artifact, Shelf, digest, write_lines

TABLES, PROFILE = "tables.jsonl", "profile.jsonl"
_last_labels: dict[str, frozenset[str]] = {}


class _Named(msgspec.Struct):
    id: str


class _Label(msgspec.Struct, gc=False):
    name: str
    title: str = ""


class _Labelled(msgspec.Struct, gc=False):
    fields: tuple[_Label, ...] = ()


class TableLines(Sequence[Table]):
    """Tables as JSON Lines, each decoded only when it is asked for."""

    def __init__(self, data: bytes | mmap.mmap, offsets: Sequence[int] | None = None) -> None:
        self.data = data
        self.offsets = offsets or [0, *(end.end() for end in re.finditer(b"\n", data))]

    @classmethod
    def open(cls, path: Path, offsets: Sequence[int] | None = None) -> "TableLines":
        with path.open("rb") as file:
            return cls(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ), offsets)

    @classmethod
    def of(cls, tables: Sequence[Table]) -> "TableLines":
        return tables if isinstance(tables, cls) else cls(msgspec.json.Encoder().encode_lines(tables))

    def lines(self) -> Iterator[bytes]:
        return (self.data[start:end] for start, end in pairwise(self.offsets))

    def ids(self) -> list[str]:
        return [msgspec.json.decode(line, type=_Named).id for line in self.lines()]

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @overload
    def __getitem__(self, at: int) -> Table: ...
    @overload
    def __getitem__(self, at: slice) -> list[Table]: ...
    def __getitem__(self, at: int | slice) -> Table | list[Table]:
        rows = range(len(self))[at]
        if isinstance(rows, range):
            return [self[row] for row in rows]
        return msgspec.json.decode(self.data[self.offsets[rows] : self.offsets[rows + 1]], type=Table)


class TablesById(Mapping[str, Table]):
    """For a caller that wants a few. Fields, which take most of the time, are decoded only for those."""

    def __init__(self, catalog: Artifact) -> None:
        lines = catalog.read_lines(TABLES, msgspec.Raw)
        self._lines = {msgspec.json.decode(line, type=_Named).id: line for line in lines}

    def __getitem__(self, id: str) -> Table:
        return msgspec.json.decode(self._lines[id], type=Table)

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


def read_tables(catalog: Artifact) -> list[Table]:
    return catalog.read_lines(TABLES, Table)


def read_profile(catalog: Artifact) -> list[Amendment]:
    return catalog.read_lines(PROFILE, Amendment) if PROFILE in catalog.manifest.files else []


def field_labels(catalog: Artifact) -> frozenset[str]:
    """Normalised. The last catalog's are remembered, as a server reads many documents against one."""
    checksum = catalog.manifest.checksum
    if (labels := _last_labels.get(checksum)) is None:
        tables = catalog.read_lines(TABLES, _Labelled)
        labels = frozenset(map(normalise, {f.title or f.name for table in tables for f in table.fields}))
        _last_labels.clear()
        _last_labels[checksum] = labels
    return labels


def store_tables(
    shelf: Shelf, tables: Sequence[Table], skipped: Sequence[Skipped] = (), profile: Sequence[Amendment] = ()
) -> Artifact:
    """A catalog is known by its content alone, so a moved or re-saved source costs no new index."""
    inputs = {"content": digest(tables, skipped)} | ({"profile": digest(profile)} if profile else {})
    summary = {
        "tables": len(tables),
        "fields": sum(len(table.fields) for table in tables),
        "skipped": [{"where": item.where, "why": item.why} for item in skipped],
    }

    def write(folder: Path) -> None:
        write_lines(folder / TABLES, tables)
        if profile:
            write_lines(folder / PROFILE, profile)

    return shelf.reuse(inputs) or shelf.add(write, inputs, summary=summary)
