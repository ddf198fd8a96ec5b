"""The nodes that belong to one model, and the problems found with them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from assetmatch.semantic.ontology.loading import Keys, Light, Problem
from assetmatch.semantic.ontology.nodes import Dimension, Entity, Join, Metric, Model, Named, Note, reference
from assetmatch.semantic.ontology.working import Working
from assetmatch.semantic.sql.parsing import SqlFault
from assetmatch.workspace.errors import Refused, did_you_mean

N = TypeVar("N", bound=Named)


class Members:
    """Every node of a model, whatever its state."""

    def __init__(self, nodes: list[Named]) -> None:
        self.nodes = nodes
        self.entities, self.joins, self.notes = self._all(Entity), self._all(Join), self._all(Note)
        self.dimensions, self.metrics = self._all(Dimension), self._all(Metric)

    def _all(self, kind: type[N]) -> list[N]:
        return [one for one in self.nodes if isinstance(one, kind)]


class Scope:
    """The members that would be released: the published ones and, with `drafts`, the drafts."""

    def __init__(self, working: Working, model: Model, engine: str, *, drafts: bool = False) -> None:
        self.working, self.ontology, self.model, self.engine = working, working.ontology, model, engine
        self.dialect = model.dialect or engine
        self.members = Members(working.members(model.code))
        hidden = working.membership.hidden_from([model.code])
        self.nameable = {key: node for key, node in self.ontology.nodes.items() if key not in hidden}
        """What a message may speak of: the nodes that all who see this model may know of."""
        self.problems: list[Problem] = []
        self._states = ("published", "draft") if drafts else ("published",)
        self.entities = self._live(self.members.entities)
        self.joins = self._live(self.members.joins)
        self.dimensions = self._live(self.members.dimensions)
        self.metrics = self._live(self.members.metrics)
        self.notes = self._live(note for note in self.members.notes if note.load != "never")

    def red(self, rule: str, message: str, node: Named, *keys: str | int) -> None:
        self._add("red", rule, message, node, keys)

    def yellow(self, rule: str, message: str, node: Named, *keys: str | int) -> None:
        self._add("yellow", rule, message, node, keys)

    def hint(self, code: str, kind: type[Named]) -> str:
        return did_you_mean(code, (one.code for one in self.nameable.values() if isinstance(one, kind)))

    @contextmanager
    def blaming(self, node: Named, *keys: str | int) -> Iterator[None]:
        """A fault in the block ends it, and is red at that key of the node."""
        try:
            yield
        except (SqlFault, Refused) as fault:
            if not any(f"'{code}'" in str(fault) for code in self.ontology.broken):
                self.red(fault.rule, str(fault), node, *keys)

    def _add(self, light: Light, rule: str, message: str, node: Named, keys: Keys) -> None:
        blamed = reference(node)
        problem = Problem(light, rule, self.ontology.place(node, *keys), f"{blamed}: {message}", blamed)
        if problem not in self.problems:
            self.problems.append(problem)

    def _live(self, nodes: Iterable[N]) -> dict[str, N]:
        return {node.code: node for node in nodes if node.state in self._states}
