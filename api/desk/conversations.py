"""Conversations: whose they are, and which draft and run they have come to."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec

from assetmatch.api.desk.withheld import as_seen_today
from assetmatch.api.problems import Problem
from assetmatch.api.users import User
from assetmatch.intake.model import Requirement, Skipped
from assetmatch.intake.stored import read_requirements
from assetmatch.matcher.results import Result, Run, Status
from assetmatch.matcher.runs import read_run
from assetmatch.semantic.log import now
from assetmatch.workspace.errors import BadInput, Refused
from assetmatch.workspace.folder import CANDIDATES, DRAFT, RUN, Workspace
from assetmatch.workspace.state import decoded, transaction

SCHEMA = """
CREATE TABLE IF NOT EXISTS conversations (
    number {serial}, id TEXT NOT NULL UNIQUE, owner TEXT NOT NULL, body BYTEA NOT NULL
);
CREATE INDEX IF NOT EXISTS conversations_of_owner ON conversations (owner, number)"""
_LONGEST_TITLE = 80


@dataclass(frozen=True)
class Conversation:
    session_id: str
    title: str
    draft: str
    updated: str = ""
    run: str | None = None
    """The id of its latest run or, if it is not `judged`, of its candidates."""
    judged: bool = False
    statuses: dict[Status, int] | None = None
    skipped: tuple[Skipped, ...] = ()
    failures: tuple[Problem, ...] = ()
    """One for each file that could not be read."""


@dataclass(frozen=True)
class Answered:
    session_id: str
    results: tuple[Result, ...]


@dataclass(frozen=True)
class Opened:
    session_id: str
    conversation: Conversation
    requirements: list[Requirement]
    results: tuple[Result, ...] = ()


def new_id() -> str:
    return secrets.token_hex(12)


def title_of(requirements: Sequence[Requirement]) -> str:
    return " ".join((requirements[0].title or requirements[0].text).split())[:_LONGEST_TITLE]


def save(
    workspace: Workspace, user: User, conversation: Conversation, before: Conversation | None = None
) -> Conversation:
    """With `before`, only if it is still as it was then, so that one change never undoes another."""
    conversation, id = replace(conversation, updated=now()), conversation.session_id
    with transaction(workspace, SCHEMA, alone=True) as database:
        # Written anew, so that its number puts it first in the history.
        replaced = _read(database("DELETE FROM conversations WHERE id = ? RETURNING body", id))
        if before and replaced != [before]:
            message = "Another request changed this conversation meanwhile. Look at it, and ask again."
            raise Refused("stale_edit", message)
        row = id, user.name, msgspec.json.encode(conversation)
        database("INSERT INTO conversations (id, owner, body) VALUES (?, ?, ?)", *row)
    return conversation


def find(workspace: Workspace, user: User, id: str) -> Conversation:
    """Someone else's is as unknown as one that never was, to an admin too."""
    with transaction(workspace, SCHEMA) as database:
        found = database("SELECT body FROM conversations WHERE id = ? AND owner = ?", id, user.name)
    if not found:
        raise BadInput("unknown_session", "You have no conversation with this session_id.")
    return _read(found)[0]


def history(workspace: Workspace, user: User, limit: int = 50, offset: int = 0) -> list[Conversation]:
    """The last changed first."""
    with transaction(workspace, SCHEMA) as database:
        query = "SELECT body FROM conversations WHERE owner = ? ORDER BY number DESC LIMIT ? OFFSET ?"
        return _read(database(query, user.name, limit, offset))


def everyones(workspace: Workspace) -> list[Conversation]:
    with transaction(workspace, SCHEMA) as database:
        return _read(database("SELECT body FROM conversations"))


def open_conversation(workspace: Workspace, user: User, id: str) -> Opened:
    found = find(workspace, user, id)
    results = run_of(workspace, user, found).results if found.run else ()
    return Opened(id, found, draft_of(workspace, found), results)


def draft_of(workspace: Workspace, conversation: Conversation) -> list[Requirement]:
    return read_requirements(workspace.shelf(DRAFT).open(conversation.draft))


def run_of(workspace: Workspace, user: User, conversation: Conversation, *, judged: bool = False) -> Run:
    if not conversation.run or (judged and not conversation.judged):
        raise BadInput("not_run", "This conversation has no run yet. Confirm its draft first.")
    run = read_run(workspace.shelf(RUN if conversation.judged else CANDIDATES).open(conversation.run))
    return as_seen_today(workspace, user.principal, run)


def _read(rows: Sequence[tuple[bytes]]) -> list[Conversation]:
    return [decoded(body, Conversation) for (body,) in rows]
