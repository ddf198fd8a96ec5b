"""A first model from catalog tables. All of it is a guess, so every node is a draft."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from sqlglot import exp

from assetmatch.catalogs import model as catalog
from assetmatch.semantic import guesses
from assetmatch.semantic.ontology.loading import Ontology
from assetmatch.semantic.ontology.nodes import (
    Dimension,
    Document,
    Entity,
    Field,
    Join,
    Metric,
    Model,
    Named,
    spellings,
)
from assetmatch.semantic.ontology.writing import as_code

_RESERVED = frozenset(
    ("order", "group", "user", "table", "from", "to", "select", "case", "end", "limit", "left", "right")
)
_AGGREGATE = re.compile(r'(COUNT|SUM|AVG|MIN|MAX)\((DISTINCT )?["`]?([^"`()]+)["`]?\)')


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


def declared_links(tables: Sequence[catalog.Table]) -> Iterator[Link]:
    """From foreign keys. Columns that point to different parts of one key make one link."""
    for table in tables:
        for target in tables:
            columns = {target.field_id(one): one.name for one in target.fields}
            pairs = [(one.name, columns[one.references]) for one in table.fields if one.references in columns]
            composite = len({theirs for _, theirs in pairs}) == len(pairs)
            for on in [tuple(pairs)] if composite else [(pair,) for pair in pairs]:
                if on and target is not table:
                    yield Link(table.id, target.id, on)


def draft(
    code: str,
    owner: str,
    tables: Sequence[catalog.Table],
    links: Sequence[Link],
    ontology: Ontology,
    wanted: Sequence[Asked] = (),
) -> Document:
    """With `wanted`, only those become metrics and dimensions.

    A table that has an entity already keeps it, with all that is defined on it.
    """
    drafter = _Drafter(ontology, owner, wanted)
    known = {one.table: one for one in ontology.all(Entity).values() if one.state != "deprecated"}
    entities = {table.id: known.get(table.id) or drafter.entity(table, links) for table in tables}
    new = [table for table in tables if table.id not in known]
    joined = {frozenset((one.source, one.target)) for one in ontology.all(Join).values()}
    ends = [(entities[link.source], entities[link.target], link) for link in links]
    joins = [drafter.join(*end) for end in ends if frozenset((end[0].code, end[1].code)) not in joined]
    dimensions = [
        one for table in (tables if wanted else new) for one in drafter.dimensions(table, entities[table.id])
    ]
    metrics = [
        one for table in (tables if wanted else new) for one in drafter.metrics(table, entities[table.id])
    ]
    # What is new on an entity of other models stays out of them.
    shared = {one.code for one in known.values()}
    dimensions = [replace(one, models=(code,)) if one.entity in shared else one for one in dimensions]
    metrics = [replace(one, models=(code,)) if one.entity in shared else one for one in metrics]
    primary = tuple(one.code for one in entities.values() if one.time and one.kind != "dimension")
    related = tuple(one.code for one in entities.values() if one.code not in primary)
    # Names are quoted in the standard way, which MySQL and Spark would read as text.
    quoted = any('"' in sql for sql in (*(one.on for one in joins), *(one.sql for one in metrics)))
    return Document(
        models=(
            Model(
                code=code, owner=owner, primary=primary, related=related, dialect="duckdb" if quoted else None
            ),
        ),
        entities=tuple(entities[table.id] for table in new),
        joins=tuple(joins),
        dimensions=tuple(dimensions),
        metrics=tuple(metrics),
    )


class _Drafter:
    def __init__(self, ontology: Ontology, owner: str, wanted: Sequence[Asked]) -> None:
        self._ontology, self._owner, self._wanted = ontology, owner, wanted
        self._taken = {node.code.lower() for node in ontology.nodes.values()} | {"period", *_RESERVED}
        named: tuple[Named, ...] = (*ontology.all(Dimension).values(), *ontology.all(Metric).values())
        self._spellings = {name.lower() for one in named for name in spellings(one)}
        self._spellings |= {one.name.lower() for one in wanted}

    def entity(self, table: catalog.Table, links: Sequence[Link]) -> Entity:
        joined_by = [tuple(theirs for _, theirs in link.on) for link in links if link.target == table.id]
        key = tuple(one.name for one in table.fields if one.primary_key) or next(iter(joined_by), ())
        keys = {*key, *(ours for link in links if link.source == table.id for ours, _ in link.on)}
        fields = tuple(guesses.field_of(one, is_key=one.name in keys) for one in table.fields)
        times = [one for one in fields if one.role == "time"]
        asked = [one for one in times if f"{table.id}.{one.code}" in (w.field for w in self._wanted)]
        snapshot = guesses.is_snapshot(table)
        partitions = [one for one in times if one.code in (f.name for f in table.fields if f.partition)]
        time = next(iter((partitions if snapshot else []) + asked + times), None)
        return Entity(
            code=self._code(table.name, "entity"),
            name=table.title,
            description=table.description,
            owner=self._owner,
            table=table.id,
            kind="snapshot" if snapshot else "fact" if time else "dimension",
            key=key,
            time=time.code if time else "",
            fields=fields,
        )

    def join(self, source: Entity, target: Entity, link: Link) -> Join:
        on = " AND ".join(
            f"{source.code}.{_name(ours)} = {target.code}.{_name(theirs)}" for ours, theirs in link.on
        )
        code = self._code(f"{source.code}_to_{target.code}", link.on[0][0])
        return Join(code=code, source=source.code, target=target.code, on=on)

    def dimensions(self, table: catalog.Table, entity: Entity) -> Iterator[Dimension]:
        had = {(one.entity, one.field) for one in self._ontology.all(Dimension).values()}
        roles = ("dimension", "attribute", "key") if self._wanted else ("dimension",)
        for field, asked in self._chosen(table, entity):
            if field.role in roles and not asked.expression and (entity.code, field.code) not in had:
                had.add((entity.code, field.code))
                yield Dimension(
                    code=self._code(field.code, entity.code),
                    name=asked.name,
                    aliases=self._short_names(asked.name) if self._wanted else (),
                    entity=entity.code,
                    field=field.code,
                )

    def metrics(self, table: catalog.Table, entity: Entity) -> Iterator[Metric]:
        if not entity.time or guesses.is_versioned(table):
            return
        found = [] if self._wanted else [(f"{entity.code}_rows", "", "COUNT(*)")]
        for field, asked in self._chosen(table, entity):
            if aggregate := _aggregate(field, asked.expression):
                found.append((f"{aggregate[0]}_{field.code}", asked.name, aggregate[1]))
        had = {(one.entity, one.sql, one.filter) for one in self._ontology.all(Metric).values()}
        for code, name, sql in found:
            if (entity.code, sql, "") not in had:
                had.add((entity.code, sql, ""))
                yield Metric(
                    code=self._code(code, entity.code),
                    name=name,
                    owner=self._owner,
                    kind="semi_additive" if entity.kind == "snapshot" else "simple",
                    entity=entity.code,
                    sql=sql,
                )

    def _chosen(self, table: catalog.Table, entity: Entity) -> Iterator[tuple[Field, Asked]]:
        for field in entity.fields:
            id = f"{table.id}.{field.column or field.code}"
            for asked in self._wanted or [Asked(field.name, id)]:
                if asked.field == id and not field.hidden:
                    yield field, asked

    def _short_names(self, name: str) -> tuple[str, ...]:
        """People ask for 各门店, not 各门店名称."""
        short = re.sub(r"名称$| name$", "", name, flags=re.IGNORECASE)
        if not short or short == name or short.lower() in self._spellings:
            return ()
        self._spellings.add(short.lower())
        return (short,)

    def _code(self, wish: str, qualifier: str) -> str:
        code = as_code(wish)
        if code.lower() in self._taken:
            code = as_code(f"{wish}_{qualifier}")
        stem, number = code[:56], 1
        while code.lower() in self._taken:
            code = f"{stem}_{(number := number + 1)}"
        self._taken.add(code.lower())
        return code


def _aggregate(field: Field, expression: str) -> tuple[str, str] | None:
    """A word for the code, and the SQL. A plan's expression is taken only if it aggregates the bare field."""
    parts = _AGGREGATE.fullmatch(expression)
    if expression and not (parts and parts[3] == (field.column or field.code)):
        return None
    function, distinct = (parts[1], parts[2] or "") if parts else ("SUM", "")
    if function == "SUM" and not guesses.adds_up(field):
        return None
    word = "total" if function == "SUM" else "distinct" if distinct else function.lower()
    return word, f"{function}({distinct}{_name(field.code)})"


def _name(column: str) -> str:
    plain = re.fullmatch(r"[^\W\d]\w*", column) and column.lower() not in _RESERVED
    return column if plain else exp.to_identifier(column, quoted=True).sql("duckdb")
