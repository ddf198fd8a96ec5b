"""The sources of a run's query as entities and joins, and its expressions as a modeller's SQL."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from assetmatch.catalogs import model as catalog
from assetmatch.catalogs.structure.model import Structure
from assetmatch.semantic.compiler import query as sql
from assetmatch.semantic.compiler.dialects import Dialect
from assetmatch.semantic.compiler.expressions import Expressions
from assetmatch.semantic.compiler.paths import Graph
from assetmatch.semantic.drafting.codes import Codes
from assetmatch.semantic.drafting.entities import FORMATS, entity_of, revealed, with_time
from assetmatch.semantic.ontology.nodes import Entity, Field, FieldType, Join
from assetmatch.semantic.ontology.writing import as_code
from assetmatch.workspace.errors import Refused

Homes = dict[str, str]
"""For each source of a fact, by name, its entity's code."""


class Inexpressible(Exception):
    """A model would give other numbers. The message says why, as a clause."""


class Sources:
    """Facts share an entity where they read the same rows of a table."""

    def __init__(
        self,
        owner: str,
        tables: Mapping[str, catalog.Table],
        structure_of: Callable[[str], Structure],
        dialect: Dialect,
        codes: Codes,
    ) -> None:
        self.structure_of = structure_of
        self.entities: dict[str, Entity] = {}
        self.joins: list[Join] = []
        self.personal: list[str] = []
        """The fields that would be hidden if nothing read them."""
        self._owner, self._tables, self._dialect, self._codes = owner, tables, dialect, codes

    def add(self, sources: Sequence[sql.Source]) -> Homes:
        for source in sources:
            self._check(source, sources)
        homes: Homes = {}
        # Parents first, so that each entity can be chosen by the joins that it would get.
        for source in reversed(sources):
            parents = [one for one in sources if one.on and _child_of(one) == source.name]
            homes[source.name] = self._entity(source, parents, homes)
        for source in sources[1:]:
            self._join(source, sources, homes)
        return homes

    def check_paths(self, sources: Sequence[sql.Source], homes: Homes) -> None:
        """Another fact's joins may have opened a second way to one of these tables."""
        graph = Graph(self.joins)
        for source in sources[1:]:
            try:
                graph.path(homes[sources[0].name], homes[source.name])
            except Refused:
                raise Inexpressible(
                    f"its tables would be joined to {homes[source.name]} in two ways"
                ) from None

    def written(self, node: sql.Value | sql.Test, homes: Homes, own: str = "") -> str:
        """The fields of the entity `own` need no qualifier."""
        for one in sql.walk(node):
            if isinstance(one, sql.Exists):
                raise Inexpressible("it depends on whether rows exist in another table")
            if isinstance(one, sql.Latest):
                raise Inexpressible("it chooses a snapshot inside a condition")
            if isinstance(one, sql.Column) and one.member:
                raise Inexpressible(f"it reads a member of {one.name}")
        for column in (one for one in sql.walk(node) if isinstance(one, sql.Column)):
            self._reveal(homes[column.source], column.name)
        return _text(node, self._dialect, {name: "" if code == own else code for name, code in homes.items()})

    def field(self, value: sql.Value, homes: Homes, wish: str = "") -> tuple[str, str]:
        """The codes of an entity and of a field that has the value. One that is no column is added."""
        owners = {homes[one.source] for one in sql.walk(value) if isinstance(one, sql.Column)}
        if len(owners) != 1:
            raise Inexpressible("a group is not made of one table's columns")
        entity = self.entities[owner := owners.pop()]
        text = self.written(value, homes, owner)
        if isinstance(value, sql.Column):
            return owner, value.name
        if found := next((one for one in entity.fields if one.sql == text), None):
            return owner, found.code
        column = next(one for one in sql.walk(value) if isinstance(one, sql.Column))
        word, kind = _kind_of(value)
        code = as_code(wish or f"{column.name}_{word}")
        while entity.field(code):
            code += "_"
        meanings = dict.fromkeys(text for _, text in value.meanings) if isinstance(value, sql.Decoded) else ()
        field = Field(code=code, sql=text, type=kind, values=tuple(meanings))
        entity = self.entities[owner]
        self.entities[owner] = replace(entity, fields=(*entity.fields, field))
        return owner, code

    def time_field(self, time: sql.Time, homes: Homes) -> tuple[str, str]:
        if time.format not in FORMATS:
            return self.field(sql.Period(time, "day"), homes)
        owner, code = self.field(time.column, homes)
        self.entities[owner] = with_time(self.entities[owner], code, time.format)
        return owner, code

    def _check(self, source: sql.Source, sources: Sequence[sql.Source]) -> None:
        table = source.table
        if not isinstance(table, sql.Table):
            raise Inexpressible("it is worked out from the totals of another query")
        if table.id not in self._tables:
            raise Inexpressible(f"{table.id} is no longer in the catalog")
        if len(table.names) > 1 or self._tables[table.id].is_virtual:
            raise Inexpressible(f"{table.id} is kept in several tables, and a model needs a view of them")
        read = {one.source for one in sql.walk(source.pins) if isinstance(one, sql.Column)}
        if read - {source.name} or any(
            isinstance(p, sql.Latest) and (p.window or p.per) for p in source.pins
        ):
            raise Inexpressible(f"it reads {table.id} as it was at an earlier time")
        if source is not sources[0] and self._fans_out(source, table, sources):
            raise Inexpressible(f"a row meets several of {table.id}, and counts once for each")

    def _fans_out(self, source: sql.Source, table: sql.Table, sources: Sequence[sql.Source]) -> bool:
        other = next((one.table for one in sources if source.on and one.name == _child_of(source)), None)
        own = tuple(
            one.name for _, side in source.on for one in sql.walk(side) if isinstance(one, sql.Column)
        )
        return not isinstance(other, sql.Table) or any(
            (link.columns, link.target) == (own, other.id) and not link.one_to_one
            for link in self.structure_of(table.id).links
        )

    def _entity(self, source: sql.Source, parents: Sequence[sql.Source], homes: Homes) -> str:
        assert isinstance(source.table, sql.Table)
        table = self._tables[source.table.id]
        latest = next((one.column.name for one in source.pins if isinstance(one, sql.Latest)), "")
        others = sql.AllOf(tuple(one for one in source.pins if not isinstance(one, sql.Latest)))
        where = _text(others, self._dialect, {source.name: ""}) if others.tests else ""
        for entity in self.entities.values():
            is_alike = (entity.table, entity.latest, entity.where) == (table.id, latest, where)
            had = {one.target: one.on for one in self.joins if one.source == entity.code}
            ends = {**homes, source.name: entity.code}
            ons = {homes[one.name]: self._on(one, ends) for one in parents} if is_alike else {}
            if (
                is_alike
                and entity.code not in homes.values()
                and all(had.get(k, on) == on for k, on in ons.items())
            ):
                return entity.code
        code = self._codes.new(table.name, _role_of(source) if source.on else "entity")
        entity = entity_of(code, self._owner, table, self.structure_of(table.id))
        kind = "dimension" if source.on or latest else entity.kind
        self.entities[code] = replace(
            entity, kind=kind, latest=latest, where=where, key=() if where else entity.key
        )
        for name in (
            *(one.name for one in sql.walk(source.pins) if isinstance(one, sql.Column)),
            *entity.key,
        ):
            self._reveal(code, name)
        return code

    def _join(self, source: sql.Source, sources: Sequence[sql.Source], homes: Homes) -> None:
        start, end = homes[_child_of(source)], homes[source.name]
        if any((one.source, one.target) == (start, end) for one in self.joins):
            return
        for ours, _ in source.on:
            self.written(ours, homes)
        key = tuple(self.field(theirs, homes)[1] for _, theirs in source.on)
        self.entities[end] = replace(self.entities[end], key=key)
        table = self.entities[end].table
        is_twice = sum(self.entities[code].table == table for code in homes.values()) > 1
        role = _role_of(source) if is_twice else ""
        code = self._codes.new(f"{start}_to_{end}", role)
        self.joins.append(Join(code=code, source=start, target=end, on=self._on(source, homes), role=role))

    def _on(self, source: sql.Source, homes: Homes) -> str:
        return _text(sql.AllOf(tuple(sql.Compare("=", *pair) for pair in source.on)), self._dialect, homes)

    def _reveal(self, code: str, name: str) -> None:
        field = self.entities[code].field(name)
        if field is None:
            raise Inexpressible(f"{self.entities[code].table} no longer has the column {name}")
        if field.hidden:
            self.personal.append(f"{code}.{field.code}")
            self.entities[code] = revealed(self.entities[code], {field.code})


