"""Conversations: whose they are, and which draft and run they have come to."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

import msgspec

from assetmatch.api.problems import Problem
from assetmatch.api.users import User
from assetmatch.intake.model import Requirement, Skipped
from assetmatch.intake.stored import read_requirements
from assetmatch.matcher.results import Result, Run, Status
from assetmatch.matcher.runs import read_run
from assetmatch.semantic.log import now
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import CANDIDATES, DRAFT, RUN, Workspace
from assetmatch.workspace.state import transaction

_SCHEMA = """
CREATE TABLE IF NOT EXISTS conversations (id TEXT PRIMARY KEY, user TEXT NOT NULL, body BLOB NOT NULL);
CREATE INDEX IF NOT EXISTS conversations_of_user ON conversations (user)"""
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


def save(workspace: Workspace, user: User, conversation: Conversation) -> Conversation:
    conversation = replace(conversation, updated=now())
    with transaction(workspace.state, _SCHEMA) as database:
        row = conversation.session_id, user.name, msgspec.json.encode(conversation)
        database.execute("REPLACE INTO conversations VALUES (?, ?, ?)", row)
    return conversation


def find(workspace: Workspace, user: User, id: str) -> Conversation:
    """Someone else's is as unknown as one that never was, to an admin too."""
    with transaction(workspace.state, _SCHEMA) as database:
        query = "SELECT body FROM conversations WHERE id = ? AND user = ?"
        if not (row := database.execute(query, [id, user.name]).fetchone()):
            raise BadInput("unknown_session", "You have no conversation with this session_id.")
    return msgspec.json.decode(row[0], type=Conversation)


def history(workspace: Workspace, user: User, limit: int = 50, offset: int = 0) -> list[Conversation]:
    """The last changed first."""
    with transaction(workspace.state, _SCHEMA) as database:
        query = "SELECT body FROM conversations WHERE user = ? ORDER BY rowid DESC LIMIT ? OFFSET ?"
        rows = database.execute(query, [user.name, limit, offset])
        return [msgspec.json.decode(row[0], type=Conversation) for row in rows]


def open_conversation(workspace: Workspace, user: User, id: str) -> Opened:
    found = find(workspace, user, id)
    results = run_of(workspace, found).results if found.run else ()
    return Opened(id, found, read_requirements(workspace.shelf(DRAFT).open(found.draft)), results)


def run_of(workspace: Workspace, conversation: Conversation, *, judged: bool = False) -> Run:
    if not conversation.run or (judged and not conversation.judged):
        raise BadInput("not_run", "This conversation has no run yet. Confirm its draft first.")
    return read_run(workspace.shelf(RUN if conversation.judged else CANDIDATES).open(conversation.run))
