"""Names in SQL as the fields that entities declare."""

import re
from collections.abc import Collection, Mapping, Sequence

from sqlglot import exp
from sqlglot.optimizer.annotate_types import annotate_types

from assetmatch.semantic.ontology.nodes import Entity, Field, FieldType
from assetmatch.semantic.sql.kinds import KIND, kind_of
from assetmatch.semantic.sql.parsing import SqlFault, exact, parse, slot
from assetmatch.workspace.errors import did_you_mean

Used = set[tuple[str, str]]
"""Pairs of an entity's code and a field's."""

_TYPES: tuple[tuple[str, FieldType], ...] = (
    (r"timestamp_?l?tz|datetimeoffset|timestamp.* with (local )?time zone", "instant"),
    (r"timestamp|datetime|日期时间", "timestamp"),
    (r"date\b|日期", "date"),
    (r"bool|布尔", "boolean"),
    (
        r"u?(tiny|small|medium|big|huge)?(int(eger|\d+)?|serial)\b|dec|num|double|float|real|long\b|数|整",
        "number",
    ),
    (r"n?(var)?char|string|\w*text|enum|uuid|字符|文本", "text"),
)
_CASTS = {"text": "text", "number": "double", "instant": "timestamptz", None: "unknown"}


def type_of(declared: str, engine: str = "") -> FieldType | None:
    """From a catalog's type. In MySQL and Spark, a plain TIMESTAMP is a moment in time."""
    declared = declared.strip().lower()
    if engine in ("mysql", "spark") and re.fullmatch(r"timestamp(\(\d\))?", declared):
        return "instant"
    return next((kind for pattern, kind in _TYPES if re.match(pattern, declared)), None)


class Columns:
    """`whole` are the entities' fields whose columns are known to hold whole numbers."""

    def __init__(
        self,
        entities: Mapping[str, Entity],
        dialect: str,
        functions: Collection[str],
        whole: Collection[tuple[str, str]] = (),
    ) -> None:
        self.entities, self.dialect, self._functions = entities, dialect, functions
        self._whole = whole

    def parse(self, text: str) -> exp.Expr:
        return parse(text, self.dialect, self._functions)

    def expression(self, text: str, *, aggregates: bool = False) -> exp.Expr:
        tree = self.parse(text)
        if tree.find(exp.Query, exp.Table, exp.Window, exp.Placeholder, exp.Alias, exp.Columns, exp.UDTF):
            raise SqlFault("Give a plain expression. A query or a window needs a metric of `kind: sql`.")
        if not aggregates and tree.find(exp.AggFunc):
            raise SqlFault("An aggregate such as SUM belongs in a metric's `sql`.")
        return tree

    def bind(
        self, tree: exp.Expr, homes: Sequence[str], used: Used, within: tuple[Field, ...] = ()
    ) -> exp.Expr:
        """With each name replaced by its field's SQL. A bare name is a field of one of `homes`."""

        def replace(node: exp.Expr) -> exp.Expr:
            if not isinstance(node, exp.Column):
                return node
            entity = self.owner(node, homes)
            if within and entity not in homes:
                raise SqlFault(f"A field's SQL reads its own entity only, and not {entity}.")
            return self.field(entity, node.name, used, within)

        return tree.transform(replace)

    def field(self, entity: str, code: str, used: Used, within: tuple[Field, ...] = ()) -> exp.Expr:
        field = self.lookup(entity, code)
        used.add((entity, field.code))
        if not field.sql:
            name = exp.to_identifier(field.column or field.code, quoted=True)
            column = exp.Column(this=name, table=slot(entity))
            is_whole = field.type == "number" and (entity, field.code) in self._whole
            column.meta[KIND] = "whole" if is_whole else field.type
            return column
        if field in within:
            raise SqlFault(f"Field {field.code} is made from itself. Declare its column under another code.")
        tree = exp.Paren(this=self.bind(exact(self.expression(field.sql)), [entity], used, (*within, field)))
        tree.meta[KIND] = kind_of(tree) or field.type
        return tree

    def lookup(self, entity: str, code: str) -> Field:
        if entity not in self.entities:
            raise SqlFault(f"'{entity}' is not a published entity of this model.", "unknown_entity")
        field = self.entities[entity].field(code)
        if field is None:
            hint = did_you_mean(code, [one.code for one in self.entities[entity].fields])
            raise SqlFault(f"{entity} declares no field '{code}'.{hint}", "undeclared_column")
        if field.hidden:
            raise SqlFault(f"{entity}.{code} is hidden, and a release holds no hidden field.", "hidden_field")
        return field

    def type_of(self, entity: str, field: Field) -> FieldType | None:
        """Of an expression, where the parser can tell."""

        def typed(node: exp.Expr) -> exp.Expr:
            if not isinstance(node, exp.Column):
                return node
            kind = self.lookup(entity, node.name).type
            return exp.cast(exp.Null(), _CASTS.get(kind, kind or ""))

        found = annotate_types(self.expression(field.sql).transform(typed)).type
        return type_of(found.sql()) if found else None

    def owner(self, column: exp.Column, homes: Sequence[str]) -> str:
        if column.db:
            raise SqlFault(f"Write {column.sql()} as ENTITY.FIELD.")
        if column.table:
            return next(
                (code for code in self.entities if code.lower() == column.table.lower()), column.table
            )
        owners = [code for code in homes if code in self.entities and self.entities[code].field(column.name)]
        if len(owners) > 1:
            raise SqlFault(f"'{column.name}' is in {' and '.join(owners)}. Write it as ENTITY.FIELD.")
        return owners[0] if owners else homes[0]
