"""The gate, approving, publishing and drafting, with nothing said of what the user may not see."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from assetmatch.api import model_files, models
from assetmatch.api.console.grants import idle_grants
from assetmatch.api.console.guards import check_heir
from assetmatch.api.console.nodes import editing_lock, with_relative_paths
from assetmatch.api.desk import conversations
from assetmatch.api.problems import relative
from assetmatch.api.users import User
from assetmatch.semantic.access import forbidden, visibility_of
from assetmatch.semantic.gate.pending import Pending, PendingChange
from assetmatch.semantic.gate.review import Review
from assetmatch.semantic.ontology.loading import Problem
from assetmatch.semantic.ontology.nodes import Metric, Model, reference
from assetmatch.semantic.ontology.parts import node_of
from assetmatch.semantic.statement import describe
from assetmatch.semantic.visibility import Visibility
from assetmatch.workspace.errors import BadInput, Refused
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.store import digest


@dataclass(frozen=True)
class Reviewed:
    """One definition of a metric."""

    code: str
    name: str
    state: str
    definition: str
    approved_by: str
    """Empty unless an approval holds."""
    layer: str
    """Empty for the primary definition."""
    last_approval: str
    """When it was last approved, whether or not that still holds. Empty if never."""
    changes: list[PendingChange]
    """Since then."""


@dataclass(frozen=True)
class Gate:
    model: str
    passed: bool
    problems: list[Problem]
    """Red first."""
    metrics: list[Reviewed]
    drafts: list[str]
    version: str
    """Given back with an approval, it makes sure that what is approved is what was read."""


def gate(workspace: Workspace, user: User, code: str) -> Gate:
    visibility = _visibility(workspace, user, code)
    checked, ontology = models.checked(workspace, visibility, code), visibility.working.ontology
    problems, metrics = list(checked.problems), []
    if model := ontology.all(Model).get(code):
        problems += idle_grants(workspace, ontology, model)
        metrics = list(_definitions(workspace, visibility, model))
    drafts = [
        reference(one) for one in visibility.members(code) if one.state == "draft" and type(one) is not Model
    ]
    problems = with_relative_paths(workspace, problems)
    return Gate(code, checked.passed, problems, metrics, drafts, _version(visibility, code))


def approve(
    workspace: Workspace, user: User, code: str, metrics: Sequence[str], drafts: bool, version: str | None
) -> models.Approved:
    with editing_lock(workspace):
        if version not in (None, _version(_visibility(workspace, user, code), code)):
            raise Refused("stale_edit", f"{code} was changed after you read it. Read it again, then approve.")
        return models.approve(workspace, code, user.principal, metrics, drafts=drafts)


def publish(workspace: Workspace, user: User, code: str) -> models.Published:
    with editing_lock(workspace):
        _visibility(workspace, user, code)
        done = models.publish_model(workspace, code, user.principal)
    warnings = tuple(relative(workspace, one) for one in done.warnings)
    return replace(done, path=relative(workspace, done.path), warnings=warnings)


def draft(
    workspace: Workspace, user: User, code: str, tables: Sequence[str], session: str | None, id: str | None
) -> model_files.Drafted:
    """From tables, or from the best plan of one of the user's conversations."""
    if bool(tables) == bool(session):
        raise BadInput("no_input", "Give `tables` or `session_id`, and not both.")
    with editing_lock(workspace):
        check_heir(workspace, visibility_of(workspace, user.principal), f"model:{code}")
        if session:
            run = conversations.run_of(
                workspace, user, conversations.find(workspace, user, session), judged=True
            )
            done = model_files.draft_from_answers(workspace, code, user.principal, run, id)
        else:
            done = model_files.draft_from_tables(workspace, code, user.principal, tables)
    return replace(done, path=relative(workspace, done.path))


def _definitions(workspace: Workspace, visibility: Visibility, model: Model) -> Iterator[Reviewed]:
    live = Review(workspace, visibility.working, model)
    ahead = Review(workspace, visibility.working, model, drafts=True)
    pending = Pending(workspace, live)
    for metric in (one for one in visibility.members(model.code) if isinstance(one, Metric)):
        for one in metric.definitions:
            key = metric.key(one)
            held, last = live.approvals.get(key), live.last_approvals.get(key)
            basis = live.bases.get(key) or ahead.bases.get(key)
            changes = pending.changes(key, basis) if basis and not held else []
            yield Reviewed(
                code=metric.code,
                name=metric.name,
                state=metric.state,
                definition=describe(one),
                approved_by=held.by if held else "",
                layer="" if one is metric else one.layer,
                last_approval=last.at if last else "",
                changes=_shown(visibility, changes),
            )


def _shown(visibility: Visibility, changes: list[PendingChange]) -> list[PendingChange]:
    """An approval may be older than a node's restriction, and a metric may list restricted dimensions."""
    hidden = visibility.hidden_in_releases | visibility.hidden

    def listed(codes: list[str] | None) -> list[str] | None:
        return codes and [code for code in codes if f"dimension:{code}" not in hidden]

    shown = []
    for change in (one for one in changes if node_of(one.node) not in hidden):
        keys = dict(change.keys)
        if "dimensions" in keys:
            keys["dimensions"] = listed(keys["dimensions"][0]), listed(keys["dimensions"][1])
        shown.append(replace(change, keys=keys))
    return shown


def _visibility(workspace: Workspace, user: User, code: str) -> Visibility:
    visibility = visibility_of(workspace, user.principal)
    if code not in visibility.models:
        raise forbidden(code, visibility.models)
    return visibility


def _version(visibility: Visibility, code: str) -> str:
    return digest(visibility.members(code))
