"""The checks that ask the warehouse: that the SQL runs there, keys are unique, and dates look as declared."""

from collections.abc import Iterator
from contextlib import contextmanager

from assetmatch.semantic.answer import plan_intent, undated_metrics
from assetmatch.semantic.compiler.dialects import DIALECTS
from assetmatch.semantic.compiler.lowering import compile_plan
from assetmatch.semantic.day_formats import format_fault
from assetmatch.semantic.engines import Warehouse
from assetmatch.semantic.gate.definitions import place_of
from assetmatch.semantic.gate.scope import Scope
from assetmatch.semantic.intent import Intent
from assetmatch.semantic.ontology.nodes import Entity, Named
from assetmatch.semantic.release import Fragments, Handwritten, Release
from assetmatch.workspace.errors import Refused, Unavailable

_ANY_DAY = "2000-01-01"


class DataChecks:
    def __init__(self, scope: Scope, release: Release, fragments: Fragments, warehouse: Warehouse) -> None:
        self._scope, self._release, self._sql, self._warehouse = scope, release, fragments, warehouse

    def run(self) -> None:
        before = len(self._scope.problems)
        for entity in self._release.entities:
            with self._asking(entity, "table"):
                fields = ", ".join(self._field(entity, one.code) for one in entity.fields) or "1"
                self._warehouse.explain(f"SELECT {fields} FROM {self._sql.tables[entity.code]} AS t")
                self._key(entity)
                self._formats(entity)
        if any(one.rule == "sql_failed" for one in self._scope.problems[before:]):
            return  # Every join and metric on that table would fail in the same way.
        for join in self._release.joins:
            with self._asking(join, "on"):
                on = self._sql.joins[join.code].sql.format_map({join.source: "a", join.target: "b"})
                tables = self._sql.tables[join.source], self._sql.tables[join.target]
                self._warehouse.explain(f"SELECT 1 FROM {tables[0]} AS a JOIN {tables[1]} AS b ON {on}")
        self._metrics()

    def _key(self, entity: Entity) -> None:
        if not entity.key:
            return
        parts = [self._field(entity, code) for code in entity.key]
        # A row with no key is met by no join.
        known = " AND ".join(f"{part} IS NOT NULL" for part in parts)
        rows = f"FROM {self._sql.tables[entity.code]} AS t WHERE {known}"
        if self._warehouse.select(
            f"SELECT 1 {rows} GROUP BY {', '.join(parts)} HAVING COUNT(*) > 1 LIMIT 1"
        ).rows:
            message = f"the data has several rows with the same {', '.join(entity.key)}."
            self._scope.red("key_not_unique", message, entity, "key")

    def _formats(self, entity: Entity) -> None:
        dialect = DIALECTS[self._scope.engine]
        for field in entity.fields:
            if fault := format_fault(self._warehouse, self._sql, dialect, entity.code, field, every_row=True):
                self._scope.red("bad_time_field", fault, entity, "fields")

    def _metrics(self) -> None:
        for metric in self._release.indicators:
            for one in metric.definitions:
                compiled = self._sql.definitions[metric.key(one)]
                groups = compiled.dimensions if isinstance(compiled, Handwritten) else ()
                layer = None if one is metric else one.layer
                day = None if metric.code in undated_metrics(self._release, self._sql, layer) else _ANY_DAY
                intent = Intent((metric.code,), groups, start=day, end=day, data_layer=layer)
                with self._asking(metric, *place_of(metric, one)):
                    plan = plan_intent(self._release, self._sql, intent, 1)
                    dialect = DIALECTS[self._scope.engine]
                    self._warehouse.explain(compile_plan(self._release, self._sql, dialect, plan))

    def _field(self, entity: Entity, code: str) -> str:
        return self._sql.fields[f"{entity.code}.{code.lower()}"].format_map({entity.code: "t"})

    @contextmanager
    def _asking(self, node: Named, *keys: str | int) -> Iterator[None]:
        try:
            yield
        except Refused as refusal:
            if refusal.rule != "definition_break":
                self._scope.yellow(refusal.rule, refusal.message, node, *keys)
        except Unavailable as error:
            if error.rule == "unavailable":
                raise
            if error.rule == "timeout":
                self._scope.yellow("data_unchecked", "its data check ran out of time.", node, *keys)
            else:
                self._scope.red("sql_failed", error.message, node, *keys)
