"""Withdrawing a model's releases, so that nobody is served from them."""

from collections.abc import Sequence

from assetmatch.semantic.access import Principal, forbidden, visibility_of
from assetmatch.semantic.log import now
from assetmatch.semantic.release import released_codes, served_versions, shelf_of
from assetmatch.semantic.withdrawals import Withdrawal, add_withdrawal
from assetmatch.workspace.errors import BadInput, Refused
from assetmatch.workspace.folder import Workspace


def withdraw(
    workspace: Workspace, code: str, principal: Principal, versions: Sequence[str] | None, reason: str = ""
) -> list[Withdrawal]:
    """None withdraws them all. A query that names no release then gets the latest that is left."""
    visibility = visibility_of(workspace, principal)
    models = visibility.deleted_models | visibility.models
    if not (code in models or (principal.sees_all and code in released_codes(workspace))):
        raise forbidden(code, visibility.models)
    if not (principal.sees_all or principal.owns(models[code])):
        raise Refused("not_owner", f"Only its owner or an admin withdraws a release of {code}.")
    shelf, served = shelf_of(workspace, code), served_versions(workspace, code)
    if unknown := [one for one in versions or () if one not in shelf.ids()]:
        raise BadInput("unknown_release", f"{code} has no release '{unknown[0]}'.", served)
    chosen = [one for one in served if versions is None or one in versions]
    withdrawals = [Withdrawal(code, version, principal.name, now(), reason) for version in chosen]
    for one in withdrawals:
        add_withdrawal(shelf, one)
    return withdrawals
