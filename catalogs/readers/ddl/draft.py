"""A table as the statements so far have left it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.readers.comments import split_comment
from assetmatch.catalogs.readers.ddl.tokens import Name


class Unreadable(Exception):
    """Why one statement gives no table."""


class NotYet(Unreadable):
    """It depends on a table that a later statement or file may declare."""


@dataclass
class Draft:
    name: Name
    where: str
    file: str
    view: bool = False
    comment: str = ""
    fields: dict[str, Field] = field(default_factory=dict)
    """By lower-case name."""

    @property
    def id(self) -> str:
        return ".".join(self.name)

    def put(self, column: Field) -> None:
        self.fields[column.name.lower()] = column

    def change(self, names: Iterable[str], **changes: Any) -> None:
        for name in map(str.lower, names):
            if name in self.fields:
                self.fields[name] = replace(self.fields[name], **changes)

    def describe(self, name: str, comment: str) -> None:
        title, description = split_comment(comment)
        self.change([name], title=title, description=description)

    def substitute(self, old: str, column: Field) -> None:
        """In the same position."""
        if old.lower() == column.name.lower():
            self.put(column)
            return
        columns = [column if name == old.lower() else kept for name, kept in self.fields.items()]
        self.fields = {kept.name.lower(): kept for kept in columns}

    def table(self) -> Table:
        title, description = split_comment(self.comment)
        fields = tuple(column for column in self.fields.values() if column.name)
        return Table(self.id, self.name[-1], title, description, fields, database=".".join(self.name[:-1]))


Lookup = Callable[[Name], Draft | None]
