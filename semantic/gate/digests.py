"""What an approval is bound to: a definition's text, and the text of all that its numbers depend on."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from assetmatch.semantic.gate.definitions import Bound, Definitions
from assetmatch.semantic.gate.structure import Structure
from assetmatch.semantic.ontology.nodes import Dimension, Metric, reference
from assetmatch.semantic.ontology.parts import Parts, parts_of
from assetmatch.semantic.release import Measure
from assetmatch.workspace.store import digest

_DECISIVE = {
    "model": ("time_zone", "warehouse", "dialect"),
    "entity": ("table", "kind", "key", "time", "where", "latest"),
    "join": ("from", "to", "on", "cardinality", "role"),
    "dimension": ("entity", "field", "roles"),
}
"""By kind of part, the keys that go into a digest. For fields and metrics it is all but `_INCIDENTAL`."""
_INCIDENTAL = ("code", "state", "owner", "models")


class Basis(NamedTuple):
    digest: str
    parts: Parts
    """What went into the digest, for people to read."""

    def among(self, released: Parts) -> Parts:
        """The same parts as a release has them, less what the gate filled in from the catalog and config."""
        found = _decisive(released, self.parts)
        filled = ("type", "dialect", "warehouse")
        return {
            name: {k: v for k, v in keys.items() if v != "" and (k not in filled or k in self.parts[name])}
            for name, keys in found.items()
        }


def bases_of(structure: Structure, definitions: Definitions) -> dict[str, Basis]:
    """By definition key. Also turns red a listed dimension that two paths, or none, lead to."""
    scope, model = structure.scope, structure.scope.model
    bases: dict[str, Basis] = {}
    written = parts_of(scope.members.nodes)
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
        names = [f"metric:{code}", f"metric:{key}", reference(model), *map(reference, entities)]
        names += [f"field:{entity}.{field}" for entity, field in sorted(used)]
        names += [*(f"join:{one}" for one in sorted(joins)), *(f"dimension:{one[0]}" for one in dimensions)]
        parts = _decisive(written, names)
        for one in bound.inputs:
            parts |= bases[one].parts
        bases[key] = Basis(text, parts)
    return bases


def _decisive(parts: Parts, names: Iterable[str]) -> Parts:
    found: Parts = {}
    for name in filter(parts.__contains__, names):
        listed = _DECISIVE.get(name.partition(":")[0], parts[name].keys() - _INCIDENTAL)
        found[name] = {key: value for key, value in parts[name].items() if key in listed}
    return found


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
