"""Semantic models: checking, approving, publishing and reading them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from assetmatch.semantic import vectors
from assetmatch.semantic.access import Principal, forbidden, local_user, open_visible, visibility_of
from assetmatch.semantic.changes import Change, compare_releases
from assetmatch.semantic.log import now
from assetmatch.semantic.ontology.approvals import Recorded, add_approvals
from assetmatch.semantic.ontology.editing import set_state
from assetmatch.semantic.ontology.loading import Problem
from assetmatch.semantic.ontology.nodes import KINDS, Model, Named, reference
from assetmatch.semantic.release import Approval, Release, add_release, released_codes, served_versions
from assetmatch.semantic.statement import summarise
from assetmatch.semantic.visibility import Visibility
from assetmatch.workspace.errors import AssetMatchError, BadInput, Refused, did_you_mean
from assetmatch.workspace.folder import CATALOG, Workspace

if TYPE_CHECKING:
    from assetmatch.semantic.gate.review import Review


class Checked(Struct, frozen=True):
    model: str
    passed: bool
    problems: tuple[Problem, ...]
    """Red first."""


class Approved(Struct, frozen=True):
    model: str
    approvals: tuple[Approval, ...]
    """The new ones. A definition whose approval still holds gets no second."""
    published: tuple[str, ...]
    """The drafts that became published."""


class Published(Struct, frozen=True):
    model: str
    version: str
    checksum: str
    path: str
    metrics: int
    dimensions: int
    warnings: tuple[str, ...]


class Listed(Struct, frozen=True):
    code: str
    name: str
    description: str
    domain: str
    owner: str
    visibility: str
    versions: tuple[str, ...]
    """Of its releases that are not withdrawn, oldest first."""


class ShownNode(Struct, frozen=True):
    kind: str
    node: Named
    summary: str
    approved: str
    """For a metric whose approval holds, by whom."""


class Shown(Struct, frozen=True):
    model: str
    release: str | None
    """None for the nodes as they are written."""
    nodes: tuple[ShownNode, ...]


def check_model(
    workspace: Workspace, code: str, principal: Principal | None = None, *, drafts: bool = False
) -> Checked:
    """Runs the gate, and writes nothing. Without a principal, here and below, it is the local user.

    With `drafts`, it says what the gate would once the drafts are published and all is approved.
    """
    return checked(workspace, visibility_of(workspace, principal or local_user()), code, drafts=drafts)


def checked(workspace: Workspace, visibility: Visibility, code: str, *, drafts: bool = False) -> Checked:
    faults = visibility.faults(code)
    is_read = f"model:{code}" in visibility.working.ontology.nodes
    if faults and not is_read and (code in visibility.models or visibility.principal.sees_all):
        return Checked(code, False, tuple(faults))
    found = visibility.problems(_review(workspace, visibility, code, drafts=drafts).verdict().problems)
    problems = [*faults, *(one for one in found if not (drafts and one.rule == "not_approved"))]
    return Checked(code, all(one.light != "red" for one in problems), tuple(problems))


def check_models(
    workspace: Workspace, principal: Principal | None = None, *, drafts: bool = False
) -> list[Checked]:
    visibility = visibility_of(workspace, principal or local_user())
    if not visibility.models and not visibility.faults():
        raise BadInput("no_model", "There is no model. Start one with `assetmatch model draft`.")
    return [checked(workspace, visibility, code, drafts=drafts) for code in visibility.models or ["models"]]


def approve(
    workspace: Workspace,
    code: str,
    principal: Principal,
    metrics: Sequence[str] = (),
    *,
    drafts: bool = False,
) -> Approved:
    """Approves the definitions of `metrics`, or of all that are published, as they stand now.

    With `drafts`, the model's draft nodes are marked as published first. Nothing is written if any is red.
    """
    visibility = visibility_of(workspace, principal)
    review = _review(workspace, visibility, code, drafts=drafts)
    scope = review.scope
    _refuse_reds(visibility, code, scope.problems, "approved")
    if unknown := [one for one in metrics if one not in scope.metrics]:
        hint = did_you_mean(unknown[0], scope.metrics) or " A draft needs --drafts."
        raise BadInput(
            "unknown_metric", f"{code} has no published metric '{unknown[0]}'.{hint}", scope.metrics
        )
    keys = [key for key in review.bases if not metrics or key.partition("@")[0] in metrics]
    keys = [key for key in keys if key not in review.approvals]
    if not principal.local:
        _refuse_own_edits(workspace, review, keys, principal.name)
    promoted = [node for node in scope.members.nodes if drafts and node.state == "draft"]
    set_state(workspace, scope.ontology, promoted, "published")
    bases = {key: review.bases[key] for key in keys}
    recorded = [Recorded(key, one.digest, principal.name, now(), one.parts) for key, one in bases.items()]
    if recorded:
        add_approvals(workspace, code, recorded)
    return Approved(code, tuple(one.approval for one in recorded), tuple(map(reference, promoted)))


def publish_model(workspace: Workspace, code: str, principal: Principal | None = None) -> Published:
    """The next release. Raises `Refused`, with every red in its message, if the gate is not green."""
    visibility = visibility_of(workspace, principal or local_user())
    verdict = _review(workspace, visibility, code).verdict()
    _refuse_reds(visibility, code, verdict.problems, "published")
    assert verdict.release
    catalog = workspace.shelf(CATALOG).peek().manifest.checksum
    released = add_release(workspace, verdict.release, verdict.fragments, catalog)
    release, warnings = released.release, list(map(str, visibility.problems(verdict.problems)))
    try:
        if vectors.is_stale(workspace, release):
            vectors.sync(workspace, release)
    except (AssetMatchError, OSError) as error:
        warnings.append(f"The release stands, but its search index was not updated: {error}")
    counts = len(release.indicators), len(release.dimensions)
    path = str(released.artifact.path)
    return Published(code, release.model.version, release.checksum, path, *counts, tuple(warnings))


def list_models(workspace: Workspace, principal: Principal) -> list[Listed]:
    """Released or not. A server that lists for agents leaves out those with no version."""
    visibility = visibility_of(workspace, principal)
    if principal.local and (faults := visibility.faults()):
        raise BadInput("bad_model", "\n".join(map(str, faults)))
    return [
        Listed(
            *(one.code, one.name or one.code, one.description, one.domain, one.owner, one.visibility),
            versions=tuple(served_versions(workspace, one.code)),
        )
        for one in visibility.models.values()
    ]


def get_release(workspace: Workspace, code: str, principal: Principal, version: str | None = None) -> Release:
    """All that an agent may know of a model."""
    return open_visible(workspace, code, principal, version).release


def show_model(
    workspace: Workspace,
    code: str,
    principal: Principal,
    node: str | None = None,
    version: str | None = None,
    *,
    working: bool = False,
) -> Shown:
    """The nodes of a release or, with `working`, of the YAML, which a server shows to modellers alone."""
    if working or (principal.local and not version and code not in released_codes(workspace)):
        visibility = visibility_of(workspace, principal)
        approvals = _review(workspace, visibility, code).approvals
        nodes, version = visibility.members(code), None
    else:
        release = get_release(workspace, code, principal, version)
        nodes, approvals, version = list(release.nodes), release.approvals, release.model.version
    chosen = [one for one in nodes if node in (None, one.code, reference(one))]
    if not chosen:
        known = list(map(reference, nodes))
        raise BadInput("unknown_node", f"{code} has no '{node}'.{did_you_mean(node or '', known)}", known)
    by = {f"metric:{key}": f"approved by {one.by}" for key, one in approvals.items()}
    shown = (ShownNode(KINDS[type(one)], one, summarise(one), by.get(reference(one), "")) for one in chosen)
    return Shown(code, version, tuple(shown))


def diff_releases(
    workspace: Workspace, code: str, principal: Principal, before: str | None = None, after: str | None = None
) -> list[Change]:
    """`after` is the latest unless given, and `before` the one that precedes it."""
    new = get_release(workspace, code, principal, after)
    earlier = [one for one in served_versions(workspace, code) if int(one) < int(new.model.version)]
    if before is None and not earlier:
        raise BadInput("one_release", f"{code} has no release before {new.model.version} to compare with.")
    return compare_releases(get_release(workspace, code, principal, before or earlier[-1]), new)


def _review(workspace: Workspace, visibility: Visibility, code: str, *, drafts: bool = False) -> "Review":
    from assetmatch.semantic.gate.review import Review

    models = visibility.models
    if code in models and (model := visibility.working.ontology.all(Model).get(code)):
        return Review(workspace, visibility.working, model, drafts=drafts)
    if code not in models and not visibility.principal.sees_all:
        raise forbidden(code, models)
    _refuse_reds(visibility, code, (), "read")
    raise BadInput("unknown_model", f"models/ has no model '{code}'.{did_you_mean(code, models)}", models)


def _refuse_reds(visibility: Visibility, code: str, problems: Sequence[Problem], deed: str) -> None:
    listed = [*visibility.faults(code), *visibility.problems(problems)]
    if reds := [str(one) for one in listed if one.light == "red"]:
        raise Refused("gate_red", "\n".join([f"{code} cannot be {deed}: {len(reds)} red.", *reds]))


def _refuse_own_edits(workspace: Workspace, review: "Review", keys: Sequence[str], name: str) -> None:
    from assetmatch.semantic.gate.pending import Pending

    pending = Pending(workspace, review)
    changes = (one for key in keys for one in pending.changes(key, review.bases[key]))
    if mine := sorted({one.node for one in changes if name in one.by}):
        raise Refused("own_edit", f"You changed {', '.join(mine)}, so someone else must approve.")
