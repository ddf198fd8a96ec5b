"""The checks that ask the warehouse: that the SQL runs there, and that the data is as the model says."""

from collections.abc import Iterator
from contextlib import contextmanager

from assetmatch.semantic.answer import is_undated, plan_intent
from assetmatch.semantic.audits.data import Data
from assetmatch.semantic.audits.releases import explain_entity, faults_of
from assetmatch.semantic.compiler.dialects import DIALECTS
from assetmatch.semantic.compiler.lowering import compile_plan
from assetmatch.semantic.engines import Warehouse
from assetmatch.semantic.gate.definitions import place_of
from assetmatch.semantic.gate.scope import Scope
from assetmatch.semantic.intent import Intent
from assetmatch.semantic.ontology.nodes import Entity, Join, Metric, Named
from assetmatch.semantic.release import Fragments, Handwritten, Release
from assetmatch.workspace.errors import Refused, Unavailable

_ANY_DAY = "2000-01-01"


class DataChecks:
    def __init__(self, scope: Scope, release: Release, fragments: Fragments, warehouse: Warehouse) -> None:
        self._scope, self._release, self._sql, self._warehouse = scope, release, fragments, warehouse
        self._data = Data(release, fragments, DIALECTS[scope.engine], warehouse)

    def run(self) -> None:
        before = len(self._scope.problems)
        for entity in self._release.entities:
            with self._asking(entity, "table"):
                explain_entity(self._data, entity)
                self._audit(entity)
        if any(one.rule == "sql_failed" for one in self._scope.problems[before:]):
            return  # Every join and metric on that table would fail in the same way.
        for join in self._release.joins:
            with self._asking(join, "on"):
                on = self._sql.joins[join.code].sql.format_map({join.source: "a", join.target: "b"})
                tables = self._sql.tables[join.source], self._sql.tables[join.target]
                self._warehouse.explain(f"SELECT 1 FROM {tables[0]} AS a JOIN {tables[1]} AS b ON {on}")
                self._audit(join)
        for metric in self._release.indicators:
            self._explain(metric)
            with self._asking(metric):
                self._audit(metric)

    def _audit(self, node: Entity | Join | Metric) -> None:
        for fault in faults_of(self._data, node):
            light = self._scope.red if fault.blocks else self._scope.yellow
            light(fault.rule, fault.message, fault.node, fault.key)

    def _explain(self, metric: Metric) -> None:
        for one in metric.definitions:
            compiled = self._sql.definitions[metric.key(one)]
            groups = compiled.dimensions if isinstance(compiled, Handwritten) else ()
            layer = None if one is metric else one.layer
            day = None if is_undated(self._release, self._sql, layer, metric) else _ANY_DAY
            intent = Intent((metric.code,), groups, start=day, end=day, data_layer=layer)
            with self._asking(metric, *place_of(metric, one)):
                plan = plan_intent(self._release, self._sql, intent, 1)
                self._warehouse.explain(compile_plan(self._release, self._sql, self._data.dialect, plan))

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
