"""Health, signing in, users and tokens."""

import asyncio
from dataclasses import dataclass

from fastapi import Request, Response
from pydantic import Field

from assetmatch.api import tokens, users
from assetmatch.api.desk.health import Health, health
from assetmatch.api.users import RIGHTS, Right, Role, User
from assetmatch.server.errors import as_json
from assetmatch.server.guard import cookie_name, token_of
from assetmatch.server.inputs import Input, Name
from assetmatch.server.rest.routing import Caller, Routes, TheDesk

route = Routes("Access")
_COOKIE_SECONDS = 30 * 86_400


@dataclass(frozen=True)
class Me:
    name: str
    role: Role
    rights: tuple[Right, ...]


class Account(Input):
    name: Name
    role: Role


class NewToken(Input):
    user: Name
    days: float | None = Field(None, gt=0, le=tokens.MOST_DAYS, description="Null: until it is revoked.")
    label: Name = ""


@route("GET", "/health", "use")
async def get_health(desk: TheDesk, user: Caller) -> Health:
    """Every degradation, the judge's standing, and how many requests are waiting."""
    return await asyncio.to_thread(health, desk, user)


@route("GET", "/me", "use")
async def get_me(user: Caller) -> Me:
    """Whose token this is, and what they may do."""
    return Me(user.name, user.role, RIGHTS[user.role])


@route("POST", "/sign-in", "use")
async def sign_in(request: Request, desk: TheDesk, user: Caller) -> Response:
    """Put the token into the page's cookie, where scripts cannot read it."""
    response, name = as_json(await get_me(user)), cookie_name(desk)
    secure = request.headers.get("origin", request.url.scheme).startswith("https")
    token = token_of(request, name)
    response.set_cookie(name, token, _COOKIE_SECONDS, httponly=True, secure=secure, samesite="strict")
    return response


@route("POST", "/sign-out", "use")
async def sign_out(desk: TheDesk) -> Response:
    """Drop the page's cookie. The token itself stays good."""
    response = as_json({})
    response.delete_cookie(cookie_name(desk))
    return response


@route("GET", "/users", "administer")
def list_users(desk: TheDesk) -> list[User]:
    """Every user who was not removed, with their role and state."""
    return users.list_users(desk.workspace)


@route("PUT", "/users", "administer")
def save_user(body: Account, desk: TheDesk) -> User:
    """Make a user, or change their role."""
    return users.save_user(desk.workspace, body.name, body.role)


@route("POST", "/users/{name}/disable", "administer")
def disable_user(name: Name, desk: TheDesk) -> User:
    """Refuse all of a user's tokens, until they are enabled again."""
    return users.set_state(desk.workspace, name, "disabled")


@route("POST", "/users/{name}/enable", "administer")
def enable_user(name: Name, desk: TheDesk) -> User:
    """Let a disabled user's tokens work again."""
    return users.set_state(desk.workspace, name, "active")


@route("DELETE", "/users/{name}", "administer")
def remove_user(name: Name, desk: TheDesk) -> User:
    """Remove a user for good, and revoke their tokens. Nobody can have the name again."""
    return users.set_state(desk.workspace, name, "removed")


@route("GET", "/tokens", "use")
def list_tokens(desk: TheDesk, user: Caller) -> list[tokens.Token]:
    """Your tokens. An admin sees everyone's."""
    return tokens.list_tokens(desk.workspace, user)


@route("POST", "/tokens", "administer")
def create_token(body: NewToken, desk: TheDesk) -> tokens.Issued:
    """A token, shown this once. A user who is new becomes an analyst."""
    return tokens.create_token(desk.workspace, body.user, None, body.days, body.label)


@route("DELETE", "/tokens/{id}", "use")
def revoke_token(id: Name, desk: TheDesk, user: Caller, confirm: bool = False) -> tokens.Token:
    """Revoke a token of yours. An admin can revoke anyone's; the admins' last one needs `confirm`."""
    return tokens.revoke_token(desk.workspace, id, user, confirmed=confirm)
