"""What a team's corrections, or a profile of the rows, say in place of what names suggest."""

from collections.abc import Iterable
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from assetmatch.catalogs.structure.model import (
    Additivity,
    Code,
    Column,
    Evidence,
    Exclusion,
    Link,
    Role,
    TableKind,
    TimeFormat,
    Validity,
)

T = TypeVar("T")


class ColumnAmendment(Struct, frozen=True, omit_defaults=True):
    """None leaves a part as it was inferred."""

    role: Role | None = None
    title: str | None = None
    format: TimeFormat | None = None
    additivity: Additivity | None = None
    codes: tuple[Code, ...] | None = None
    true: str | None = None
    unit: str | None = None
    stored_days: int | None = None

    def applied_to(self, column: Column) -> Column:
        """A format makes it a time, and so on. What only its old role had is dropped."""
        implied: Role | None = "time" if self.format else "measure" if self.additivity else None
        implied = implied or ("flag" if self.true else None)
        implied = implied or ("code" if self.codes and column.role in ("attribute", "measure") else None)
        role = self.role or implied or column.role
        if role != column.role:
            column = Column(
                column.name, column.type, role, column.title, column.description, codes=column.codes
            )
        column = replace(column, **_stated(self))
        match role:
            case "measure":
                return replace(column, additivity=column.additivity or "all", codes=())
            case "flag":
                return replace(column, true=column.true or ("true" if column.type == "boolean" else "1"))
            case "time":
                return replace(column, format=column.format or _USUAL_FORMAT.get(column.type, "text"))
            case _:
                return column


_USUAL_FORMAT: dict[str, TimeFormat] = {"time": "timestamp", "number": "yyyymmdd_number"}


class Amendment(Struct, frozen=True, omit_defaults=True):
    """None leaves a part as it was inferred, and an empty value says that the table has no such part."""

    table: str
    kind: TableKind | None = None
    subject: tuple[str, ...] | None = None
    key: tuple[str, ...] | None = None
    time: str | None = None
    partition: str | None = None
    partition_is_time: bool | None = None
    snapshot: str | None = None
    window_column: str | None = None
    validity: Validity | None = None
    exclusions: tuple[Exclusion, ...] | None = None
    siblings: tuple[str, ...] | None = None
    links: tuple[Link, ...] = ()
    """Each replaces any link from the same columns."""
    unlinked: tuple[tuple[str, ...], ...] = ()
    columns: dict[str, ColumnAmendment] = {}
    evidence: dict[str, Evidence] = {}
    """For each of `kind`, `key` and `time` that it states."""

    def over(self, earlier: "Amendment") -> "Amendment":
        own = {*self.unlinked, *(link.columns for link in self.links)}
        columns = dict(earlier.columns)
        for name, column in self.columns.items():
            # A new role leaves nothing of what was found for the old one.
            kept = None if column.role else columns.get(name)
            columns[name] = replace(kept, **_stated(column)) if kept else column
        merged = {
            "links": (*self.links, *(link for link in earlier.links if link.columns not in own)),
            "unlinked": (*self.unlinked, *earlier.unlinked),
            "columns": columns,
            "evidence": earlier.evidence | self.evidence,
        }
        return replace(earlier, **(_stated(self) | merged))

    def amend_links(self, inferred: Iterable[Link]) -> tuple[Link, ...]:
        replaced = {*self.unlinked, *(link.columns for link in self.links)}
        return (*self.links, *(link for link in inferred if link.columns not in replaced))


def by_table(amendments: Iterable[Amendment]) -> dict[str, Amendment]:
    """A later one prevails, part by part."""
    found: dict[str, Amendment] = {}
    for one in amendments:
        found[one.table] = one.over(found[one.table]) if one.table in found else one
    return found


def stated_or(stated: T | None, inferred: T) -> T:
    return inferred if stated is None else stated


def _stated(amendment: Struct) -> dict[str, Any]:
    return {part: value for part, value in asdict(amendment).items() if value is not None}
