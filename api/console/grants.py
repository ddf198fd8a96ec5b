"""A model's owner and grants, held against the server's users."""

from collections.abc import Iterator

from msgspec.structs import replace

from assetmatch.api.users import list_users, name_key
from assetmatch.semantic.access import Principal
from assetmatch.semantic.ontology.loading import Ontology, Problem
from assetmatch.semantic.ontology.nodes import Model, reference
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace


def with_checked_grants(workspace: Workspace, editor: Principal, old: Model | None, new: Model) -> Model:
    """With names spelt as their users have them. An editor who would be shut out gets a grant.

    The owner may be a team, but a new grant must name a user, or whoever took that name later would have it.
    """
    names = [user.name for user in list_users(workspace)]
    spellings = {name_key(name): name for name in names}
    had = (old.owner, *old.grants) if old else ()

    def spelt(name: str) -> str:
        return name if name in (*names, *had) else spellings.get(name_key(name), name)

    grants = tuple(dict.fromkeys(map(spelt, new.grants)))
    if unknown := [name for name in grants if name not in (*names, *(old.grants if old else ()))]:
        raise BadInput("unknown_grantee", f"There is no user '{unknown[0]}'. Ask an admin to add them first.")
    new = replace(new, owner=spelt(new.owner) or ("" if old else editor.name), grants=grants)
    return new if editor.sees(new) else replace(new, grants=(*grants, editor.name))


def idle_grants(workspace: Workspace, ontology: Ontology, model: Model) -> Iterator[Problem]:
    """Yellows for grants, written in the file, that name no user."""
    names, key = {user.name for user in list_users(workspace)}, reference(model)
    for number, name in enumerate(model.grants):
        if name not in names:
            message = f"{key}: there is no user '{name}', so this grant lets nobody in."
            yield Problem("yellow", "unknown_grantee", ontology.place(model, "grants", number), message, key)
