"""All that is asked of a release's data, whatever is queried."""

from collections.abc import Iterator

from assetmatch.semantic.audits.data import Data, Fault
from assetmatch.semantic.audits.keys import converts, join_fault, key_fault
from assetmatch.semantic.audits.literals import definition_faults, expression_faults, pin_faults
from assetmatch.semantic.audits.values import enum_faults
from assetmatch.semantic.compiler.paths import Graph
from assetmatch.semantic.day_formats import format_fault
from assetmatch.semantic.ontology.nodes import Entity, Join, Metric


def explain_entity(data: Data, entity: Entity) -> None:
    """Reads no row. Raises `Unavailable` if the table, or a column of it, is not there."""
    fields = ", ".join(data.field(entity.code, one.code) for one in entity.fields) or "1"
    data.warehouse.explain(f"SELECT {fields} FROM {data.table(entity.code)}")


def faults_of(data: Data, node: Entity | Join | Metric) -> Iterator[Fault]:
    match node:
        case Entity():
            yield from filter(None, [key_fault(data, node)])
            yield from pin_faults(data, node)
            for field in node.fields:
                yield from filter(None, [format_fault(data, node, field)])
                yield from enum_faults(data, node, field)
                yield from expression_faults(data, node, field)
        case Join():
            # The key of its to-one end is checked with that entity, which is enough unless ON converts it.
            graph, ends = Graph([node]), (node.source, node.target)
            for start, end in (ends, ends[::-1]):
                for [step] in graph.paths(start, end, upward=True):
                    if converts(data, step):
                        yield from filter(None, [join_fault(data, step)])
        case Metric():
            for one in node.definitions:
                yield from definition_faults(data, node, node.key(one))
