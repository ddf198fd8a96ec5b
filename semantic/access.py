"""Who may see which release. Today's YAML decides, for older releases too."""

import getpass
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from msgspec import Struct

from assetmatch.semantic.ontology.nodes import Model
from assetmatch.semantic.release import (
    RELEASE_FILE,
    Release,
    Released,
    open_release,
    released_codes,
    shelf_of,
)
from assetmatch.workspace.errors import BadInput, Refused

if TYPE_CHECKING:
    from assetmatch.semantic.visibility import Visibility
    from assetmatch.workspace.folder import Workspace

_UNREADABLE = "A file under models/ cannot be read, so nobody knows who may see its models."


class Principal(Struct, frozen=True):
    """Who is asking."""

    name: str
    admin: bool = False
    local: bool = False
    """Works on the workspace's files, not through a server, and so can already read and change them all."""

    @property
    def sees_all(self) -> bool:
        return self.admin or self.local

    def sees(self, model: Model) -> bool:
        named = bool(self.name) and self.name in (model.owner, *model.grants)
        return self.sees_all or model.visibility == "public" or named

    def owns(self, model: Model) -> bool:
        return self.sees_all or (bool(self.name) and self.name == model.owner)


def local_user(name: str = "") -> Principal:
    try:
        return Principal(name or getpass.getuser(), local=True)
    except (KeyError, OSError):  # A container's user may have no name.
        return Principal("local", local=True)


def visibility_of(workspace: "Workspace", principal: Principal) -> "Visibility":
    # Imported here, as the local user's queries never read the YAML.
    from assetmatch.semantic.ontology.working import read_working
    from assetmatch.semantic.visibility import Visibility

    return Visibility(read_working(workspace), principal)


def visible_releases(workspace: "Workspace", principal: Principal) -> list[str]:
    """The codes of the released models that the principal may see."""
    codes = released_codes(workspace)
    if not codes or principal.sees_all:
        return codes
    seen = visibility_of(workspace, principal).models
    return [code for code in codes if code in seen]


def open_visible(
    workspace: "Workspace", code: str, principal: Principal, version: str | None = None
) -> Released:
    """The release, without what the principal may not see today."""
    codes = released_codes(workspace)
    if principal.sees_all and code in codes:
        return open_release(workspace, code, version)
    visibility = visibility_of(workspace, principal)
    # Even with no release left, one that is named gets its own refusal.
    is_named = code in visibility.models and version in shelf_of(workspace, code).ids()
    if not is_named and (code not in codes or code not in visibility.models):
        raise _why_not(workspace, code, visibility)
    from assetmatch.semantic.redaction import redacted

    released = open_release(workspace, code, version)
    return Released(redacted(released.release, visibility.hidden_in_releases), released.artifact)


def sees_whole(workspace: "Workspace", principal: Principal, code: str, version: str) -> bool:
    """Whether a release is still served, with nothing kept from the principal."""
    try:
        seen = open_visible(workspace, code, principal, version)
    except (Refused, BadInput):
        return False
    return seen.release == seen.artifact.read(RELEASE_FILE, Release)


def closed_releases(workspace: "Workspace", principal: Principal) -> Iterator[Refused]:
    """Why releases that the principal could once be given are now served to nobody but admins."""
    visibility = visibility_of(workspace, principal)
    working = visibility.working
    for code in released_codes(workspace):
        if code in working.membership.models:
            continue
        if f"model:{code}" not in working.deleted and working.unknown_files:
            yield Refused("bad_model", " ".join([_UNREADABLE, *map(str, visibility.faults())]))
        elif principal.sees_all or code in visibility.deleted_models:
            yield _deleted(code)


def forbidden(code: str, visible: Iterable[str]) -> Refused:
    """The same for a model that is restricted as for one that does not exist."""
    return Refused("model_forbidden", f"There is no model '{code}' that you may see.", visible)


def _why_not(workspace: "Workspace", code: str, visibility: "Visibility") -> Refused:
    codes = visible_releases(workspace, visibility.principal)
    if code in visibility.models:
        lack = "Every release of it is withdrawn" if shelf_of(workspace, code).ids() else "It has none yet"
        message = f"Model {code} has no release. {lack}. Run `assetmatch publish --model {code}`."
        return Refused("model_not_released", message, codes)
    if code in visibility.deleted_models and code in released_codes(workspace):
        return _deleted(code)
    refusal = forbidden(code, codes)
    if visibility.working.unknown_files:
        return Refused(refusal.rule, f"{refusal.message} {_UNREADABLE}", codes)
    return refusal


def _deleted(code: str) -> Refused:
    message = (
        f"Model {code} is no longer in models/, so nothing says who may see its releases. "
        f"Put it back, or withdraw them with `assetmatch model withdraw {code} --all`."
    )
    return Refused("model_deleted", message)
