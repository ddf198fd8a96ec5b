"""One sheet being read: its rows by role, and where to put what is found in them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from assetmatch.catalogs.model import Field
from assetmatch.catalogs.readers.findings import Entry, Findings, named_as_backup
from assetmatch.catalogs.readers.sheets.blocks import Block
from assetmatch.catalogs.readers.sheets.captions import Facts
from assetmatch.catalogs.readers.sheets.cells import NOTHING, flag
from assetmatch.catalogs.readers.sheets.headers import Columns, Headers
from assetmatch.catalogs.readers.sheets.records import make_table
from assetmatch.vocab.normalise import normalise
from assetmatch.workspace.config.catalog import Role
from assetmatch.workspace.grid import Grid

_FLAGS: dict[Role, str] = {"listed": "yes", "ordered": "no"}


@dataclass
class Sheet:
    path: Path
    grid: Grid
    headers: Headers
    findings: Findings
    _unclear: set[str] = field(default_factory=set)

    def where(self, row: int) -> str:
        sheet = f", sheet {self.grid.name}" if self.grid.name else ""
        return f"{self.path}{sheet}, row {self.grid.position(row, 0)[0] + 1}"

    def skip(self, row: int, why: str) -> None:
        self.findings.skip(self.where(row), why)

    def warn(self, row: int, problem: str) -> None:
        self.findings.warnings.append(f"{self.where(row)}: {problem}")

    def rows(
        self, block: Block, rows_are: Literal["table", "field"]
    ) -> Iterator[tuple[int, list[str], Facts]]:
        columns = self.headers.columns(block.header, rows_are)
        if "id" in columns and (rows_are == "field" or _is_a_serial(block, columns)):
            del columns["id"]
        single = [(role, at[0]) for role, at in columns.items()]
        joined = [(role, at) for role, at in columns.items() if len(at) > 1 and role.endswith("description")]
        levels = _database_and_schema(block, columns)
        width = max(at for at, text in enumerate(block.header) if text) + 1
        for number, row in block.rows:
            facts = {
                role: text
                for role, at in single
                if (text := row[at]) and (text not in NOTHING or _is_name(role, text))
            }
            for role, several in joined:
                if texts := dict.fromkeys(row[at] for at in several if row[at] and row[at] not in NOTHING):
                    facts[role] = "\n".join(texts)
            if levels and row[levels[0]] and row[levels[1]]:
                facts["database"] = f"{row[levels[0]]}.{row[levels[1]]}"
            if not self.grid.name and any(row[width:]):
                self.warn(
                    number,
                    "it has more cells than the header, so its values may have shifted. "
                    "Put quotes around a cell that holds the delimiter.",
                )
            yield number, row, facts

    def add_field(self, row: int, fields: dict[str, Field], new: Field) -> None:
        if new.name and fields.setdefault(normalise(new.name), new) != new:
            self.skip(row, f"The field '{new.name}' is listed twice; the first stands.")

    def add_table(self, row: int, facts: Facts, fields: list[Field], *, tentative: bool = False) -> None:
        for role, taken in _FLAGS.items():
            text = facts.get(role, "")
            if text and flag(text) is None and text not in self._unclear:
                self._unclear.add(text)
                self.warn(
                    row,
                    f"'{text}' does not say whether the table is {role}, and is taken as {taken}. "
                    "Write 是 or 否, yes or no.",
                )
        backup = named_as_backup(self.grid.name)
        table = make_table(facts, fields)
        self.findings.entries.append(Entry(table, self.where(row), "sheet", backup, tentative))


def _is_a_serial(block: Block, columns: Columns) -> bool:
    """A row number or an inventory code is not what people call a table."""
    at = columns["id"][0]
    if "name" in columns and block.header[at].lower() != "id":
        return True
    return bool(columns.keys() & {"name", "title"}) and all(row[at].isdigit() for _, row in block.rows)


def _database_and_schema(block: Block, columns: Columns) -> tuple[int, int] | None:
    is_schema = {
        bool(re.search("(?i)schema|模式", block.header[at])): at for at in columns.get("database", [])
    }
    return (is_schema[False], is_schema[True]) if len(is_schema) == 2 else None


def _is_name(role: Role, text: str) -> bool:
    """`NA` may be a name, where `-` is not."""
    return role in ("name", "field_name") and text in ("NA", "nan", "None", "null")
