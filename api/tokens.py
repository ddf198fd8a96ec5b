"""Tokens. Only a hash is stored; a token is 256 random bits, so a slow hash would add nothing."""

import hashlib
import secrets
from dataclasses import astuple, dataclass
from datetime import UTC, datetime, timedelta
from itertools import count

from assetmatch.api.users import Role, User, accounts, list_users, save_user
from assetmatch.semantic.log import now
from assetmatch.workspace.errors import BadInput, Refused
from assetmatch.workspace.folder import Workspace

MOST_DAYS = 3650
FIRST_LINK_DAYS = 7


@dataclass(frozen=True)
class Token:
    id: str
    user: str
    label: str
    created: str
    expires: str | None
    revoked: str | None = None


@dataclass(frozen=True)
class Issued:
    token: str
    """Shown this once."""
    id: str
    user: str
    role: Role
    expires: str | None


def create_token(
    workspace: Workspace, name: str, role: str | None = None, days: float | None = None, label: str = ""
) -> Issued:
    """Makes the user if needed. Without `days` it lasts until it is revoked."""
    if days is not None and not 0 < days <= MOST_DAYS:
        raise BadInput("bad_expiry", f"A token lasts more than 0 days, and at most {MOST_DAYS:,}.")
    user, secret = save_user(workspace, name, role), f"am_{secrets.token_urlsafe(32)}"
    expires = (datetime.now(UTC) + timedelta(days)).isoformat(timespec="seconds") if days else None
    token = Token(secrets.token_hex(6), name, label.encode(errors="replace").decode(), now(), expires)
    with accounts(workspace) as database:
        database.execute("INSERT INTO tokens VALUES (?, ?, ?, ?, ?, ?, ?)", [*astuple(token), _hash(secret)])
    return Issued(secret, token.id, name, user.role, expires)


def first_admin(workspace: Workspace) -> Issued | None:
    """An admin and a token for them, if the workspace has no admin yet."""
    roles = {user.name: user.role for user in list_users(workspace)}
    if "admin" in roles.values():
        return None
    name = next(name for number in count() if (name := f"admin{number or ''}") not in roles)
    return create_token(workspace, name, "admin", FIRST_LINK_DAYS, "first sign-in")


def authenticate(workspace: Workspace, secret: str) -> User:
    with accounts(workspace) as database:
        found = database.execute(
            "SELECT name, role FROM tokens JOIN users ON name = user "
            "WHERE hash = ? AND revoked IS NULL AND (expires IS NULL OR expires > ?)",
            [_hash(secret), now()],
        ).fetchone()
    if not found:
        problem = "This token is unknown, expired or revoked." if secret else "This needs a token."
        raise Refused("unauthenticated", f"{problem} `assetmatch token create USER` makes one.")
    return User(*found)


def list_tokens(workspace: Workspace, asker: User | None = None) -> list[Token]:
    """Newest first. An admin sees everyone's, as does the command line, which has no `asker`."""
    with accounts(workspace) as database:
        found = database.execute(
            "SELECT id, user, label, created, expires, revoked FROM tokens "
            "WHERE user = COALESCE(?, user) ORDER BY rowid DESC",
            [None if not asker or asker.may("administer") else asker.name],
        )
        return [Token(*row) for row in found]


def revoke_token(workspace: Workspace, id: str, asker: User | None = None) -> Token:
    if id not in (token.id for token in list_tokens(workspace, asker)):
        raise BadInput("unknown_token", "There is no such token. Give an id from the list of tokens.")
    with accounts(workspace) as database:
        database.execute("UPDATE tokens SET revoked = COALESCE(revoked, ?) WHERE id = ?", [now(), id])
    return next(token for token in list_tokens(workspace) if token.id == id)


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
