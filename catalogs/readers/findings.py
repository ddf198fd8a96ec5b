"""What the readers of each format collect, before it is made into one catalog."""

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.protocol import Skipped
from assetmatch.workspace.errors import BadInput

if TYPE_CHECKING:
    from assetmatch.workspace.address import Address

Format = Literal["json", "sheet", "ddl", "dbt", "database"]

_BACKUP = re.compile(
    r"(?<![a-z])(?:bak|backup|old|copy|tmp|temp)(?![a-z])|备份|副本|旧版?|\(\d\)", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class Entry:
    table: Table
    where: str
    format: Format
    backup: bool = False
    """It comes from a file or a sheet that is named as a copy, so it gives way to any other."""
    tentative: bool = False
    """Nothing says that it is a table, so it only adds to one that is found elsewhere."""


@dataclass
class Findings:
    entries: list[Entry] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    fieldless: list[BadInput] = field(default_factory=list)
    """Lists of tables with no column for fields. That is an error only if no other source gives any."""
    databases: dict["Address", frozenset[str]] = field(default_factory=dict)

    def skip(self, where: object, why: str) -> None:
        self.skipped.append(Skipped(str(where), why))


def table_id(database: str, name: str) -> str:
    return f"{database}.{name}" if database else name


def named_as_backup(name: str) -> bool:
    return bool(_BACKUP.search(name))
