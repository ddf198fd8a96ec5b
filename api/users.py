"""The people and programs that use a server, and what each role may do."""

import re
from dataclasses import dataclass
from typing import Literal, get_args

from assetmatch.semantic.access import Principal
from assetmatch.workspace.errors import BadInput, Refused
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.state import Database, transaction

Role = Literal["analyst", "modeller", "reviewer", "admin"]
Right = Literal["use", "inspect", "edit", "approve", "publish", "label", "administer"]
ROLES: tuple[Role, ...] = get_args(Role)
RIGHTS: dict[Role, tuple[Right, ...]] = {
    "analyst": ("use",),
    "modeller": ("use", "inspect", "edit", "publish"),
    "reviewer": ("use", "inspect", "approve", "publish", "label"),
    "admin": get_args(Right),
}
_NAME = re.compile(r"\w[\w.@+ -]{0,63}(?<! )")
SCHEMA = """
CREATE TABLE IF NOT EXISTS users (name TEXT PRIMARY KEY, role TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS tokens (
    number {serial}, id TEXT NOT NULL UNIQUE, owner TEXT NOT NULL, label TEXT NOT NULL, created TEXT NOT NULL,
    expires TEXT, revoked TEXT, hash TEXT NOT NULL UNIQUE
)"""


@dataclass(frozen=True)
class User:
    name: str
    role: Role = "analyst"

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


def list_users(workspace: Workspace) -> list[User]:
    with transaction(workspace, SCHEMA) as database:
        return [User(*row) for row in sorted(database("SELECT name, role FROM users"))]


def save_user(workspace: Workspace, name: str, role: str | None = None) -> User:
    """Makes the user if needed. Without `role`, a new one is an analyst and a known one stays as they are."""
    with transaction(workspace, SCHEMA, alone=True) as database:
        return put_user(database, name, role)


def put_user(database: Database, name: str, role: str | None) -> User:
    """As `save_user`, within a transaction that is alone."""
    if not _NAME.fullmatch(name):
        raise BadInput("bad_user", "A user's name has up to 64 letters, digits, inner spaces and . @ + _ -")
    if role not in (None, *ROLES):
        raise BadInput("bad_role", f"There is no role '{role}'. Choose from {', '.join(ROLES)}.", ROLES)
    if role not in (None, "admin") and database("SELECT name FROM users WHERE role = 'admin'") == [(name,)]:
        raise Refused("last_admin", f"{name} is the only admin. Make another one first.")
    database("INSERT INTO users VALUES (?, 'analyst') ON CONFLICT DO NOTHING", name)
    [row] = database(
        "UPDATE users SET role = COALESCE(?, role) WHERE name = ? RETURNING name, role", role, name
    )
    return User(*row)
