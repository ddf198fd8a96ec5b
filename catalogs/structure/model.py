"""The structure of one table, with the evidence for each part of it."""

from typing import Literal

from msgspec import Struct

Source = Literal["corrected", "profiled", "declared", "past_sql", "named", "guessed"]
"""Surest first. `named` is what names or comments say plainly, and `guessed` what they only suggest."""

TableKind = Literal[
    "entities", "events", "milestones", "snapshots", "versions", "summary", "windows", "bridge"
]
"""
- `entities`: a row for each thing, such as a customer, or a code.
- `events`: a row for each thing that happened, or for each line of it.
- `milestones`: events whose row is updated, with a time for each step that it has reached.
- `snapshots`: all the rows again for each day in `snapshot`, whether of things, stock or a stored report.
- `versions`: a row for each version of a thing, valid over `validity`.
- `summary`: totals for each day or month in `time`, which add up over time.
- `windows`: totals over stored spans (`_nd`, `_td`, `recent_days`), again for each day in `snapshot`.
- `bridge`: it only links other tables.
"""

ValueType = Literal["number", "text", "boolean", "time", "nested", "unknown"]
Role = Literal["key", "time", "measure", "flag", "code", "attribute", "technical"]
"""`key` is any identifier, its own or another table's. `technical` is such as an ETL load time."""

Additivity = Literal["all", "not_over_time", "none"]
"""`not_over_time` is stock or a balance. `none` is a rate, a price, an average or a count of people."""

TimeFormat = Literal[
    "date",
    "timestamp",
    "yyyy-mm-dd",
    "yyyymmdd",
    "yyyymmdd_number",
    "text",
    "yyyy-mm",
    "yyyymm",
    "yyyymm_number",
    "epoch_seconds",
    "epoch_milliseconds",
    "date_key",
]
"""`yyyy-mm-dd` is text that may go on with a time of day. `text` is that or `yyyymmdd`: nothing says which.
A `date_key` is dated by the `time` of the calendar table that its link leads to."""

TO_DATE = 0
"""As a number of stored days: all of history."""


class Evidence(Struct, frozen=True):
    source: Source
    why: str = ""

    @property
    def is_sure(self) -> bool:
        return self.source != "guessed"


class Code(Struct, frozen=True):
    stored: str
    meaning: str
    """The same as `stored` where a comment or a profile only lists the values."""


class Column(Struct, frozen=True, omit_defaults=True):
    name: str
    """A field's name. A member of a STRUCT has its field's name, and `member`."""
    type: ValueType
    role: Role
    title: str = ""
    """What its comment calls it, without code lists and remarks."""
    description: str = ""
    """The rest of its comment."""
    member: tuple[str, ...] = ()
    format: TimeFormat | None = None
    additivity: Additivity | None = None
    """For a measure."""
    codes: tuple[Code, ...] = ()
    true: str = ""
    """For a flag: the stored value that means yes, such as `true`, `1` or `Y`."""
    unit: str = ""
    """Such as `CNY`, `cents`, `seconds` or `kg`, where a name or a comment states it."""
    stored_days: int | None = None
    """For a total over a stored span: 7 for `pay_amount_7d`, or `TO_DATE`."""


class Link(Struct, frozen=True):
    """Many rows of this table to one of `target`, once that is read at one snapshot or version."""

    columns: tuple[str, ...]
    target: str
    """A table's id. It may be this table's own, as for a manager or a parent category."""
    target_columns: tuple[str, ...]
    evidence: Evidence
    one_to_one: bool = False


class Validity(Struct, frozen=True, omit_defaults=True):
    """A table of versions has a range, or a flag that marks the current one, or both."""

    start: str = ""
    end: str = ""
    current: str = ""
    has_version_key: bool = False
    """Its key is a surrogate that names one version, so a join on that needs no choice of version."""
    end_is_exclusive: bool = False
    """A comment says that the version no longer holds on its `end` day."""


class Exclusion(Struct, frozen=True):
    """Rows that a report leaves out unless it asks for them."""

    reason: Literal["deleted", "test"]
    column: str
    stored: str | None
    """The value that marks such a row. None if any value does, as in `deleted_at`."""


class Structure(Struct, frozen=True, omit_defaults=True):
    table: str
    kind: TableKind
    columns: tuple[Column, ...]
    subject: tuple[str, ...] = ()
    """What one row is, from its name and from its title, without layers and packaging: "order item"."""
    prefix: str = ""
    """What all its columns' names begin with, such as `ss_`."""
    key: tuple[str, ...] = ()
    """The columns that tell its rows apart, within one snapshot. Empty if they are not known."""
    links: tuple[Link, ...] = ()
    time: str = ""
    """The column that dates a row: when the event happened, the thing was made, or the total is for."""
    partition: str = ""
    """The date that it is partitioned by."""
    partition_is_time: bool = False
    """Each row lies in the partition of its `time`, so a window can be put on the partition."""
    snapshot: str = ""
    """For `snapshots` and `windows`: the column of which one value must be chosen."""
    window_column: str = ""
    """Such as `recent_days`, whose value says how many days a row covers."""
    validity: Validity | None = None
    exclusions: tuple[Exclusion, ...] = ()
    siblings: tuple[str, ...] = ()
    """Ids of the tables that hold its other years, such as `invoice_2024` for `invoice_2025`."""
    evidence: dict[str, Evidence] = {}
    """For `kind`, `key` and `time`."""

    def column(self, name: str) -> Column:
        return next(one for one in self.columns if one.name == name and not one.member)
