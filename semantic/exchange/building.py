"""What the importers share: building draft entities from other tools' expressions over raw columns."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace
from sqlglot import exp

from assetmatch.catalogs.model import Table
from assetmatch.semantic.ontology.nodes import Dimension, Document, Engine, Entity, Field, Join, Metric, Model
from assetmatch.semantic.ontology.writing import as_code
from assetmatch.semantic.sql.columns import type_of
from assetmatch.semantic.sql.kinds import KIND, Kind, is_whole, kind_of
from assetmatch.semantic.sql.parsing import SqlFault, parse, render

STANDARD = ""
"""The dialect of SQL whose engine is not known. Only what means the same everywhere is taken from it."""


@dataclass
class EntityDraft:
    """`names` are the fields that the other tool declares, which a raw column must not take."""

    entity: Entity
    names: Collection[str]
    dialect: Engine
    column_kinds: Mapping[str, Kind]
    """By lower-case name, as far as the catalog has them."""
    fields: dict[str, Field] = field(default_factory=dict)
    kinds: dict[str, Kind] = field(default_factory=dict)
    """Of the fields, by lower-case code."""

    def add(self, code: str, tree: exp.Expr, **keys: Any) -> None:
        """`tree` is over raw columns."""
        tree = tree.unnest()
        if isinstance(tree, exp.Column):
            source = {"column": "" if tree.name == code else tree.name}
            self.kinds[code.lower()] = self.column_kinds.get(tree.name.lower())
        else:
            tree = self.over_columns(tree)
            source, self.kinds[code.lower()] = {"sql": render(tree, self.dialect)}, kind_of(tree)
        self.fields[code.lower()] = Field(code=code, **{**keys, **source})

    def over_columns(self, tree: exp.Expr) -> exp.Expr:
        return tree.transform(
            lambda one: self.reference(self.column(one.name)) if isinstance(one, exp.Column) else one
        )

    def reference(self, code: str, *, qualified: bool = False) -> exp.Column:
        column = exp.column(code, self.entity.code if qualified else None)
        column.meta[KIND] = self.kinds.get(code.lower())
        return column

    def days_of(self, code: str, grain: str = "day") -> str:
        """The code of a field that is the first day of a time field's period, declared if need be."""
        kind = self.kinds.get(code.lower())
        if kind == "date" and grain == "day":
            return code
        if kind == "instant":
            raise SqlFault("it holds instants, whose days depend on a zone")
        if grain not in ("day", "week", "month", "quarter", "year"):
            raise SqlFault(f"a time is a dimension by days or longer periods, and not by the {grain}")
        day = f"CAST({exp.column(code).sql(self.dialect)} AS DATE)"
        if grain != "day":
            tree = parse(f"CAST(DATE_TRUNC('{grain}', {exp.column(code).sql()}) AS DATE)", "duckdb")
            for column in tree.find_all(exp.Column):
                column.meta[KIND] = "timestamp"
            day = render(tree, self.dialect)
            parse(day, self.dialect)
        own = f"{code}__{grain}"
        self.fields[own.lower()], self.kinds[own.lower()] = Field(code=own, sql=day, type="date"), "date"
        return own

    def column(self, name: str) -> str:
        """The code of a field that is this raw column, declared if need be."""
        for one in self.fields.values():
            if not one.sql and (one.column or one.code).lower() == name.lower():
                return one.code
        taken = name.lower() in self.fields or name.lower() in map(str.lower, self.names)
        code = f"{name}_column" if taken else name
        self.fields[code.lower()] = Field(code=code, column=name if taken else "")
        self.kinds[code.lower()] = self.column_kinds.get(name.lower())
        return code

    def named(self, name: str) -> str:
        """A declared field if there is one, else a raw column."""
        if name.lower() in self.fields:
            return self.fields[name.lower()].code
        if name.lower() in map(str.lower, self.names):
            raise SqlFault(f"it reads {name}, which was not carried over")
        return self.column(name)


@dataclass
class Import:
    model: Model
    tables: Mapping[str, Table]
    """The catalog."""
    dialect: Engine
    """The new model's."""
    entities: dict[str, EntityDraft] = field(default_factory=dict)
    joins: list[Join] = field(default_factory=list)
    dimensions: list[Dimension] = field(default_factory=list)
    metrics: dict[str, Metric] = field(default_factory=dict)
    lost: list[str] = field(default_factory=list)

    @contextmanager
    def trying(self, what: str) -> Iterator[None]:
        """What cannot be carried over exactly is left out and listed, and never approximated."""
        try:
            yield
        except SqlFault as fault:
            self.lost.append(f"{what}: {str(fault).rstrip('.')}.")

    def add_entity(self, name: str, entity: Entity, names: Collection[str]) -> EntityDraft:
        columns = self.tables[entity.table].fields if entity.table in self.tables else ()
        kinds: dict[str, Kind] = {
            one.name.lower(): "whole" if is_whole(one.type) else type_of(one.type, self.dialect)
            for one in columns
        }
        self.entities[name] = EntityDraft(entity, names, self.dialect, kinds)
        return self.entities[name]

    def entity(self, name: str) -> EntityDraft:
        found = next((one for key, one in self.entities.items() if key.lower() == name.lower()), None)
        if found is None:
            raise SqlFault(f"it needs {name}, which was not carried over")
        return found

    def table(self, source: str) -> str:
        """The catalog's id for a name such as "db"."schema"."table"."""
        name = ".".join(part.strip('"`[] ') for part in source.split("."))
        if len(name.split()) > 1 and not any(mark in source for mark in '"`['):
            raise SqlFault("its source is a query. Make a view of it")
        for part in range(name.count(".") + 1):
            tail = f".{name.split('.', part)[-1]}".lower()
            found = [id for id in self.tables if f".{id}".lower().endswith(tail)]
            # Another schema's table of the same name is another table.
            if len(found) == 1 and (part == 0 or "." in tail[1:] or "." not in found[0]):
                return found[0]
        return ".".join(name.split(".")[-2:])

    def add_dimension(self, draft: EntityDraft, code: str, **keys: Any) -> None:
        taken = {"period", *self.metrics, *(one.code for one in self.dimensions)}
        own = as_code(f"{draft.entity.code}_{code}" if code in taken else code)
        self.dimensions.append(Dimension(code=own, entity=draft.entity.code, **{"field": code, **keys}))

    def document(self) -> Document:
        entities = tuple(
            replace(one.entity, fields=tuple(one.fields.values())) for one in self.entities.values()
        )
        facts = {one.entity for one in self.metrics.values()}
        primary = tuple(one.code for one in entities if one.code in facts)
        related = tuple(one.code for one in entities if one.code not in facts)
        return Document(
            models=(replace(self.model, primary=primary, related=related, dialect=self.dialect),),
            entities=entities,
            joins=tuple(self.joins),
            dimensions=tuple(self.dimensions),
            metrics=tuple(self.metrics.values()),
        )
