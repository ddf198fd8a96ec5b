"""The nodes that belong to one model, and the problems found with them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from sqlglot import exp

from assetmatch.semantic.ontology.loading import Ontology, Problem
from assetmatch.semantic.ontology.nodes import (
    Definition,
    Dimension,
    Entity,
    Join,
    Metric,
    Model,
    Named,
    Note,
    reference,
)
from assetmatch.semantic.sql.parsing import SqlFault, parse
from assetmatch.workspace.errors import Refused

N = TypeVar("N", bound=Named)


def inputs_of(definition: Definition, dialect: str = "") -> list[str]:
    """The codes of the metrics that a definition is made of."""
    if definition.kind != "derived":
        return [code for code in (definition.of, definition.numerator, definition.denominator) if code]
    try:
        return list(dict.fromkeys(one.name for one in parse(definition.sql, dialect).find_all(exp.Column)))
    except SqlFault:
        return []


class Members:
    """Every node of a model, whatever its state. A node belongs if all that it needs does.

    One that points to nothing known belongs to the models of its file, so that a typing error is not lost.
    """

    def __init__(self, ontology: Ontology, model: Model) -> None:
        self._ontology, self._model = ontology, model
        self._entities, self._metrics = ontology.all(Entity), ontology.all(Metric)
        self.entities = [self._entities[code] for code in model.members if code in self._entities]
        self._files = {ontology.sources[reference(node)][0].path for node in (model, *self.entities)}
        self.joins = [one for one in ontology.all(Join).values() if self._has(one, [one.source, one.target])]
        absent = {one.role for one in ontology.all(Join).values()} - {one.role for one in self.joins}
        self.dimensions = [
            one
            for one in ontology.all(Dimension).values()
            if self._has(one, [one.entity]) and self._admits(one) and not absent.intersection(one.roles)
        ]
        self.metrics = []
        for metric in self._metrics.values():
            parts = list(self._parts(metric, set()))
            if self._has(metric, (one.entity for one in parts)) and all(map(self._admits, parts)):
                self.metrics.append(metric)
        held: list[Named] = [model, *self.entities, *self.joins, *self.dimensions, *self.metrics]
        references = set(map(reference, held))
        self.notes = [
            note
            for note in ontology.all(Note).values()
            if references & set(note.about)
            or (not set(note.about) & set(ontology.nodes) and self._has(note, []))
        ]
        self.nodes = [*held, *self.notes]

    def _has(self, node: Named, entities: Iterable[str]) -> bool:
        known = {code for code in entities if code in self._entities}
        if known:
            return known <= set(self._model.members)
        return self._ontology.sources[reference(node)][0].path in self._files

    def _admits(self, node: Metric | Dimension) -> bool:
        return not node.models or self._model.code in node.models

    def _parts(self, metric: Metric, seen: set[str]) -> Iterator[Metric]:
        seen.add(metric.code)
        yield metric
        for code in inputs_of(metric, self._model.dialect or ""):
            if code in self._metrics and code not in seen:
                yield from self._parts(self._metrics[code], seen)


class Scope:
    """The members that would be released: the published ones and, with `drafts`, the drafts."""

    def __init__(self, ontology: Ontology, model: Model, engine: str, *, drafts: bool = False) -> None:
        self.ontology, self.model, self.engine = ontology, model, engine
        self.dialect = model.dialect or engine
        self.members = Members(ontology, model)
        self.problems: list[Problem] = []
        self._states = ("published", "draft") if drafts else ("published",)
        self.entities = self._live(self.members.entities)
        self.joins = self._live(self.members.joins)
        self.dimensions = self._live(self.members.dimensions)
        self.metrics = self._live(self.members.metrics)
        self.notes = self._live(note for note in self.members.notes if note.load != "never")

    def red(self, rule: str, message: str, node: Named, *keys: str | int) -> None:
        self._add(Problem("red", rule, self.ontology.place(node, *keys), f"{reference(node)}: {message}"))

    def yellow(self, rule: str, message: str, node: Named, *keys: str | int) -> None:
        self._add(Problem("yellow", rule, self.ontology.place(node, *keys), f"{reference(node)}: {message}"))

    @contextmanager
    def blaming(self, node: Named, *keys: str | int) -> Iterator[None]:
        """A fault in the block ends it, and is red at that key of the node."""
        try:
            yield
        except (SqlFault, Refused) as fault:
            if not any(f"'{code}'" in str(fault) for code in self.ontology.broken):
                self.red(fault.rule, str(fault), node, *keys)

    def _add(self, problem: Problem) -> None:
        if problem not in self.problems:
            self.problems.append(problem)

    def _live(self, nodes: Iterable[N]) -> dict[str, N]:
        return {node.code: node for node in nodes if node.state in self._states}
