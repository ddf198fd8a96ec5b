"""A catalog entry. It is called a table, but an API, a document or a product fits as well."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    title: str = ""
    description: str = ""
    type: str = ""
    primary_key: bool = False
    references: str | None = None
    """The id of the field that this one points to."""
    partition: bool = False
    values: tuple[str, ...] = ()
    """What its enum values mean, such as 已支付."""

    @property
    def label(self) -> str:
        return self.title or self.name


@dataclass(frozen=True, slots=True)
class Table:
    id: str
    name: str
    title: str = ""
    description: str = ""
    fields: tuple[Field, ...] = ()
    database: str = ""
    system: str = ""
    category: str = ""
    subcategory: str = ""
    notes: str = ""
    asset_type: str = ""
    period: str = ""
    layer: str = ""
    domain: str = ""
    listed: bool = True
    ordered: bool = False
    copy_of: str = ""
    """For a backup or temporary copy, the id of the real table."""
    shards: tuple[str, ...] = ()
    """The names of the dated or numbered tables that were folded into this one, in order.

    Its own name comes last if a table of that name exists too.
    """

    @property
    def label(self) -> str:
        return self.title or self.name

    @property
    def is_virtual(self) -> bool:
        """No table has its name: it only stands for its shards."""
        return bool(self.shards) and self.shards[-1] != self.name

    def field_id(self, field: Field) -> str:
        return f"{self.id}.{field.name}"


def have_namesakes(tables: Iterable[Table]) -> bool:
    """A merged catalog can have two tables of one name in one database. No SQL can read both."""
    names = {table.id: (table.database, table.name.lower()) for table in tables}
    return len(set(names.values())) < len(names)
