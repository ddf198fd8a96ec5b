"""The gate, approving, publishing and drafting, with nothing said of what the user may not see."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from assetmatch.api import model_files, models
from assetmatch.api.console.nodes import editing_lock
from assetmatch.api.console.sight import Sight
from assetmatch.api.desk import conversations
from assetmatch.api.users import User
from assetmatch.semantic.access import forbidden
from assetmatch.semantic.ontology.loading import Problem
from assetmatch.workspace.errors import BadInput, Refused
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.store import digest


@dataclass(frozen=True)
class Reviewed:
    code: str
    name: str
    state: str
    definition: str
    approved_by: str
    """Empty unless an approval holds."""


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
    sight = _sight(workspace, user, code)
    with sight.screening():
        checked = models.check_model(workspace, code, user.principal)
        nodes = models.show_model(workspace, code, user.principal, working=True).nodes
    problems = list(dict.fromkeys(map(sight.screened_problem, checked.problems)))
    metrics = [
        Reviewed(
            one.node.code,
            one.node.name,
            one.node.state,
            one.summary,
            one.approved.removeprefix("approved by "),
        )
        for one in nodes
        if one.kind == "metric"
    ]
    drafts = [
        f"{one.kind}:{one.node.code}" for one in nodes if one.node.state == "draft" and one.kind != "model"
    ]
    return Gate(code, checked.passed, problems, metrics, drafts, _version(sight, code))


def approve(
    workspace: Workspace, user: User, code: str, metrics: Sequence[str], drafts: bool, version: str | None
) -> models.Approved:
    with editing_lock(workspace):
        sight = _sight(workspace, user, code)
        if version not in (None, _version(sight, code)):
            raise Refused("stale_edit", f"{code} was changed after you read it. Read it again, then approve.")
        with sight.screening():
            return models.approve(workspace, code, user.principal, metrics, drafts=drafts)


def publish(workspace: Workspace, user: User, code: str) -> models.Published:
    with editing_lock(workspace):
        sight = _sight(workspace, user, code)
        with sight.screening():
            done = models.publish_model(workspace, code, user.principal)
    return replace(done, path=sight.screened(done.path), warnings=tuple(map(sight.screened, done.warnings)))


def draft(
    workspace: Workspace, user: User, code: str, tables: Sequence[str], session: str | None, id: str | None
) -> model_files.Drafted:
    """From tables, or from the best plan of one of the user's conversations."""
    if bool(tables) == bool(session):
        raise BadInput("no_input", "Give `tables` or `session_id`, and not both.")
    with editing_lock(workspace):
        sight = Sight(workspace, user.principal)
        with sight.screening():
            if session:
                run = conversations.run_of(
                    workspace, conversations.find(workspace, user, session), judged=True
                )
                done = model_files.draft_from_run(workspace, code, user.principal, run.id, id)
            else:
                done = model_files.draft_from_tables(workspace, code, user.principal, tables)
        # A draft takes up another model's entity for the same table, and with it that one's metrics.
        if sight.hidden - Sight(workspace, user.principal).hidden:
            (workspace.root / done.path).unlink()
            raise Refused("not_owner", "A model of these tables has to be drafted by an admin.")
    return replace(done, path=sight.screened(done.path))


def _sight(workspace: Workspace, user: User, code: str) -> Sight:
    sight = Sight(workspace, user.principal)
    if code not in sight.models:
        raise forbidden(code, sight.models)
    return sight


def _version(sight: Sight, code: str) -> str:
    return digest([sight.ontology.nodes[key] for key in sight.models[code]])
