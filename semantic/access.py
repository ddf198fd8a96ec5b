"""Who may see which model. Today's YAML decides, so a withdrawn grant also closes older releases."""

import getpass
from collections.abc import Iterable
from typing import TYPE_CHECKING

from msgspec import Struct

from assetmatch.semantic.ontology.nodes import Model
from assetmatch.semantic.release import Released, open_release, released_codes
from assetmatch.workspace.errors import Refused

if TYPE_CHECKING:
    from assetmatch.workspace.folder import Workspace


class Principal(Struct, frozen=True):
    """Who is asking."""

    name: str
    admin: bool = False
    local: bool = False
    """Works on the workspace's files, not through a server, and so can already read and change them all."""

    def sees(self, model: Model) -> bool:
        named = bool(self.name) and self.name in (model.owner, *model.grants)
        return self.admin or self.local or model.visibility == "public" or named


def local_user(name: str = "") -> Principal:
    try:
        return Principal(name or getpass.getuser(), local=True)
    except (KeyError, OSError):  # A container's user may have no name.
        return Principal("local", local=True)


def visible_releases(workspace: "Workspace", principal: Principal) -> list[str]:
    """The codes of the released models that the principal may see."""
    codes = released_codes(workspace)
    if not codes or principal.admin or principal.local:
        return codes
    seen = _visible_models(workspace, principal)
    return [code for code in codes if code in seen]


def open_visible(
    workspace: "Workspace", code: str, principal: Principal, version: str | None = None
) -> Released:
    codes = visible_releases(workspace, principal)
    if code in codes:
        return open_release(workspace, code, version)
    if code in _visible_models(workspace, principal):
        message = f"Model {code} has no release yet. Run `assetmatch publish --model {code}`."
        raise Refused("model_not_released", message, codes)
    raise forbidden(code, codes)


def forbidden(code: str, visible: Iterable[str]) -> Refused:
    """The same for a model that is restricted as for one that does not exist."""
    return Refused("model_forbidden", f"There is no model '{code}' that you may see.", visible)


def _visible_models(workspace: "Workspace", principal: Principal) -> set[str]:
    from assetmatch.semantic.ontology.loading import load_ontology

    return {code for code, model in load_ontology(workspace).all(Model).items() if principal.sees(model)}
