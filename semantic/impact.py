"""Upstream changes, and the entities, metrics and releases that they reach."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from assetmatch.catalogs.model import Table
from assetmatch.semantic.ontology.nodes import Entity, Field
from assetmatch.semantic.release import Release
from assetmatch.semantic.sql.columns import type_of


class Upstream(Struct, frozen=True):
    table: str
    column: str
    """Empty if the change is to the whole table."""
    change: str
    breaking: bool


class Impact(Struct, frozen=True):
    table: str
    column: str
    change: str
    level: Literal["high", "medium", "low"]
    """High: it breaks a release. Medium: it breaks an unreleased entity. Low: it breaks nothing."""
    entities: tuple[str, ...]
    metrics: tuple[str, ...]
    dimensions: tuple[str, ...]
    releases: tuple[str, ...]
    """Such as `tpch 3`."""

    def __str__(self) -> str:
        reached = {"entities": self.entities, "metrics": self.metrics, "dimensions": self.dimensions}
        parts = [
            f"{kind} {', '.join(codes)}"
            for kind, codes in (reached | {"releases": self.releases}).items()
            if codes
        ]
        return f"{'.'.join(filter(None, (self.table, self.column)))} {self.change}: {'; '.join(parts)}"


def drift(entities: Sequence[Entity], catalog: Mapping[str, Table]) -> Iterator[Upstream]:
    """Where the catalog no longer has what the entities were written against."""
    for entity in entities:
        if (table := catalog.get(entity.table)) is None:
            yield Upstream(entity.table, "", "was dropped", True)
            continue
        stored = {one.name.lower() for one in table.fields}
        for field in entity.fields:
            if not field.sql and _column(field).lower() not in stored:
                yield Upstream(entity.table, _column(field), "was dropped", True)


def retyped(before: Mapping[str, Table], after: Mapping[str, Table]) -> Iterator[Upstream]:
    """Columns whose type or description changed between two catalogs."""
    for id, table in after.items():
        old = {one.name: one for one in before[id].fields} if before.get(id, table) != table else {}
        for field in table.fields:
            was = old.get(field.name, field)
            if was.type != field.type:
                breaking = type_of(was.type) != type_of(field.type)
                yield Upstream(id, field.name, f"changed from {was.type} to {field.type}", breaking)
            elif was != field:
                yield Upstream(id, field.name, "has a new description, key or values", False)


def impact_of(change: Upstream, entities: Sequence[Entity], releases: Sequence[Release]) -> Impact | None:
    """None if it reaches nothing."""
    reached = [one.code for one in entities if _holds(one, change)]
    metrics: list[str] = []
    dimensions: list[str] = []
    versions = []
    for release in releases:
        held = [one for one in release.entities if _holds(one, change)]
        if not held:
            continue
        reached += [one.code for one in held]
        versions.append(f"{release.model.code} {release.model.version}")
        start = f"{change.table}.{change.column}".lower()
        for code, ids in release.reads.items():
            if any(id.lower() == start if change.column else id.lower().startswith(start) for id in ids):
                metrics.append(code)
        for dimension in release.dimensions:
            field = release.field(dimension.entity, dimension.field)
            named = (
                change.column.lower() in ("", field.column.lower())
                or change.column.lower() in field.sql.lower()
            )
            if named and dimension.entity in (one.code for one in held):
                dimensions.append(dimension.code)
    if not reached:
        return None
    level: Literal["high", "medium", "low"] = (
        "low" if not change.breaking else "high" if versions else "medium"
    )
    codes = [tuple(dict.fromkeys(found)) for found in (reached, metrics, dimensions, versions)]
    return Impact(change.table, change.column, change.change, level, *codes)


def _holds(entity: Entity, change: Upstream) -> bool:
    columns = {_column(one).lower() for one in entity.fields if not one.sql}
    return entity.table == change.table and change.column.lower() in ("", *columns)


def _column(field: Field) -> str:
    return field.column or field.code
