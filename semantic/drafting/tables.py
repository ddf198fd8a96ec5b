"""A first model from catalog tables and their structure."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from assetmatch.catalogs import model as catalog
from assetmatch.catalogs.structure.model import Structure
from assetmatch.semantic.compiler.dialects import DIALECTS
from assetmatch.semantic.drafting.codes import Codes
from assetmatch.semantic.drafting.entities import FORMATS, entity_of, revealed, with_time
from assetmatch.semantic.drafting.rows import Rows
from assetmatch.semantic.drafting.sums import Sums
from assetmatch.semantic.drafting.timing import Timing, is_attribute_date, timing_of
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
    rows: Rows | None = None,
) -> Document:
    """With `wanted`, only those become metrics and dimensions.

    A table that has an entity already keeps it, with all that is defined on it.
    """
    drafter = _Drafter(ontology, owner, structure_of, wanted, rows or Rows())
    known = {one.table: one for one in ontology.all(Entity).values() if one.state != "deprecated"}
    entities = {table.id: known.get(table.id) or drafter.entity(table, links) for table in tables}
    new = [entities[table.id] for table in tables if table.id not in known]
    joined = {frozenset((one.source, one.target)) for one in ontology.all(Join).values()}
    ends = [(entities[link.source], entities[link.target], link) for link in links]
    joins = [drafter.join(*end) for end in ends if frozenset((end[0].code, end[1].code)) not in joined]
    defined_on = list(entities.values()) if wanted else new
    dimensions = [one for entity in defined_on for one in drafter.dimensions(entity)]
    by_id = {table.id: table for table in tables}
    metrics = [one for entity in defined_on for one in drafter.metrics(entity, by_id[entity.table])]
    # From a parent that two facts share, several ways lead to their other parents' dimensions.
    parents = {target.code for _, target, _ in ends if not target.time}
    metrics = [
        replace(one, dimensions=tuple(own.code for own in dimensions if own.entity == one.entity))
        if one.entity in parents and not wanted
        else one
        for one in metrics
    ]
    # What is new on an entity of other models stays out of them.
    shared = {one.code for one in known.values()}
    dimensions = [replace(one, models=(code,)) if one.entity in shared else one for one in dimensions]
    metrics = [replace(one, models=(code,)) if one.entity in shared else one for one in metrics]
    primary = tuple(one.code for one in entities.values() if one.time and one.kind != "dimension")
    primary = primary or tuple(dict.fromkeys(one.entity for one in metrics))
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


def left_out(document: Document) -> list[str]:
    """What a draft from tables has no metric or no date for, in words."""
    lines = []
    for entity in document.entities:
        metrics = [one for one in document.metrics if one.entity == entity.code]
        summed = {one.sql for one in metrics}
        numbers = [one.code for one in entity.fields if one.role == "measure" and not one.hidden]
        if not metrics:
            lines.append(f"{entity.code}: its rows may repeat or have no usable date, so it gets no metric.")
        elif apart := [code for code in numbers if f"SUM({_name(code)})" not in summed]:
            lines.append(f"{entity.code}: {', '.join(apart)} may not add up, and got no sum.")
        if metrics and not entity.time:
            lines.append(f"{entity.code}: nothing plainly dates its rows, so its totals take no window.")
    return lines


class _Drafter:
    def __init__(
        self,
        ontology: Ontology,
        owner: str,
        structure_of: Callable[[str], Structure],
        wanted: Sequence[Asked],
        rows: Rows,
    ) -> None:
        self._ontology, self._owner, self._structure_of, self._wanted = ontology, owner, structure_of, wanted
        self._codes = Codes(ontology, (one.name for one in wanted))
        self._rows = rows
        self._timings: dict[str, Timing] = {}

    def entity(self, table: catalog.Table, links: Sequence[Link]) -> Entity:
        structure = self._structure_of(table.id)
        entity = entity_of(self._codes.new(table.name, "entity"), self._owner, table, structure)
        asked = [one.name for one in table.fields if table.field_id(one) in (w.field for w in self._wanted)]
        timing = self._timings[table.id] = timing_of(table, structure, self._rows)
        asked = [] if timing.copied_on else [name for name in asked if not is_attribute_date(structure, name)]
        entity = _timed(entity, structure, timing, asked)
        joined_by = [tuple(theirs for _, theirs in link.on) for link in links if link.target == table.id]
        if joined_by:
            entity = replace(entity, key=joined_by[0])
        if joined_by and timing.copied_on and timing.copied_on not in entity.key and not entity.latest:
            entity = replace(entity, kind="dimension", time="", latest=timing.copied_on)
        elif joined_by and timing.copied_on in entity.key:  # The join chooses the copy.
            entity = replace(_dated(entity, structure, [timing.copied_on]), kind="snapshot", latest="")
        joins_by = {ours for link in links if link.source == table.id for ours, _ in link.on}
        return revealed(entity, {*entity.key, entity.time, entity.latest, timing.added_on, *joins_by})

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

    def metrics(self, entity: Entity, table: catalog.Table) -> Iterator[Metric]:
        structure = self._structure_of(entity.table)
        # Each has several rows for one thing, so any sum over it would count some things twice.
        if (
            structure.validity
            or structure.window_column
            or not (entity.time or _can_be_undated(entity, structure))
        ):
            return
        found = [] if self._wanted else [(f"{entity.code}_rows", "", "COUNT(*)")]
        columns = {one.name.lower(): one for one in structure.columns if not one.member}
        sums = Sums(entity, table, structure, self._rows)
        for field, asked in self._chosen(entity):
            column = columns.get((field.column or field.code).lower())
            is_summed = bool(column and sums.adds_up(column))
            if aggregate := _aggregate(field, asked.expression, is_summed):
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
        added_on = self._timings.get(table.id, Timing()).added_on
        if added_on and not self._wanted:
            code = self._codes.new(f"new_{entity.code}", "rows")
            yield Metric(code=code, owner=self._owner, entity=entity.code, time=added_on, sql="COUNT(*)")

    def _chosen(self, entity: Entity) -> Iterator[tuple[Field, Asked]]:
        for field in entity.fields:
            id = f"{entity.table}.{field.column or field.code}"
            for asked in self._wanted or [Asked(field.name, id)]:
                if asked.field == id and not field.hidden:
                    yield field, asked


def _timed(entity: Entity, structure: Structure, timing: Timing, asked: Sequence[str]) -> Entity:
    entity = replace(entity, key=entity.key or timing.key)
    if timing.added_on and not _dated(entity, structure, asked).time:
        return replace(_dated(entity, structure, [timing.added_on]), time="")
    entity = _dated(entity, structure, [*asked, timing.time])
    if timing.copied_on and timing.copied_on != timing.time:
        key = tuple(name for name in entity.key if name != timing.copied_on)
        return replace(entity, kind="fact", latest=timing.copied_on, key=key)
    if timing.copied_on:
        return replace(
            entity, kind="snapshot", key=entity.key and tuple(dict.fromkeys((*entity.key, timing.time)))
        )
    return replace(entity, kind="fact") if entity.time else entity


def _dated(entity: Entity, structure: Structure, names: Sequence[str]) -> Entity:
    """By the first of these columns that can be a time field."""
    formats = {one.name: one.format for one in structure.columns if not one.member}
    for name in names:
        if (format := formats.get(name)) and format in FORMATS:
            return replace(with_time(entity, name, format), time=name)
    return entity


def _can_be_undated(entity: Entity, structure: Structure) -> bool:
    """Not if its rows come again, or are dated in a way that a time field cannot hold, such as by month."""
    is_unreadable = structure.time and structure.column(structure.time).format not in FORMATS
    is_repeated = entity.kind == "snapshot" or bool(structure.snapshot)
    return bool(entity.latest) or not (is_repeated or is_unreadable)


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
