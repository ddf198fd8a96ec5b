"""One pass of the gate over a model."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from assetmatch.catalogs.model import Table
from assetmatch.catalogs.stored import TablesById
from assetmatch.semantic.engines import connect, engine_of
from assetmatch.semantic.gate.assembly import Assembly
from assetmatch.semantic.gate.checks import CHECKS
from assetmatch.semantic.gate.data import DataChecks
from assetmatch.semantic.gate.definitions import Definitions, place_of
from assetmatch.semantic.gate.digests import bases_of
from assetmatch.semantic.gate.scope import Scope
from assetmatch.semantic.gate.structure import Structure
from assetmatch.semantic.ontology.approvals import read_approvals
from assetmatch.semantic.ontology.loading import Problem
from assetmatch.semantic.ontology.nodes import ENGINES, Model, Placed, reference
from assetmatch.semantic.ontology.parts import compare
from assetmatch.semantic.ontology.working import Working
from assetmatch.semantic.release import Approval, Fragments, Release, open_release
from assetmatch.workspace.errors import BadInput, Refused, Unavailable
from assetmatch.workspace.folder import CATALOG, Workspace

_MOST_NAMED = 3


@dataclass(frozen=True)
class Verdict:
    problems: list[Problem]
    """Red first. Faults in reading the files are not among them: see `Working.faults_of`."""
    release: Release | None
    """None if anything is red, or a file that concerns the model has a fault."""
    fragments: dict[str, Fragments]


def current_catalog(workspace: Workspace) -> Mapping[str, Table]:
    shelf = workspace.shelf(CATALOG)
    return TablesById(shelf.open()) if shelf.ids() else {}


class Review:
    """A model bound to the catalog. Building it runs every check that needs no warehouse."""

    def __init__(
        self,
        workspace: Workspace,
        working: Working,
        model: Model,
        catalog: Mapping[str, Table] | None = None,
        *,
        drafts: bool = False,
    ) -> None:
        self._workspace = workspace
        self._catalog = current_catalog(workspace) if catalog is None else catalog
        self.scope = Scope(working, model, engine_of(workspace, model.warehouse), drafts=drafts)
        for check in CHECKS:
            check(self.scope)
        self.structure = Structure(self.scope, self._catalog, workspace.config.semantic.functions)
        self.definitions = Definitions(self.structure)
        self.bases = bases_of(self.structure, self.definitions)
        self._faults = working.faults_of(model.code)
        self.last_approvals = {one.definition: one for one in read_approvals(workspace, model.code)}
        """A later approval supersedes an earlier one, so going back to an old text needs a new review."""
        self.approvals = {
            key: one.approval
            for key, one in self.last_approvals.items()
            if key in self.bases and one.digest == self.bases[key].digest
        }
        """Those that still hold, by definition key."""

    def assembly(self, *, unapproved: bool = False) -> Assembly:
        kept: dict[str, Approval] = {}
        for key, bound in self.definitions.bound.items():
            if (unapproved or key in self.approvals) and all(one in kept for one in bound.inputs):
                kept[key] = self.approvals.get(key) or Approval(key, "", "", "")
        return Assembly(self.structure, self.definitions, kept)

    def verdict(self) -> Verdict:
        scope = self.scope
        # Unapproved SQL is tried as well, so that a reviewer never approves what cannot run.
        trial = self.assembly(unapproved=True)
        if sql := trial.fragments(scope.engine):
            self._check_data(trial.release(), sql)
        self._check_approvals()
        self._check_kept_elsewhere()
        problems = [*scope.problems, *self._faults_in_drafts()]
        problems.sort(key=lambda one: one.light != "red")
        if self._faults or (problems and problems[0].light == "red"):
            return Verdict(problems, None, {})
        assembly = self.assembly()
        rendered = {engine: assembly.fragments(engine) for engine in ENGINES}
        return Verdict(problems, assembly.release(), {engine: sql for engine, sql in rendered.items() if sql})

    def _check_approvals(self) -> None:
        scope = self.scope
        for metric in scope.metrics.values():
            for one in metric.definitions:
                key = metric.key(one)
                if key in self.approvals or key not in self.bases:
                    continue
                why = self._why_unapproved(key)
                message = f"{why}. Run `assetmatch model approve {scope.model.code} {metric.code}`."
                if one is metric:
                    scope.red("not_approved", message, metric)
                else:
                    scope.yellow(
                        "not_approved", f"layer {one.layer}: {message}", metric, *place_of(metric, one)
                    )
        for key, bound in self.definitions.bound.items():
            if key in scope.metrics and (
                lost := [k for k in bound.inputs if "@" in k and k not in self.approvals]
            ):
                scope.red("not_approved", f"it needs {lost[0]}, which is not approved.", scope.metrics[key])

    def _check_kept_elsewhere(self) -> None:
        """The next release would lose what the last one took from another, restricted model's file."""
        scope, membership = self.scope, self.scope.working.membership
        with suppress(BadInput, Refused):
            for key in map(reference, open_release(self._workspace, scope.model.code).release.nodes):
                node = scope.ontology.nodes.get(key)
                if not isinstance(node, Placed) or node.models or key in membership.held[scope.model.code]:
                    continue
                if homes := sorted(membership.kept_by(membership.files[key]) - {scope.model.code}):
                    listed = ", ".join([*homes, scope.model.code])
                    message = f"it stays in {homes[0]} from now on. To share it, write `models: [{listed}]`."
                    scope.yellow("kept_elsewhere", message, node)

    def _why_unapproved(self, key: str) -> str:
        if not (last := self.last_approvals.get(key)):
            return "not approved"
        changes = compare(last.parts, self.bases[key].parts) if last.parts else []
        named = [
            f"its {', '.join(one.keys)}" if one.node == f"metric:{key}" else one.node
            for one in changes
            if one.change != "removed"
        ]
        what = ", ".join(named[:_MOST_NAMED]) + (" and more" if len(named) > _MOST_NAMED else "")
        return f"{what or 'it, or something that it depends on,'} changed since its approval"

    def _check_data(self, release: Release, sql: Fragments) -> None:
        scope = self.scope
        # What is red already would only fail again there, in the engine's words.
        if not scope.entities or self._faults or any(one.light == "red" for one in scope.problems):
            release = self._sound_entities(release)
        try:
            with connect(self._workspace, scope.model.warehouse) as warehouse:
                DataChecks(scope, release, sql, warehouse).run()
        except Unavailable as error:
            scope.yellow("data_unchecked", f"its keys were not checked. {error.message}", scope.model)

    def _sound_entities(self, release: Release) -> Release:
        blamed = {one.node for one in self.scope.problems if one.light == "red"}
        entities = tuple(one for one in release.entities if f"entity:{one.code}" not in blamed)
        return replace(release, entities=entities, joins=(), indicators=())

    def _faults_in_drafts(self) -> list[Problem]:
        """Yellow, since a draft is not released, but known before anyone is asked to approve it."""
        scope = self.scope
        if all(node.state != "draft" for node in scope.members.nodes[1:]):
            return []
        ahead = Review(self._workspace, scope.working, scope.model, self._catalog, drafts=True).scope.problems
        return [
            Problem("yellow", one.rule, one.where, f"{one.message} (red once published)", one.node)
            for one in ahead
            if one.light == "red" and one not in scope.problems
        ]
