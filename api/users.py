"""The people and programs that use a server, and what each role may do."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Literal, get_args

from assetmatch.semantic.access import Principal
from assetmatch.semantic.log import now
from assetmatch.workspace.errors import BadInput, Refused, did_you_mean
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.state import Database, transaction

Role = Literal["analyst", "modeller", "reviewer", "admin"]
Right = Literal["use", "inspect", "edit", "approve", "publish", "label", "administer"]
State = Literal["active", "disabled", "removed"]
ROLES: tuple[Role, ...] = get_args(Role)
RIGHTS: dict[Role, tuple[Right, ...]] = {
    "analyst": ("use",),
    "modeller": ("use", "inspect", "edit", "publish"),
    "reviewer": ("use", "inspect", "approve", "publish", "label"),
    "admin": get_args(Right),
}
_NAME = re.compile(r"\w[\w.@+ -]{0,63}(?<! )")
# History, approvals and grants hold a user's name. So a removed user keeps their row, and nobody gets it.
SCHEMA = """
CREATE TABLE IF NOT EXISTS users (name TEXT PRIMARY KEY, role TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS inactive_users (name TEXT PRIMARY KEY, state TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS tokens (
    number {serial}, id TEXT NOT NULL UNIQUE, owner TEXT NOT NULL, label TEXT NOT NULL, created TEXT NOT NULL,
    expires TEXT, revoked TEXT, hash TEXT NOT NULL UNIQUE
)"""
WITH_LIVE_TOKEN = """
SELECT name, role FROM tokens JOIN users ON name = owner
WHERE revoked IS NULL AND (expires IS NULL OR expires > ?) AND name NOT IN (SELECT name FROM inactive_users)
"""
"""A row for each token that signs in at the time given. More conditions can follow."""


@dataclass(frozen=True)
class User:
    name: str
    role: Role = "analyst"
    state: State = "active"

    @property
    def principal(self) -> Principal:
        return Principal(self.name, admin=self.role == "admin")

    def may(self, right: Right) -> bool:
        return right in RIGHTS[self.role]

    def require(self, right: Right) -> None:
        if not self.may(right):
            roles = [role for role in ROLES if right in RIGHTS[role]]
            message = f"This needs the role {' or '.join(roles)}, and yours is {self.role}. Ask an admin."
            raise Refused("role_forbidden", message, roles)


def name_key(name: str) -> str:
    """The same for names that differ only in case, Unicode form or spacing, which are one name."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.split())


def list_users(workspace: Workspace) -> list[User]:
    """Disabled users too, but no removed one."""
    with transaction(workspace, SCHEMA) as database:
        return [user for user in all_users(database) if user.state != "removed"]


def save_user(workspace: Workspace, name: str, role: str | None = None) -> User:
    """Makes the user if needed. Without `role`, a new one is an analyst and a known one stays as they are."""
    with transaction(workspace, SCHEMA, alone=True) as database:
        return put_user(database, name, role)


def set_state(workspace: Workspace, name: str, state: State) -> User:
    """A disabled user's tokens work again once they are active. Removal revokes them, and is for good."""
    with transaction(workspace, SCHEMA, alone=True) as database, _keeping_an_admin(database):
        users = all_users(database)
        if not (user := _named(users, name)):
            known = [one.name for one in users if one.state != "removed"]
            raise BadInput("unknown_user", f"There is no user '{name}'.{did_you_mean(name, known)}")
        if state != "removed":
            _refuse_removed(user)
        database("DELETE FROM inactive_users WHERE name = ?", user.name)
        if state != "active":
            database("INSERT INTO inactive_users VALUES (?, ?)", user.name, state)
        if state == "removed":
            database("UPDATE tokens SET revoked = COALESCE(revoked, ?) WHERE owner = ?", now(), user.name)
    return replace(user, state=state)


def login_user(workspace: Workspace, login: str) -> User:
    """An analyst who has no token and goes by a login name, which must not be that of a user who has left."""
    with transaction(workspace, SCHEMA) as database:
        if namesake := _named(all_users(database), login):
            require_active(namesake)
    return User(login)


def usable_admins(workspace: Workspace) -> set[str]:
    """The admins who can sign in now: they are active, and have a live token."""
    with transaction(workspace, SCHEMA) as database:
        return admins_with_tokens(database)


def admins_with_tokens(database: Database) -> set[str]:
    return {name for name, _ in database(f"{WITH_LIVE_TOKEN} AND role = 'admin'", now())}


def all_users(database: Database) -> list[User]:
    query = "SELECT name, role, COALESCE(state, 'active') FROM users LEFT JOIN inactive_users USING (name)"
    return [User(*row) for row in sorted(database(query))]


def put_user(database: Database, name: str, role: str | None) -> User:
    """As `save_user`, within a transaction that is alone."""
    if role not in (None, *ROLES):
        raise BadInput("bad_role", f"There is no role '{role}'. Choose from {', '.join(ROLES)}.", ROLES)
    user = _named(all_users(database), name) or _add(database, name)
    _refuse_removed(user)
    with _keeping_an_admin(database):
        change = "UPDATE users SET role = COALESCE(?, role) WHERE name = ? RETURNING role"
        return replace(user, role=database(change, role, user.name)[0][0])


def require_active(user: User) -> None:
    _refuse_removed(user)
    if user.state == "disabled":
        raise Refused("user_disabled", f"{user.name} is disabled. An admin can enable them again.")


def _add(database: Database, name: str) -> User:
    name = unicodedata.normalize("NFC", name)
    if not _NAME.fullmatch(name):
        raise BadInput("bad_user", "A user's name has up to 64 letters, digits, inner spaces and . @ + _ -")
    database("INSERT INTO users VALUES (?, 'analyst')", name)
    return User(name)


def _named(users: list[User], name: str) -> User | None:
    """An earlier version let `Bob` and `bob` be two users. Each is still found by their own spelling."""
    key = name_key(name)
    alike = [one for one in users if one.name == name] or [one for one in users if name_key(one.name) == key]
    if len(alike) > 1:
        names = [one.name for one in alike]
        raise BadInput("ambiguous_user", f"'{name}' may be {' or '.join(names)}. Spell one exactly.", names)
    return alike[0] if alike else None


def _refuse_removed(user: User) -> None:
    if user.state == "removed":
        message = f"{user.name} was removed. The name stays with their history and grants, so choose another."
        raise Refused("name_reserved", message)


@contextmanager
def _keeping_an_admin(database: Database) -> Iterator[None]:
    """Refuses, and so rolls back, a change that takes away the last admin who can sign in."""
    before = admins_with_tokens(database)
    yield
    if before and not admins_with_tokens(database):
        message = f"{min(before)} is the only admin who can sign in. First give another admin a token."
        raise Refused("last_admin", message)
