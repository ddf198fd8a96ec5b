"""What one principal may know of `models/`: which models, which nodes, which of their items, which faults."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from assetmatch.semantic.ontology.loading import MODELS, Fault, Problem
from assetmatch.semantic.ontology.members import inputs_of
from assetmatch.semantic.ontology.nodes import (
    Definition,
    Entity,
    Metric,
    Model,
    Named,
    Note,
    Placed,
    reference,
)
from assetmatch.semantic.ontology.working import Working

if TYPE_CHECKING:
    from assetmatch.semantic.access import Principal

_ELSEWHERE = "A part of the files that you may not see has a fault. Ask an admin."


class Visibility:
    def __init__(self, working: Working, principal: "Principal") -> None:
        self.working, self.principal = working, principal
        self.models = {code: one for code, one in working.membership.models.items() if principal.sees(one)}
        self.deleted_models = {
            one.node.code: one.node
            for one in working.deleted.values()
            if isinstance(one.node, Model) and principal.sees(one.node)
        }

    @cached_property
    def hidden(self) -> frozenset[str]:
        """The references of the written nodes that are kept from the principal."""
        if self.principal.sees_all:
            return frozenset()
        files = self.working.membership.files
        return self._restricted | {key for key, name in files.items() if name in self.working.unknown_files}

    @cached_property
    def hidden_in_releases(self) -> frozenset[str]:
        """Releases also hold nodes that have since been deleted, and fields that have since been hidden."""
        if self.principal.sees_all:
            return frozenset()
        deleted = {
            key
            for key, one in self.working.deleted.items()
            if one.kept_to is not None and self.models.keys().isdisjoint(one.kept_to)
        }
        fields = {
            f"field:{entity.code}.{field.code.lower()}"
            for entity in self.working.membership.nodes.values()
            if isinstance(entity, Entity)
            for field in entity.fields
            if field.hidden
        }
        return self._restricted | deleted | fields

    @cached_property
    def nodes(self) -> dict[str, Named]:
        return {key: node for key, node in self.working.ontology.nodes.items() if key not in self.hidden}

    def members(self, code: str) -> list[Named]:
        """A visible model's nodes, as they are shown."""
        return [self.shown(one) for one in self.working.members(code) if reference(one) not in self.hidden]

    def models_of(self, key: str) -> list[str]:
        return [code for code in self.working.membership.holders(key) if code in self.models]

    def unseen_items(self, node: Named) -> dict[str, list[Any]]:
        """A visible node can list hidden ones. By key, the items that are kept from the principal."""
        found: dict[str, list[Any]] = {}
        if isinstance(node, Placed):
            found["models"] = [code for code in node.models if f"model:{code}" in self.hidden]
        if isinstance(node, Note):
            found["about"] = [key for key in node.about if key in self.hidden]
        if isinstance(node, Metric):
            found["dimensions"] = [one for one in node.dimensions or () if f"dimension:{one}" in self.hidden]
            found["secondary"] = [one for one in node.secondary if self._is_built_on_hidden(one)]
        return {key: items for key, items in found.items() if items}

    def shown(self, node: Named) -> Named:
        """Without its unseen items."""
        kept = {
            key: tuple(one for one in getattr(node, key) if one not in unseen)
            for key, unseen in self.unseen_items(node).items()
        }
        return replace(node, **kept)

    def faults(self, code: str | None = None) -> list[Problem]:
        """Those that concern one model or, with no code, anything that the principal sees."""
        working = self.working
        concerning = [fault for one in ([code] if code else self.models) for fault in working.faults_of(one)]
        listed = (
            fault
            for fault in working.ontology.faults
            if fault in concerning
            or (not code and (self._may_read(fault) or working.unknown_files.intersection(fault.files)))
        )
        return list(dict.fromkeys(map(self._told, listed)))

    def own_faults(self) -> list[Problem]:
        """Those that concern the models which the principal answers for."""
        owned = (code for code, model in self.models.items() if self.principal.owns(model))
        return list(dict.fromkeys(fault for code in owned for fault in self.faults(code)))

    def problems(self, problems: Iterable[Problem]) -> list[Problem]:
        """Of a gate's, those that blame no hidden node."""
        return [one for one in problems if one.node not in self.hidden]

    @cached_property
    def _restricted(self) -> frozenset[str]:
        return self.working.membership.hidden_from(self.models)

    def _is_built_on_hidden(self, definition: Definition) -> bool:
        inputs = [f"entity:{definition.entity}", *(f"metric:{code}" for code in inputs_of(definition))]
        return not self.hidden.isdisjoint(inputs)

    def _may_read(self, fault: Fault) -> bool:
        """A fault's message quotes its file, so all that the file holds must be visible."""
        closed = {self.working.membership.files[key] for key in self.hidden} | self.working.unknown_files
        return self.principal.sees_all or closed.isdisjoint(fault.files)

    def _told(self, fault: Fault) -> Problem:
        if self._may_read(fault):
            return fault.problem
        own = {self.working.membership.files[f"model:{code}"] for code in self.models}
        where = fault.problem.where if fault.files[0] in own else f"{MODELS}/"
        return Problem("red", "bad_model", where, _ELSEWHERE)
