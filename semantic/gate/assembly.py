"""Putting a release together from what is bound and approved."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from assetmatch.semantic.gate.definitions import Definitions, place_of
from assetmatch.semantic.gate.structure import Structure
from assetmatch.semantic.ontology.nodes import Metric, Note, reference
from assetmatch.semantic.release import Approval, Condition, Fragments, Release, ReleasedModel
from assetmatch.semantic.sql.parsing import exact, render, template


@dataclass(frozen=True)
class Assembly:
    structure: Structure
    definitions: Definitions
    approvals: Mapping[str, Approval]
    """By definition key. A definition without one is left out."""

    def release(self) -> Release:
        scope, model = self.structure.scope, self.structure.scope.model
        metrics = tuple(self._metric(one) for one in scope.metrics.values() if one.code in self.approvals)
        entities = tuple(
            replace(one, fields=tuple(field for field in one.fields if not field.hidden))
            for one in self.structure.entities.values()
        )
        # Without the codes of other models, which may be restricted.
        joins = tuple(replace(one, models=()) for one in scope.joins.values())
        dimensions = tuple(replace(one, models=()) for one in scope.dimensions.values())
        held = {
            reference(node) for nodes in ([model], metrics, entities, joins, dimensions) for node in nodes
        }
        notes: list[Note] = [
            replace(note, about=about, models=())
            for note in scope.notes.values()
            if (about := tuple(one for one in note.about if one in held))
        ]
        return Release(
            ReleasedModel(
                code=model.code,
                name=model.name or model.code,
                version="",
                domain=model.domain,
                default_grain=model.default_grain,
                description=model.description,
                owner=model.owner,
                time_zone=model.time_zone,
                warehouse=model.warehouse,
                dialect=scope.dialect,
                primary=tuple(code for code in model.primary if code in scope.entities),
            ),
            entities,
            dimensions,
            metrics,
            joins,
            model_knowledge=tuple(note for note in notes if note.load == "always"),
            knowledge_pool=tuple(note for note in notes if note.load == "auto"),
            approvals=dict(self.approvals),
            reads={one.code: tuple(sorted(self.reads(one.code))) for one in metrics},
        )

    def fragments(self, engine: str) -> Fragments | None:
        """None if some SQL does not fit the engine, which is red if that is the model's own."""
        structure, scope = self.structure, self.structure.scope
        sql = Fragments({}, {}, {}, {}, keeps_meaning=True)
        before = len(scope.problems)
        for code, table in structure.tables.items():
            with scope.blaming(scope.entities[code], "where"):
                sql.tables[code] = render(table, engine)
        for (entity, code), tree in structure.fields.items():
            with scope.blaming(scope.entities[entity], "fields"):
                sql.fields[f"{entity}.{code.lower()}"] = template(tree, engine)
        for code, join in structure.joins.items():
            with scope.blaming(scope.joins[code], "on"):
                pairs = [[template(exact(side.copy()), engine) for side in pair] for pair in join.pairs]
                on = template(exact(join.on.copy()), engine)
                sql.joins[code] = Condition(on, tuple((ours, theirs) for ours, theirs in pairs))
        for metric in scope.metrics.values():
            for one in metric.definitions:
                if (key := metric.key(one)) in self.approvals:
                    with scope.blaming(metric, *place_of(metric, one)):
                        sql.definitions[key] = self.definitions.bound[key].rendered(engine)
        fits = len(scope.problems) == before
        if engine != scope.engine:
            del scope.problems[before:]
        return sql if fits else None

    def reads(self, key: str) -> set[str]:
        """The ids of the catalog fields that a definition's number is made from."""
        bound, entities = self.definitions.bound[key], self.structure.entities
        joins = [self.structure.joins[code].used for code in bound.joins if code in self.structure.joins]
        used = bound.used.union(*joins)
        used = used.union(*(self.structure.pinned_by[entity] for entity, _ in used))
        fields = ((entities[entity], entities[entity].field(code)) for entity, code in used)
        own = {f"{entity.table}.{field.column}" for entity, field in fields if field and field.column}
        return own.union(*map(self.reads, bound.inputs))

    def _metric(self, metric: Metric) -> Metric:
        listed, live = metric.dimensions, self.structure.scope.dimensions
        return replace(
            metric,
            models=(),
            dimensions=None if listed is None else tuple(code for code in listed if code in live),
            secondary=tuple(one for one in metric.secondary if metric.key(one) in self.approvals),
        )
