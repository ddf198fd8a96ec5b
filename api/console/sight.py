"""Which nodes a principal may know of."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from assetmatch.api.problems import relative
from assetmatch.semantic.access import Principal
from assetmatch.semantic.gate.scope import Members, inputs_of
from assetmatch.semantic.ontology.loading import Ontology, Problem, load_ontology
from assetmatch.semantic.ontology.nodes import Dimension, Domain, Join, Metric, Model, Named, Note, reference
from assetmatch.workspace.errors import AssetMatchError
from assetmatch.workspace.folder import Workspace

_HINT = re.compile(r" Did you mean '(?:\w+:)?(\w+)'\?")
_LISTS = {"models": "model:", "dimensions": "dimension:", "about": ""}
_ELSEWHERE = "A file that you may not see has a fault. Ask an admin."


class Sight:
    """A node is hidden if no model that the principal sees has it, and it is tied to one that they do not."""

    def __init__(self, workspace: Workspace, principal: Principal, ontology: Ontology | None = None) -> None:
        self._workspace, self._principal = workspace, principal
        self.ontology = ontology = ontology or load_ontology(workspace)
        members = {model: Members(ontology, model).nodes for model in ontology.all(Model).values()}
        self.models = {
            model.code: [*map(reference, nodes)] for model, nodes in members.items() if principal.sees(model)
        }
        """The references of each visible model's nodes."""
        seen = {one for references in self.models.values() for one in references}
        closed = [model for model in members if model.code not in self.models]
        self.hidden = {reference(node) for model in closed for node in members[model]} - seen
        closed_files = {ontology.sources[reference(model)][0].path for model in closed}
        loose = {key: node for key, node in ontology.nodes.items() if key not in seen}
        while more := {
            key
            for key, node in loose.items()
            if key not in self.hidden
            and (
                self.hidden.intersection(needs(node))
                or (ontology.sources[key][0].path in closed_files and not isinstance(node, Domain))
            )
        }:
            self.hidden |= more

    def unseen_items(self, node: Named) -> dict[str, list[str]]:
        """A visible node can list hidden ones. By key, the items that are kept from the principal."""
        lists = {key: (prefix, getattr(node, key, None) or ()) for key, prefix in _LISTS.items()}
        found = {
            key: [one for one in items if prefix + one in self.hidden]
            for key, (prefix, items) in lists.items()
        }
        return {key: items for key, items in found.items() if items}

    def screened(self, text: str) -> str:
        """A message of the gate's, without what it says of hidden nodes and of their files."""
        if not self._principal.admin:
            codes = {one.partition(":")[2] for one in self.hidden}
            text = _HINT.sub(lambda hint: "" if hint[1] in codes else hint[0], text)
            for problem in self.ontology.problems:
                text = text if self._is_open(problem) else text.replace(str(problem), _ELSEWHERE)
        return relative(self._workspace, text)

    def screened_problem(self, problem: Problem) -> Problem:
        if problem in self.ontology.problems and not self._is_open(problem):
            return Problem("red", problem.rule, "models/", _ELSEWHERE)
        return Problem(problem.light, problem.rule, *map(self.screened, (problem.where, problem.message)))

    @contextmanager
    def screening(self) -> Iterator[None]:
        try:
            yield
        except AssetMatchError as error:
            raise type(error)(error.rule, self.screened(error.message), error.allowed) from None

    def _is_open(self, problem: Problem) -> bool:
        """A file that cannot be read may be anyone's, so it must show a visible model and nothing hidden."""
        there = [
            key
            for key, (file, _) in self.ontology.sources.items()
            if problem.where.startswith(f"{file.path},")
        ]
        is_mine = any(key in nodes for nodes in self.models.values() for key in there)
        return self._principal.admin or (is_mine and self.hidden.isdisjoint(there))


def needs(node: Named) -> list[str]:
    """The references of the nodes that this one is built on."""
    match node:
        case Model():
            return [*(f"entity:{code}" for code in node.members), f"domain:{node.domain}"]
        case Join():
            return [f"entity:{node.source}", f"entity:{node.target}"]
        case Dimension():
            return [f"entity:{node.entity}", *(f"model:{code}" for code in node.models)]
        case Metric():
            inputs = [f"metric:{code}" for one in node.definitions for code in inputs_of(one)]
            dimensions = [f"dimension:{code}" for code in node.dimensions or ()]
            models = [f"model:{code}" for code in node.models]
            return [*(f"entity:{one.entity}" for one in node.definitions), *inputs, *dimensions, *models]
        case Note():
            return list(node.about)
    return []
