"""Semantic models: checking, approving, publishing and reading them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from assetmatch.semantic import vectors
from assetmatch.semantic.access import Principal, forbidden, local_user, open_visible
from assetmatch.semantic.changes import Change, compare_releases
from assetmatch.semantic.log import now
from assetmatch.semantic.ontology.approvals import add_approvals
from assetmatch.semantic.ontology.editing import set_state
from assetmatch.semantic.ontology.edits import edited_by, record_edits
from assetmatch.semantic.ontology.loading import Ontology, Problem, load_ontology
from assetmatch.semantic.ontology.nodes import KINDS, Model, Named, reference
from assetmatch.semantic.release import Approval, Release, add_release, released_codes, shelf_of
from assetmatch.semantic.statement import summarise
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
    """Of its releases, oldest first."""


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
    ontology = load_ontology(workspace)
    principal = principal or local_user()
    if ontology.problems and code not in ontology.all(Model) and (principal.local or principal.admin):
        return Checked(code, False, tuple(ontology.problems))
    problems = _review(workspace, ontology, code, principal, drafts=drafts).verdict().problems
    problems = [one for one in problems if not (drafts and one.rule == "not_approved")]
    return Checked(code, all(one.light != "red" for one in problems), tuple(problems))


def check_models(
    workspace: Workspace, principal: Principal | None = None, *, drafts: bool = False
) -> list[Checked]:
    principal, ontology = principal or local_user(), load_ontology(workspace)
    codes = [one.code for one in ontology.all(Model).values() if principal.sees(one)]
    if not codes and not ontology.problems:
        raise BadInput("no_model", "There is no model. Start one with `assetmatch model draft`.")
    return [check_model(workspace, code, principal, drafts=drafts) for code in codes or ["models"]]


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
    ontology = load_ontology(workspace)
    review = _review(workspace, ontology, code, principal, drafts=drafts)
    scope = review.scope
    _refuse_reds(code, [*ontology.problems, *scope.problems], "approved")
    if unknown := [one for one in metrics if one not in scope.metrics]:
        hint = did_you_mean(unknown[0], scope.metrics) or " A draft needs --drafts."
        raise BadInput(
            "unknown_metric", f"{code} has no published metric '{unknown[0]}'.{hint}", scope.metrics
        )
    keys = [key for key in review.bases if not metrics or key.partition("@")[0] in metrics]
    keys = [key for key in keys if key not in review.approvals]
    own = set() if principal.local else edited_by(workspace, principal.name)
    if mine := sorted(own & {node for key in keys for node in review.bases[key].nodes}):
        raise Refused("own_edit", f"You last edited {', '.join(mine)}, so someone else must approve.")
    promoted = [node for node in scope.members.nodes if drafts and node.state == "draft"]
    set_state(workspace, ontology, promoted, "published")
    approvals = tuple(Approval(key, review.bases[key].digest, principal.name, now()) for key in keys)
    if approvals:
        add_approvals(workspace, code, approvals)
    return Approved(code, approvals, tuple(map(reference, promoted)))


def note_edits(workspace: Workspace, principal: Principal, references: Sequence[str]) -> None:
    """For a server to call when it writes nodes, such as `metric:revenue`, for a user."""
    record_edits(workspace, principal.name, references)


def publish_model(workspace: Workspace, code: str, principal: Principal | None = None) -> Published:
    """The next release. Raises `Refused`, with every red in its message, if the gate is not green."""
    verdict = _review(workspace, load_ontology(workspace), code, principal).verdict()
    _refuse_reds(code, verdict.problems, "published")
    assert verdict.release
    catalog = workspace.shelf(CATALOG).peek().manifest.checksum
    released = add_release(workspace, verdict.release, verdict.fragments, catalog)
    release, warnings = released.release, list(map(str, verdict.problems))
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
    ontology = load_ontology(workspace)
    if ontology.problems and principal.local:
        raise BadInput("bad_model", "\n".join(map(str, ontology.problems)))
    return [
        Listed(
            *(one.code, one.name or one.code, one.description, one.domain, one.owner, one.visibility),
            versions=tuple(shelf_of(workspace, one.code).ids()),
        )
        for one in ontology.all(Model).values()
        if principal.sees(one)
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
        review = _review(workspace, load_ontology(workspace), code, principal)
        nodes, approvals, version = review.scope.members.nodes, review.approvals, None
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
    earlier = [one for one in shelf_of(workspace, code).ids() if int(one) < int(new.model.version)]
    if before is None and not earlier:
        raise BadInput("one_release", f"{code} has no release before {new.model.version} to compare with.")
    return compare_releases(get_release(workspace, code, principal, before or earlier[-1]), new)


def _review(
    workspace: Workspace, ontology: Ontology, code: str, principal: Principal | None, *, drafts: bool = False
) -> "Review":
    from assetmatch.semantic.gate.review import Review

    principal = principal or local_user()
    models = {one.code: one for one in ontology.all(Model).values() if principal.sees(one)}
    if code in models:
        return Review(workspace, ontology, models[code], drafts=drafts)
    if not (principal.local or principal.admin):
        raise forbidden(code, models)
    _refuse_reds(code, ontology.problems, "read")
    raise BadInput("unknown_model", f"models/ has no model '{code}'.{did_you_mean(code, models)}", models)


def _refuse_reds(code: str, problems: Sequence[Problem], deed: str) -> None:
    if reds := [str(one) for one in problems if one.light == "red"]:
        raise Refused("gate_red", "\n".join([f"{code} cannot be {deed}: {len(reds)} red.", *reds]))