class _Qualified(Expressions):
    def __init__(self, dialect: Dialect, homes: Homes) -> None:
        super().__init__(dialect)
        self._homes = homes

    def alias(self, source: str) -> str:
        return self._homes[source] and self.dialect.plain(self._homes[source])


def _text(node: sql.Value | sql.Test, dialect: Dialect, homes: Homes) -> str:
    write = _Qualified(dialect, homes)
    return write.value(node) if isinstance(node, sql.Value) else write.test(node)


def _earlier_column(source: sql.Source) -> sql.Column:
    return next(one for one in sql.walk(source.on[0][0]) if isinstance(one, sql.Column))


def _child_of(source: sql.Source) -> str:
    """The source whose rows point to this one's."""
    return _earlier_column(source).source


def _role_of(source: sql.Source) -> str:
    """`sender`, for a join from `sender_id`."""
    name = _earlier_column(source).name
    stem, _, last = name.rpartition("_")
    return as_code(stem if stem and last.lower() in ("id", "sk", "key", "no", "code") else name).lower()


def _kind_of(value: sql.Value) -> tuple[str, FieldType]:
    """A word for a new field's code, and its type."""
    match value:
        case sql.Period():
            return value.unit, "date"
        case sql.DatePart():
            return value.part, "number"
        case sql.Decoded():
            return "meaning", "text"
        case sql.Call("words" | "text" | "lower"):
            return "text", "text"
        case sql.Call("coalesce", (*_, sql.Constant(str()))):
            return "filled", "text"
    return "value", "number"
