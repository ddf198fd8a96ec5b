"""`assetmatch user`: `list`, `disable`, `enable` and `remove`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from assetmatch.cli import options
from assetmatch.cli.console import emit, say, table
from assetmatch.cli.progress import opened

if TYPE_CHECKING:
    from assetmatch.api.users import State

user = typer.Typer(no_args_is_help=True, help="List, disable, enable and remove the server's users.")
Name = Annotated[str, typer.Argument(metavar="USER", help="From `user list`.")]


@user.command("list")
def list_users(workspace: options.WorkspaceDir = None, as_json: options.Json = False) -> None:
    """List the users, with their roles. `token create` makes one."""
    from assetmatch.api import users

    with opened(workspace) as space:
        found = users.list_users(space)
    if as_json:
        emit(found)
    else:
        table(("user", "role", "state"), ((one.name, one.role, one.state) for one in found))


@user.command()
def disable(name: Name, workspace: options.WorkspaceDir = None, as_json: options.Json = False) -> None:
    """Refuse all of a user's tokens, until they are enabled again."""
    _set_state(workspace, name, "disabled", "None of their tokens works.", as_json)


@user.command()
def enable(name: Name, workspace: options.WorkspaceDir = None, as_json: options.Json = False) -> None:
    """Let a disabled user's tokens work again."""
    _set_state(workspace, name, "active", "Their tokens work, unless expired or revoked.", as_json)


@user.command()
def remove(name: Name, workspace: options.WorkspaceDir = None, as_json: options.Json = False) -> None:
    """Remove a user for good, and revoke their tokens. Nobody can have the name again."""
    _set_state(workspace, name, "removed", "Their tokens are revoked, and the name stays reserved.", as_json)


def _set_state(workspace: Path | None, name: str, state: "State", effect: str, as_json: bool) -> None:
    from assetmatch.api import users

    with opened(workspace) as space:
        changed = users.set_state(space, name, state)
    if as_json:
        emit([changed])
    else:
        say(f"{changed.name} is {state}. {effect}")
