"""Entities, joins and dimensions, bound to the catalog and to each other."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace
from sqlglot import exp

from assetmatch.catalogs.model import Table
from assetmatch.semantic.compiler.paths import Graph
from assetmatch.semantic.gate.scope import Scope
from assetmatch.semantic.ontology.nodes import Dimension, Entity, Field, Join
from assetmatch.semantic.rules import typed
from assetmatch.semantic.sql.columns import Columns, Used, type_of
from assetmatch.semantic.sql.kinds import is_whole
from assetmatch.semantic.sql.parsing import SqlFault, exact, slot
from assetmatch.workspace.errors import did_you_mean


@dataclass(frozen=True)
class BoundJoin:
    on: exp.Expr
    pairs: list[tuple[exp.Expr, exp.Expr]]
    used: Used


class Structure:
    def __init__(self, scope: Scope, catalog: Mapping[str, Table], functions: tuple[str, ...]) -> None:
        self.scope = scope
        self.tables: dict[str, exp.Table | exp.Subquery] = {}
        self._whole: Used = set()
        self.entities = {code: self._entity(one, catalog) for code, one in scope.entities.items()}
        self.columns = Columns(self.entities, scope.dialect, functions, self._whole)
        self.fields: dict[tuple[str, str], exp.Expr] = {}
        self.pinned_by: dict[str, Used] = {code: set() for code in self.entities}
        """The fields that choose each entity's rows."""
        for code in self.entities:
            self._bind_fields(code)
            self._pin(self.entities[code])
        self.joins: dict[str, BoundJoin] = {}
        for join in scope.joins.values():
            self._join(join)
        self.graph = Graph(scope.joins.values())
        self.dimensions: dict[str, Used] = {}
        for dimension in scope.dimensions.values():
            self._dimension(dimension)

    def time_field(self, entity: str, code: str) -> Field:
        field = self.columns.lookup(entity, code)
        if field.format and (field.type == "text" or (field.type, field.format) == ("number", "yyyymmdd")):
            return field
        if field.format or field.type not in ("date", "timestamp", "instant"):
            message = (
                f"{entity}.{code} needs a `type` of date, timestamp or instant, or text with a `format`."
            )
            raise SqlFault(message, "bad_time_field")
        if field.type == "instant" and not self.scope.model.time_zone:
            message = f"{entity}.{code} holds instants, so the model needs a time_zone in which days begin."
            raise SqlFault(message, "no_time_zone")
        return field

    def _entity(self, entity: Entity, catalog: Mapping[str, Table]) -> Entity:
        """With each field's column and type as the catalog has them."""
        table = catalog.get(entity.table)
        if table is None or table.is_virtual:
            why = "stands for several tables. Model a view of them" if table else "is not in the catalog"
            hint = "" if table else did_you_mean(entity.table, catalog) or " Ingest it, or correct the name."
            self.scope.red("no_table", f"table '{entity.table}' {why}.{hint}", entity, "table")
        above, _, schema = table.database.rpartition(".") if table else ("", "", "")
        name = table.name if table else entity.table
        self.tables[entity.code] = exp.table_(name, schema or None, above or None, quoted=True)
        stored = {one.name.lower(): one for one in table.fields} if table else {}
        fields: dict[str, Field] = {}
        for number, field in enumerate(entity.fields):
            keys = "fields", number
            column = stored.get((field.column or field.code).lower())
            if field.code.lower() in fields:
                self.scope.red("repeated_code", f"it has two fields '{field.code}'.", entity, *keys)
            elif field.sql and field.column:
                self.scope.red("bad_node", f"give {field.code} a column or sql, not both.", entity, *keys)
            elif column and not field.sql:
                kind = field.type or type_of(column.type, self.scope.engine)
                field = replace(field, column=column.name, type=kind or ("text" if field.format else None))
                if is_whole(column.type):
                    self._whole.add((entity.code, field.code))
            elif table and not field.sql:
                name = field.column or field.code
                message = f"{table.id} has no column '{name}'.{did_you_mean(name, stored)}"
                self.scope.red("no_column", message, entity, *keys)
            # What cannot be bound is given a type, so that it is red only once.
            if not (column or field.sql or field.type):
                field = replace(field, type="text" if field.format or field.values else "timestamp")
            fields.setdefault(field.code.lower(), field)
        return replace(entity, fields=tuple(fields.values()))

    def _bind_fields(self, code: str) -> None:
        entity = self.entities[code]
        for number, field in enumerate(entity.fields):
            if field.hidden:
                continue
            with self.scope.blaming(entity, "fields", number):
                self.fields[code, field.code] = self.columns.field(code, field.code, set())
                if field.sql and not field.type:
                    field = replace(field, type=self.columns.type_of(code, field))
                    fields = self.entities[code].fields
                    self.entities[code] = replace(
                        entity, fields=(*fields[:number], field, *fields[number + 1 :])
                    )
                for value in field.enum:
                    try:
                        typed(value, field)
                    except ValueError:
                        raise SqlFault(f"'{value}' is not a {field.type} value.", "bad_value") from None
        for part in entity.key:
            with self.scope.blaming(entity, "key"):
                self.columns.lookup(code, part)
        if entity.time:
            with self.scope.blaming(entity, "time"):
                self.time_field(code, entity.time)

    def _pin(self, entity: Entity) -> None:
        """Its table becomes a subquery, so that joins, key checks and raw SQL all see the same rows."""
        code, tests = entity.code, list[exp.Expr]()
        used, table = self.pinned_by[code], exp.alias_(self.tables[code], code, table=True, quoted=True)
        if entity.latest:
            with self.scope.blaming(entity, "latest"):
                field = self.columns.field(code, entity.latest, used)
                tests.append(field.eq(exp.select(exp.Max(this=field.copy())).from_(table.copy()).subquery()))
        if entity.where:
            with self.scope.blaming(entity, "where"):
                test = self.columns.bind(self.columns.expression(entity.where), [code], used)
                if others := {owner for owner, _ in used} - {code}:
                    used.clear()
                    raise SqlFault(f"An entity's `where` reads its own fields only, and not {min(others)}.")
                tests.append(exact(test))
        if tests:
            select = exp.select("*").from_(table).where(*tests)
            for column in select.find_all(exp.Column):
                column.set("table", exp.to_identifier(code, quoted=True))
            self.tables[code] = select.subquery()

    def _join(self, join: Join) -> None:
        ends = [join.source, join.target]
        for key, code in zip(("from", "to"), ends, strict=True):
            with self.scope.blaming(join, key):
                if code not in self.entities:
                    raise SqlFault(f"'{code}' is not a published entity.", "bad_join_end")
        if not set(ends) <= set(self.entities):
            return
        with self.scope.blaming(join, "on"):
            if join.source == join.target:
                raise SqlFault("To join a table to itself, declare a second entity on it.", "bad_join_end")
            used: Used = set()
            on = self.columns.bind(self.columns.expression(join.on), ends, used).unnest()
            if {entity for entity, _ in used} != set(ends):
                raise SqlFault(f"ON must read {join.source} and {join.target}, and no other entity.")
            terms = list(on.flatten()) if isinstance(on, exp.And) else [on]
            equal = [(one.left, one.right) for one in terms if isinstance(one, exp.EQ)]
            equal += [pair[::-1] for pair in equal]
            single = {"many_to_one": [join.target], "one_to_many": [join.source], "one_to_one": ends}
            for end in single[join.cardinality]:
                self._check_single(end, equal)
            sides = [{slot(end).name} for end in ends]
            pairs = [pair for pair in equal if list(map(_tables, pair)) == sides]
            self.joins[join.code] = BoundJoin(on, pairs if len(pairs) == len(terms) else [], used)

    def _check_single(self, end: str, equal: list[tuple[exp.Expr, exp.Expr]]) -> None:
        """A cardinality is believed only if ON pins the whole key, which the data check finds unique."""
        key = self.entities[end].key
        pinned = [ours.unnest() for ours, theirs in equal if slot(end).name not in _tables(theirs)]
        loose = [part for part in key if self.columns.field(end, part, set()).unnest() not in pinned]
        if loose or not key:
            cause = f"ON has no equality on its key's {', '.join(loose)}" if key else "it declares no key"
            message = f"Several rows of {end} could match, and repeat the other side's: {cause}."
            raise SqlFault(message, "join_not_on_key")

    def _dimension(self, dimension: Dimension) -> None:
        with self.scope.blaming(dimension, "field"):
            used: Used = set()
            try:
                self.columns.field(dimension.entity, dimension.field, used)
            except SqlFault as fault:
                raise SqlFault(str(fault), "dimension_without_field") from None
            kind = self.columns.lookup(dimension.entity, dimension.field).type
            if kind is None or kind == "instant":
                advice = "holds instants; group by time with a grain" if kind else "needs a `type`"
                raise SqlFault(f"{dimension.entity}.{dimension.field} {advice}.", "bad_field_type")
            roles = {join.role for join in self.scope.members.joins}
            if unknown := [role for role in dimension.roles if role not in roles]:
                raise SqlFault(f"No join has the role '{unknown[0]}'.", "unknown_role")
            self.dimensions[dimension.code] = used


def _tables(tree: exp.Expr) -> set[str]:
    return {column.table for column in tree.find_all(exp.Column)}
