"""A first model from catalog tables. All of it is a guess, so every node is a draft."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace
from sqlglot import exp

from assetmatch.catalogs import model as catalog
from assetmatch.semantic.ontology.loading import Ontology
from assetmatch.semantic.ontology.nodes import Dimension, Document, Entity, Field, Join, Metric, Model
from assetmatch.semantic.ontology.writing import as_code
from assetmatch.semantic.sql.columns import type_of

_KEY = re.compile(r"(^|_)(id|no)$|key$|number$|编号|编码")
_CODED = re.compile(r"(^|_)(status|type|flag|code|level|year|month|is)(_|$)|priority|状态|类型|是否")
_NOT_A_SUM = re.compile(
    r"rate|ratio|pct|avg|unit_?price|discount$|tax$|bal(ance)?$|(^|_)(uv|age)|率|均|单价|余额|人数"
)
_FREE_TEXT = re.compile(r"comment|remark|desc|address|url|备注|描述|地址")
_PERSONAL = re.compile(r"phone|mobile|e_?mail|id_?card|passw|手机|电话|邮箱|身份证|密码")
_DAY_PARTITION = re.compile(r"(dt|ds|pt|\w*date|\w*day)\b")
_SNAPSHOT = re.compile(r"_(df|full|snapshot)$|快照")
_RESERVED = (
    "order",
    "group",
    "user",
    "table",
    "from",
    "to",
    "select",
    "case",
    "end",
    "limit",
    "left",
    "right",
)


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
    wanted: Mapping[str, str] | None = None,
) -> Document:
    """With `wanted`, from field ids to names, only those become metrics and dimensions.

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
    def __init__(self, ontology: Ontology, owner: str, wanted: Mapping[str, str] | None) -> None:
        self._ontology, self._owner, self._wanted = ontology, owner, wanted
        self._taken = {node.code.lower() for node in ontology.nodes.values()} | {"period", *_RESERVED}

    def entity(self, table: catalog.Table, links: Sequence[Link]) -> Entity:
        joined_by = [tuple(theirs for _, theirs in link.on) for link in links if link.target == table.id]
        key = tuple(one.name for one in table.fields if one.primary_key) or next(iter(joined_by), ())
        keys = {*key, *(ours for link in links if link.source == table.id for ours, _ in link.on)}
        fields = tuple(self._field(table, one, one.name in keys) for one in table.fields)
        times = [one for one in fields if one.role == "time"]
        asked = [one for one in times if f"{table.id}.{one.code}" in (self._wanted or ())]
        snapshot = bool(_SNAPSHOT.search(f"{table.title} {table.name}"))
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
        for field, name in self._chosen(table, entity):
            roles = ("dimension", "attribute", "key") if self._wanted else ("dimension",)
            if field.role in roles and (entity.code, field.code) not in had:
                yield Dimension(
                    code=self._code(field.code, entity.code), name=name, entity=entity.code, field=field.code
                )

    def metrics(self, table: catalog.Table, entity: Entity) -> Iterator[Metric]:
        """A rate or a balance gets none: its sum would be wrong, and only a person knows what is right."""
        if not entity.time:
            return
        sums = [] if self._wanted else [(f"{entity.code}_rows", "", "COUNT(*)")]
        for field, name in self._chosen(table, entity):
            if field.role == "measure" and not _NOT_A_SUM.search(f"{field.name} {field.code}".lower()):
                sums.append((f"total_{field.code}", name, f"SUM({_name(field.code)})"))
        had = {(one.entity, one.sql, one.filter) for one in self._ontology.all(Metric).values()}
        for code, name, sql in sums:
            if (entity.code, sql, "") not in had:
                metric = Metric(
                    code=self._code(code, entity.code),
                    name=name,
                    owner=self._owner,
                    entity=entity.code,
                    sql=sql,
                )
                yield replace(metric, kind="semi_additive") if entity.kind == "snapshot" else metric

    def _chosen(self, table: catalog.Table, entity: Entity) -> Iterator[tuple[Field, str]]:
        for field in entity.fields:
            id = f"{table.id}.{field.column or field.code}"
            if not field.hidden and (self._wanted is None or id in self._wanted):
                yield field, self._wanted[id] if self._wanted else field.name

    def _field(self, table: catalog.Table, column: catalog.Field, is_key: bool) -> Field:
        words, kind = f"{column.title} {column.name}".lower(), type_of(column.type)
        field = Field(code=column.name, name=column.title, description=column.description)
        if kind in ("date", "timestamp", "instant"):
            return replace(field, role="time")
        if column.partition and _DAY_PARTITION.match(column.name.lower()):
            return replace(field, role="time", format="yyyymmdd" if kind == "number" else "yyyy-mm-dd")
        field = replace(field, type=None if kind else "text")
        if is_key or column.references or _KEY.search(words):
            return replace(field, role="key")
        if _PERSONAL.search(words):
            return replace(field, hidden=True)
        if kind == "number" and not column.values and not _CODED.search(words):
            return replace(field, role="measure")
        return field if _FREE_TEXT.search(words) else replace(field, role="dimension")

    def _code(self, wish: str, qualifier: str) -> str:
        code = as_code(wish)
        if code.lower() in self._taken:
            code = as_code(f"{wish}_{qualifier}")
        stem, number = code[:56], 1
        while code.lower() in self._taken:
            code = f"{stem}_{(number := number + 1)}"
        self._taken.add(code.lower())
        return code


def _name(column: str) -> str:
    plain = re.fullmatch(r"[^\W\d]\w*", column) and column.lower() not in _RESERVED
    return column if plain else exp.to_identifier(column, quoted=True).sql("duckdb")
