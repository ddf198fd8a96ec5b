"""`assetmatch token`: `create`, `list` and `revoke`."""

from typing import Annotated

import typer

from assetmatch.cli import options
from assetmatch.cli.console import emit, note, say, table, warn
from assetmatch.cli.progress import opened

token = typer.Typer(no_args_is_help=True, help="Make, list and revoke the tokens that the server asks for.")


@token.command()
def create(
    user: Annotated[str, typer.Argument(metavar="USER", help="Made if needed, as an analyst.")],
    role: Annotated[
        str | None, typer.Option("--role", help="Set the user's role: analyst, modeller, reviewer or admin.")
    ] = None,
    days: Annotated[float | None, typer.Option("--days", help="Expire after this many days.")] = None,
    label: Annotated[str, typer.Option("--label", help="What the token is for.")] = "",
    workspace: options.WorkspaceDir = None,
    as_json: options.Json = False,
) -> None:
    """Make a token, and show it this once."""
    from assetmatch.api import tokens

    with opened(workspace) as space:
        issued = tokens.create_token(space, user, role, days, label)
    if as_json:
        emit([issued])
    else:
        note(f"Token {issued.id} for {issued.user} ({issued.role}). It is shown only this once.")
        say(issued.token)


@token.command("list")
def list_tokens(workspace: options.WorkspaceDir = None, as_json: options.Json = False) -> None:
    """List the tokens by id, with their users."""
    from assetmatch.api import tokens, users

    with opened(workspace) as space:
        found = tokens.list_tokens(space)
        roles = {
            user.name: user.role if user.state == "active" else user.state for user in users.list_users(space)
        }
    if as_json:
        emit(found)
        return
    rows = (
        (
            one.id,
            one.user,
            roles.get(one.user, "removed"),
            one.label,
            *((at or "")[:10] for at in (one.created, one.expires, one.revoked)),
        )
        for one in found
    )
    table(("id", "user", "role", "label", "created", "expires", "revoked"), rows)


@token.command()
def revoke(
    id: Annotated[str, typer.Argument(metavar="ID", help="From `token list`.")],
    workspace: options.WorkspaceDir = None,
    as_json: options.Json = False,
) -> None:
    """Revoke a token. A running server refuses it at once."""
    from assetmatch.api import tokens, users

    with opened(workspace) as space:
        had_an_admin = users.usable_admins(space)
        revoked = tokens.revoke_token(space, id)
        if had_an_admin and not users.usable_admins(space):
            warn([tokens.LOCKED_OUT])
    if as_json:
        emit([revoked])
    else:
        say(f"Token {revoked.id} of {revoked.user} is revoked.")
