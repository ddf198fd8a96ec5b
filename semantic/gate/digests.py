"""What an approval is bound to: a definition's text, and the text of all that its numbers depend on."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from assetmatch.semantic.gate.definitions import Bound, Definitions
from assetmatch.semantic.gate.structure import Structure
from assetmatch.semantic.ontology.nodes import Dimension, Metric, reference
from assetmatch.semantic.release import Measure
from assetmatch.workspace.store import digest


class Basis(NamedTuple):
    digest: str
    nodes: set[str]
    """The references of the nodes that went into the digest."""


def bases_of(structure: Structure, definitions: Definitions) -> dict[str, Basis]:
    """By definition key. Also turns red a listed dimension that two paths, or none, lead to."""
    scope, model = structure.scope, structure.scope.model
    bases: dict[str, Basis] = {}
    for key, bound in definitions.bound.items():
        code, _, layer = key.partition("@")
        metric = scope.metrics[code]
        used, joins, dimensions = set(bound.used), set(bound.joins), []
        for dimension, way in _reached(structure, metric, bound, primary=not layer):
            dimensions.append((dimension.code, dimension.entity, dimension.field, dimension.roles))
            used |= structure.dimensions[dimension.code]
            joins.update(way)
        used = used.union(*(structure.joins[one].used for one in joins if one in structure.joins))
        used = used.union(*(structure.pinned_by[entity] for entity, _ in used))
        entities = [scope.entities[one] for one in sorted({entity for entity, _ in used})]
        text = digest(
            replace(metric, state="draft", owner="", secondary=(), models=()),
            metric.in_layer(layer) if layer else None,
            [bases[one].digest for one in bound.inputs],
            [(one.code, one.table, one.kind, one.key, one.time, *one.pins) for one in entities],
            [(entity, scope.entities[entity].field(field)) for entity, field in sorted(used)],
            [
                (j.source, j.target, j.on, j.cardinality, j.role)
                for j in map(scope.joins.__getitem__, sorted(joins))
            ],
            sorted(dimensions),
            (model.time_zone, model.warehouse, model.dialect),
        )
        nodes = {f"metric:{code}", *map(reference, entities), *(f"join:{one}" for one in joins)}
        nodes |= {f"dimension:{one[0]}" for one in dimensions}
        bases[key] = Basis(text, nodes.union(*(bases[one].nodes for one in bound.inputs)))
    return bases


def _reached(
    structure: Structure, metric: Metric, bound: Bound, *, primary: bool
) -> Iterator[tuple[Dimension, list[str]]]:
    if not isinstance(bound.shape, Measure):
        return
    scope, start = structure.scope, bound.shape.entity
    for code in structure.dimensions:
        dimension = scope.dimensions[code]
        if metric.dimensions is not None and code not in metric.dimensions:
            continue
        paths = structure.graph.paths(start, dimension.entity, dimension.roles)
        first, second = next(paths, None), next(paths, None)
        # A summary table is expected to lack some of the metric's dimensions.
        if second is not None or (first is None and primary and metric.dimensions is not None):
            with scope.blaming(dimension, "entity"):
                structure.graph.path(start, dimension.entity, dimension.roles)
        elif first is not None:
            yield dimension, [step.join for step in first]
