"""Tokens. Only a hash is stored; a token is 256 random bits, so a slow hash would add nothing."""

import hashlib
import secrets
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import count

from assetmatch.api.users import (
    SCHEMA,
    WITH_LIVE_TOKEN,
    Role,
    User,
    admins_with_tokens,
    all_users,
    name_key,
    put_user,
    require_active,
)
from assetmatch.semantic.log import now
from assetmatch.workspace.errors import BadInput, Refused
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.state import Database, transaction

MOST_DAYS = 3650
FIRST_LINK_DAYS = 7
LOCKED_OUT = "No admin can sign in until `assetmatch token create USER --role admin` is run."
_COLUMNS = "id, owner, label, created, expires, revoked"
_DEAD = "This token is unknown, expired or revoked, or its user is disabled."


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
    with transaction(workspace, SCHEMA, alone=True) as database:
        return _issue(database, put_user(database, name, role), days, label)


def first_admin(workspace: Workspace) -> Issued | None:
    """An admin and a token for them, if the workspace has none yet. Of two servers, one gets it."""
    with transaction(workspace, SCHEMA, alone=True) as database:
        users = all_users(database)
        if any(user.role == "admin" and user.state == "active" for user in users):
            return None
        taken = {name_key(user.name) for user in users}
        name = next(name for number in count() if (name := f"admin{number or ''}") not in taken)
        return _issue(database, put_user(database, name, "admin"), FIRST_LINK_DAYS, "first sign-in")


def authenticate(workspace: Workspace, secret: str) -> User:
    with transaction(workspace, SCHEMA) as database:
        found = database(f"{WITH_LIVE_TOKEN} AND hash = ?", now(), _hash(secret))
    if not found:
        problem = _DEAD if secret else "This needs a token."
        raise Refused("unauthenticated", f"{problem} `assetmatch token create USER` makes one.")
    return User(*found[0])


def list_tokens(workspace: Workspace, asker: User | None = None) -> list[Token]:
    """Newest first. An admin sees everyone's, as does the command line, which has no `asker`."""
    with transaction(workspace, SCHEMA) as database:
        query = f"SELECT {_COLUMNS} FROM tokens WHERE owner = COALESCE(?, owner) ORDER BY number DESC"
        return [Token(*row) for row in database(query, _confined_to(asker))]


def revoke_token(
    workspace: Workspace, id: str, asker: User | None = None, *, confirmed: bool = False
) -> Token:
    """An `asker` must have `confirmed` to revoke the admins' last live token: they cannot make another."""
    with transaction(workspace, SCHEMA, alone=True) as database:
        must_keep_an_admin = asker and not confirmed and admins_with_tokens(database)
        found = database(
            "UPDATE tokens SET revoked = COALESCE(revoked, ?) WHERE id = ? AND owner = COALESCE(?, owner) "
            f"RETURNING {_COLUMNS}",
            *(now(), id, _confined_to(asker)),
        )
        if must_keep_an_admin and not admins_with_tokens(database):
            message = "No other token signs an admin in. Make one first, or add confirm=true."
            raise Refused("last_admin_token", message)
    if not found:
        raise BadInput("unknown_token", "There is no such token. Give an id from the list of tokens.")
    return Token(*found[0])


def _issue(database: Database, user: User, days: float | None, label: str) -> Issued:
    require_active(user)
    id, secret = secrets.token_hex(6), f"am_{secrets.token_urlsafe(32)}"
    expires = (datetime.now(UTC) + timedelta(days)).isoformat(timespec="seconds") if days else None
    row = id, user.name, label, now(), expires, _hash(secret)
    database(f"INSERT INTO tokens ({_COLUMNS}, hash) VALUES (?, ?, ?, ?, ?, NULL, ?)", *row)
    return Issued(secret, id, user.name, user.role, expires)


def _confined_to(asker: User | None) -> str | None:
    return None if not asker or asker.may("administer") else asker.name


def _hash(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
