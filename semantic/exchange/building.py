"""What the importers share: building draft entities from other tools' expressions over raw columns."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace
from sqlglot import exp

from assetmatch.semantic.ontology.nodes import Dimension, Document, Entity, Field, Join, Metric, Model
from assetmatch.semantic.ontology.writing import as_code
from assetmatch.semantic.sql.parsing import SqlFault, parse

DIALECT = "duckdb"
"""Imported SQL is rewritten in this one, which is close to the standard."""


@dataclass
class EntityDraft:
    """`names` are the fields that the other tool declares, which a raw column must not take."""

    entity: Entity
    names: Collection[str]
    fields: dict[str, Field] = field(default_factory=dict)

    def add(self, code: str, sql: str, dialect: str = DIALECT, **keys: Any) -> None:
        tree = parse(sql, dialect).unnest()
        if isinstance(tree, exp.Column):
            source = {"column": "" if tree.name == code else tree.name}
        else:
            source = {"sql": self.over_columns(tree).sql(DIALECT)}
        self.fields[code.lower()] = Field(code=code, **{**keys, **source})

    def over_columns(self, tree: exp.Expr) -> exp.Expr:
        return tree.transform(
            lambda one: exp.column(self.column(one.name)) if isinstance(one, exp.Column) else one
        )

    def column(self, name: str) -> str:
        """The code of a field that is this raw column, declared if need be."""
        for one in self.fields.values():
            if not one.sql and (one.column or one.code).lower() == name.lower():
                return one.code
        taken = name.lower() in self.fields or name.lower() in map(str.lower, self.names)
        code = f"{name}_column" if taken else name
        self.fields[code.lower()] = Field(code=code, column=name if taken else "")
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
    tables: Collection[str]
    """The catalog's ids."""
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
        self.dimensions.append(Dimension(code=own, entity=draft.entity.code, field=code, **keys))

    def document(self) -> Document:
        entities = tuple(
            replace(one.entity, fields=tuple(one.fields.values())) for one in self.entities.values()
        )
        facts = {one.entity for one in self.metrics.values()}
        primary = tuple(one.code for one in entities if one.code in facts)
        related = tuple(one.code for one in entities if one.code not in facts)
        return Document(
            models=(replace(self.model, primary=primary, related=related, dialect=DIALECT),),
            entities=entities,
            joins=tuple(self.joins),
            dimensions=tuple(self.dimensions),
            metrics=tuple(self.metrics.values()),
        )
