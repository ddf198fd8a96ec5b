"""What an edit through a server may not do. Each rule looks at typed nodes, before and after the edit."""

from dataclasses import dataclass, replace

from assetmatch.semantic.access import Principal
from assetmatch.semantic.gate.review import Review
from assetmatch.semantic.ontology.loading import Problem
from assetmatch.semantic.ontology.members import needs
from assetmatch.semantic.ontology.nodes import Model, Named, reference
from assetmatch.semantic.release import open_release, released_codes
from assetmatch.semantic.visibility import Visibility
from assetmatch.workspace.errors import BadInput, Refused
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.store import digest

_MOST_NAMED = 10


@dataclass(frozen=True)
class Edit:
    key: str
    old: Named | None
    """None for a new node."""
    new: Named | None
    """None for a deletion."""


def code_taken(code: str) -> Refused:
    return Refused("code_taken", f"'{code}' cannot be used as a code here. Choose another.")


def check_turn(before: Visibility, edit: Edit, version: str) -> None:
    if edit.new and not version:
        if edit.key.lower() in map(str.lower, before.working.membership.nodes):
            raise code_taken(edit.new.code)
    elif not edit.old:
        raise BadInput("unknown_node", f"There is no {edit.key}. It may have been deleted.")
    elif version != version_of(before, edit.old):
        message = f"{edit.key} was changed after you opened it. Open it again, and redo your edit."
        raise Refused("stale_edit", message)
    if not edit.new and (users := [key for key, one in before.nodes.items() if edit.key in needs(one)]):
        message = f"{edit.key} is used by {', '.join(users[:_MOST_NAMED])}. Change those first."
        raise Refused("in_use", message, users)


def check_heir(workspace: Workspace, before: Visibility, key: str) -> None:
    """A new node would inherit the releases of a deleted one with its code, and decide who sees them."""
    kind, _, code = key.partition(":")
    if kind != "model":
        if key in before.hidden_in_releases:
            raise code_taken(code)
    elif released := next((one for one in released_codes(workspace) if one.lower() == code.lower()), None):
        former = before.deleted_models.get(released)
        if not (before.principal.sees_all or (former and before.principal.owns(former))):
            raise code_taken(code)


def version_of(visibility: Visibility, node: Named) -> str:
    return digest(visibility.shown(node))


def check_rights(principal: Principal, edit: Edit) -> None:
    old, new = edit.old, edit.new
    if isinstance(new, Model) and new.warehouse != (old.warehouse if isinstance(old, Model) else "default"):
        raise Refused("no_connection", "A model's warehouse is chosen in its file, never through the server.")
    if isinstance(old, Model) and not principal.owns(old):
        access = old.owner, old.visibility, old.grants
        if not isinstance(new, Model) or access != (new.owner, new.visibility, new.grants):
            message = f"Only its owner or an admin decides who sees {old.code}, or deletes it."
            raise Refused("not_owner", message)


def check_references(before: Visibility, edit: Edit) -> None:
    """A hidden node is refused in the words that one which does not exist is."""
    had = needs(before.shown(edit.old)) if edit.old else []
    for key in needs(edit.new) if edit.new else ():
        if key not in (edit.key, *had) and key not in before.nodes:
            raise BadInput("bad_node", f"There is no {key} that you may see.")


def check_file(before: Visibility, file: str, edit: Edit) -> None:
    ontology = before.working.ontology
    if any(file in fault.files for fault in ontology.faults):
        message = "The file that this goes into has a fault. Correct that in the file first."
        raise Refused("bad_model", message)
    beside = [key for key, name in ontology.files.items() if name == file and key != edit.key]
    if not edit.new and isinstance(edit.old, Model) and edit.old.visibility == "restricted" and beside:
        message = f"The other nodes in the file of {edit.old.code} would be open to all. Deprecate it."
        raise Refused("in_use", message)


def check_text(before: Visibility, after: Visibility, edit: Edit) -> None:
    """That the new text reads, and changes no other node."""
    was, now = before.working.ontology, after.working.ontology
    if len(now.faults) > len(was.faults) or (edit.new and edit.key not in now.nodes):
        old = [one.message for one in was.problems]
        raise BadInput("bad_node", "\n".join(one.message for one in now.problems if one.message not in old))
    if {**was.nodes, edit.key: None} != {**now.nodes, edit.key: None}:
        message = f"Other nodes are built from the YAML of {edit.key}. Edit it in its file."
        raise Refused("shared_yaml", message)


