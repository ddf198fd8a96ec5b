"""A first model from catalog tables and their structure."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from assetmatch.catalogs import model as catalog
from assetmatch.catalogs.structure.model import Column, Structure
from assetmatch.semantic.compiler.dialects import DIALECTS
from assetmatch.semantic.drafting.codes import Codes
from assetmatch.semantic.drafting.entities import FORMATS, entity_of, revealed, with_time
from assetmatch.semantic.ontology.loading import Ontology
from assetmatch.semantic.ontology.nodes import Dimension, Document, Entity, Field, Join, Metric, Model

_AGGREGATE = re.compile(r'(COUNT|SUM|AVG|MIN|MAX)\((DISTINCT )?["`]?([^"`()]+)["`]?\)')
_name = DIALECTS["duckdb"].plain


class Asked(NamedTuple):
    """A wanted name, the id of the catalog field that serves it and, if it is derived, the SQL."""

    name: str
    field: str
    expression: str = ""


class Link(NamedTuple):
    """Many rows of `source` to one of `target`, both catalog ids."""

    source: str
    target: str
    on: tuple[tuple[str, str], ...]


def links_among(structures: Sequence[Structure]) -> Iterator[Link]:
    """Those that are more than a guess."""
    ids = {one.table for one in structures}
    for structure in structures:
        for link in structure.links:
            if link.target in ids and link.target != structure.table and link.evidence.is_sure:
                yield Link(
                    structure.table, link.target, tuple(zip(link.columns, link.target_columns, strict=True))
                )


def draft(
    code: str,
    owner: str,
    tables: Sequence[catalog.Table],
    links: Sequence[Link],
    structure_of: Callable[[str], Structure],
    ontology: Ontology,
    wanted: Sequence[Asked] = (),
) -> Document:
    """With `wanted`, only those become metrics and dimensions.

    A table that has an entity already keeps it, with all that is defined on it.
    """
    drafter = _Drafter(ontology, owner, structure_of, wanted)
    known = {one.table: one for one in ontology.all(Entity).values() if one.state != "deprecated"}
    entities = {table.id: known.get(table.id) or drafter.entity(table, links) for table in tables}
    new = [entities[table.id] for table in tables if table.id not in known]
    joined = {frozenset((one.source, one.target)) for one in ontology.all(Join).values()}
    ends = [(entities[link.source], entities[link.target], link) for link in links]
    joins = [drafter.join(*end) for end in ends if frozenset((end[0].code, end[1].code)) not in joined]
    defined_on = list(entities.values()) if wanted else new
    dimensions = [one for entity in defined_on for one in drafter.dimensions(entity)]
    metrics = [one for entity in defined_on for one in drafter.metrics(entity)]
    # What is new on an entity of other models stays out of them.
    shared = {one.code for one in known.values()}
    dimensions = [replace(one, models=(code,)) if one.entity in shared else one for one in dimensions]
    metrics = [replace(one, models=(code,)) if one.entity in shared else one for one in metrics]
    primary = tuple(one.code for one in entities.values() if one.time and one.kind != "dimension")
    related = tuple(one.code for one in entities.values() if one.code not in primary)
    # Names are quoted in the standard way, which MySQL and Spark would read as text.
    quoted = any('"' in sql for sql in (*(one.on for one in joins), *(one.sql for one in metrics)))
    model = Model(
        code=code, owner=owner, primary=primary, related=related, dialect="duckdb" if quoted else None
    )
    return Document(
        models=(model,),
        entities=tuple(new),
        joins=tuple(joins),
        dimensions=tuple(dimensions),
        metrics=tuple(metrics),
    )


class _Drafter:
    def __init__(
        self,
        ontology: Ontology,
        owner: str,
        structure_of: Callable[[str], Structure],
        wanted: Sequence[Asked],
    ) -> None:
        self._ontology, self._owner, self._structure_of, self._wanted = ontology, owner, structure_of, wanted
        self._codes = Codes(ontology, (one.name for one in wanted))

    def entity(self, table: catalog.Table, links: Sequence[Link]) -> Entity:
        structure = self._structure_of(table.id)
        entity = entity_of(self._codes.new(table.name, "entity"), self._owner, table, structure)
        asked = [one.name for one in table.fields if table.field_id(one) in (w.field for w in self._wanted)]
        usual = structure.partition if structure.partition_is_time else structure.time
        formats = {one.name: one.format for one in structure.columns if one.format and not one.member}
        for name in [structure.snapshot] if structure.snapshot else [*asked, usual]:
            if (format := formats.get(name)) and format in FORMATS:
                kind = "snapshot" if entity.kind == "snapshot" else "fact"
                entity = replace(with_time(entity, name, format), kind=kind, time=name)
                break
        joined_by = [tuple(theirs for _, theirs in link.on) for link in links if link.target == table.id]
        if joined_by:
            entity = replace(entity, key=joined_by[0])
        if joined_by and structure.snapshot and structure.snapshot not in entity.key:
            entity = replace(entity, kind="dimension", time="", latest=structure.snapshot)
        joins_by = {ours for link in links if link.source == table.id for ours, _ in link.on}
        return revealed(entity, {*entity.key, entity.time, entity.latest, *joins_by})

    def join(self, source: Entity, target: Entity, link: Link) -> Join:
        on = " AND ".join(
            f"{source.code}.{_name(ours)} = {target.code}.{_name(theirs)}" for ours, theirs in link.on
        )
        code = self._codes.new(f"{source.code}_to_{target.code}", link.on[0][0])
        return Join(code=code, source=source.code, target=target.code, on=on)

    def dimensions(self, entity: Entity) -> Iterator[Dimension]:
        had = {(one.entity, one.field) for one in self._ontology.all(Dimension).values()}
        roles = ("dimension", "attribute", "key") if self._wanted else ("dimension",)
        for field, asked in self._chosen(entity):
            if field.role in roles and not asked.expression and (entity.code, field.code) not in had:
                had.add((entity.code, field.code))
                yield Dimension(
                    code=self._codes.new(field.code, entity.code),
                    name=asked.name,
                    aliases=self._codes.short_names(asked.name) if self._wanted else (),
                    entity=entity.code,
                    field=field.code,
                )

    def metrics(self, entity: Entity) -> Iterator[Metric]:
        structure = self._structure_of(entity.table)
        # Each has several rows for one thing, so any sum over it would count some things twice.
        if not entity.time or structure.validity or structure.window_column:
            return
        found = [] if self._wanted else [(f"{entity.code}_rows", "", "COUNT(*)")]
        columns = {one.name.lower(): one for one in structure.columns if not one.member}
        for field, asked in self._chosen(entity):
            column = columns.get((field.column or field.code).lower())
            if aggregate := _aggregate(field, asked.expression, bool(column and _adds_up(column, entity))):
                found.append((f"{aggregate[0]}_{field.code}", asked.name, aggregate[1]))
        had = {(one.entity, one.sql, one.filter, one.where) for one in self._ontology.all(Metric).values()}
        for code, name, sql in found:
            if (entity.code, sql, "", "") not in had:
                had.add((entity.code, sql, "", ""))
                yield Metric(
                    code=self._codes.new(code, entity.code),
                    name=name,
                    owner=self._owner,
                    kind="semi_additive" if entity.kind == "snapshot" else "simple",
                    entity=entity.code,
                    sql=sql,
                )

    def _chosen(self, entity: Entity) -> Iterator[tuple[Field, Asked]]:
        for field in entity.fields:
            id = f"{entity.table}.{field.column or field.code}"
            for asked in self._wanted or [Asked(field.name, id)]:
                if asked.field == id and not field.hidden:
                    yield field, asked


def _adds_up(column: Column, entity: Entity) -> bool:
    """A snapshot's metrics are read on one day, and any other's are summed over days."""
    days = column.stored_days
    if entity.kind != "snapshot":
        return column.additivity == "all" and days in (None, 1)
    # One day's total would be shown as that of the whole window.
    return column.additivity in ("all", "not_over_time") and days != 1


def _aggregate(field: Field, expression: str, adds_up: bool) -> tuple[str, str] | None:
    """A word for the code, and the SQL. A plan's expression is taken only if it aggregates the bare field."""
    parts = _AGGREGATE.fullmatch(expression)
    if expression and not (parts and parts[3] == (field.column or field.code)):
        return None
    function, distinct = (parts[1], parts[2] or "") if parts else ("SUM", "")
    if function == "SUM" and not adds_up:
        return None
    word = "total" if function == "SUM" else "distinct" if distinct else function.lower()
    return word, f"{function}({distinct}{_name(field.code)})"