def check_sharing(before: Visibility, after: Visibility) -> None:
    """Only the owner of a restricted node's model may give it to another model, or to more people."""
    was, now, principal = before.working.membership, after.working.membership, before.principal
    shared = {
        key for key in was.restricted if set(now.holders(key)) - set(was.holders(key)) - was.keepers(key)
    }
    names = {name for model in now.models.values() for name in (model.owner, *model.grants)}
    for person in map(Principal, names | {""}):
        seen_before = [code for code, model in was.models.items() if person.sees(model)]
        seen_now = [code for code, model in now.models.items() if person.sees(model)]
        shared |= (was.hidden_from(seen_before) - now.hidden_from(seen_now)) & now.nodes.keys()
    opened = was.restricted - now.restricted
    owned = {code for code, model in was.models.items() if principal.owns(model)}
    for key in sorted(shared, key=lambda one: (one in before.hidden, one)):
        # What two models of one file both have is made public by neither owner alone.
        co_owners = was.home(key).intersection(was.holders(key)) if key in opened else set()
        if not (principal.sees_all or (owned & was.keepers(key) and co_owners <= owned)):
            what = "something" if key in before.hidden else key
            message = f"This would show {what} of a restricted model to others. Only its owner may do that."
            raise Refused("not_owner", message)


def check_taking(workspace: Workspace, before: Visibility, after: Visibility, edit: Edit) -> None:
    """Confining a node takes it out of releases at once, with no review, so it needs an owner."""
    was, now, principal = before.working.membership, after.working.membership, before.principal
    if not edit.old or edit.key not in now.restricted or principal.name == edit.old.owner:
        return
    owned = {code for code, model in was.models.items() if principal.owns(model)}
    losing = set(before.models_of(edit.key)) - set(now.holders(edit.key)) - owned
    for code in [] if owned & was.home(edit.key) else sorted(losing.intersection(released_codes(workspace))):
        if edit.key in map(reference, open_release(workspace, code).release.nodes):
            message = f"This would take {edit.key} out of the releases of {code}. Ask its owner or an admin."
            raise Refused("not_owner", message)


def check_lights(workspace: Workspace, before: Visibility, after: Visibility, edit: Edit) -> list[Problem]:
    """Refuses what would turn a published node red. Gives the edited node's own faults, if it is a draft."""
    own = [
        replace(one, where="")
        for code in after.models_of(edit.key)
        for one in _reds(workspace, after, code, drafts=True)
        if one.node == edit.key
    ]
    if own and edit.new and edit.new.state == "published" and not isinstance(edit.new, Model):
        raise BadInput("bad_node", "\n".join(dict.fromkeys(one.message for one in own)))
    published = {key for key, one in after.nodes.items() if one.state == "published"}
    published |= {f"model:{code}" for code in released_codes(workspace)}
    broken = []
    for code in (
        one for one in after.models_of(edit.key) or before.models_of(edit.key) if one in after.models
    ):
        if code in before.models and (reds := _reds(workspace, after, code, drafts=False)):
            # By node and rule, as a message can change with a hint.
            had = {(one.node, one.rule) for one in _reds(workspace, before, code, drafts=False)}
            had.add((f"model:{code}", "deprecated_model"))
            broken += [one for one in reds if one.node in published and (one.node, one.rule) not in had]
    if broken:
        messages = list(dict.fromkeys(one.message for one in broken))[:_MOST_NAMED]
        message = "\n".join(["This would turn published nodes red. Change those first.", *messages])
        raise Refused("in_use", message, dict.fromkeys(one.node for one in broken))
    return list(dict.fromkeys(own))


def _reds(workspace: Workspace, visibility: Visibility, code: str, *, drafts: bool) -> list[Problem]:
    model = visibility.working.ontology.all(Model).get(code)
    problems = Review(workspace, visibility.working, model, drafts=drafts).scope.problems if model else []
    return [one for one in visibility.problems(problems) if one.light == "red"]
