"""The queue of tasks, in the state database. Any server may take one, and holds it by a lease."""

from dataclasses import dataclass, replace
from typing import Literal

import msgspec

from assetmatch.api.desk import conversations
from assetmatch.api.desk.asks import Ask
from assetmatch.api.desk.queues import queue_full
from assetmatch.api.problems import Problem
from assetmatch.api.users import User
from assetmatch.intake.model import Requirement
from assetmatch.matcher.results import Result, Step
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.state import decoded, transaction

State = Literal["queued", "running", "done", "cancelled", "failed"]
# A task that is over has no `free_at`. Any other may be taken from then on.
SCHEMA = """
CREATE TABLE IF NOT EXISTS tasks (
    number {serial}, id TEXT NOT NULL UNIQUE, owner TEXT NOT NULL, task BYTEA NOT NULL, work BYTEA NOT NULL,
    lease TEXT, free_at DOUBLE PRECISION DEFAULT 0,
    cancelling INTEGER NOT NULL DEFAULT 0, starts INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS tasks_not_over ON tasks (number) WHERE free_at IS NOT NULL"""
_FREE = "free_at IS NOT NULL AND free_at <= {now}"


@dataclass(frozen=True)
class Progress:
    stage: str = ""
    done: int = 0
    total: int = 0
    requirement: str = ""
    rounds: tuple[Step, ...] = ()
    """So far, of the `requirement` that is being reviewed."""


@dataclass(frozen=True)
class Task:
    task_id: str
    session_id: str | None
    state: State = "queued"
    progress: Progress = Progress()
    error: Problem | None = None
    results: tuple[Result, ...] | None = None
    """Once it is done or cancelled."""
    requirements: list[Requirement] | None = None
    """In place of results, for a task that only reads."""
    failures: tuple[Problem, ...] = ()
    """One for each file that could not be read."""
    run: str | None = None

    @property
    def over(self) -> bool:
        return self.state not in ("queued", "running")


@dataclass(frozen=True)
class Work:
    user: User
    what: Ask | Literal["labels", "gold"]
    """A requirement, or what to measure kappa on."""


@dataclass(frozen=True)
class Taken:
    task: Task
    work: Work
    lease: str
    starts: int
    """This one, and those that a server's death cut short."""
    cancelling: bool


def add(workspace: Workspace, task: Task, work: Work) -> None:
    row = task.task_id, work.user.name, msgspec.json.encode(task), msgspec.json.encode(work)
    with transaction(workspace, SCHEMA, alone=True) as database:
        if database(f"SELECT count(*) FROM tasks WHERE {_FREE}")[0][0] >= workspace.config.server.max_waiting:
            raise queue_full()
        database("INSERT INTO tasks (id, owner, task, work) VALUES (?, ?, ?, ?)", *row)


def waiting(workspace: Workspace, owner: str | None = None) -> list[str]:
    """The ids of the tasks that nobody holds, oldest first: everyone's, or one user's."""
    with transaction(workspace, SCHEMA) as database:
        query = f"SELECT id FROM tasks WHERE {_FREE} AND owner = COALESCE(?, owner) ORDER BY number"
        return [id for (id,) in database(query, owner)]


def take(workspace: Workspace, id: str) -> Taken | None:
    """None if somebody holds it, or it is over."""
    lease = conversations.new_id()
    with transaction(workspace, SCHEMA) as database:
        found = database(
            "UPDATE tasks SET lease = ?, free_at = {now} + ?, starts = starts + 1 "
            f"WHERE id = ? AND {_FREE} RETURNING task, work, starts, cancelling",
            *(lease, workspace.config.scale.lease, id),
        )
    for task, work, starts, cancelling in found:
        return Taken(decoded(task, Task), decoded(work, Work), lease, starts, bool(cancelling))
    return None


def record(workspace: Workspace, task: Task, lease: str) -> Literal["kept", "cancelling", "lost"]:
    """Renews the lease, or ends it if the task is over. Once it is another's, nothing is written."""
    seconds = None if task.over else workspace.config.scale.lease
    with transaction(workspace, SCHEMA) as database:
        found = database(
            "UPDATE tasks SET task = ?, free_at = {now} + CAST(? AS DOUBLE PRECISION) "
            "WHERE id = ? AND lease = ? AND free_at IS NOT NULL RETURNING cancelling",
            *(msgspec.json.encode(task), seconds, task.task_id, lease),
        )
    return "lost" if not found else "cancelling" if found[0][0] else "kept"


def give_back(workspace: Workspace, taken: Taken) -> None:
    """For a server that is being stopped, so that the next need not wait for the lease to run out."""
    task = Task(taken.task.task_id, taken.task.session_id)
    with transaction(workspace, SCHEMA) as database:
        database(
            "UPDATE tasks SET task = ?, lease = NULL, free_at = 0, starts = starts - 1 "
            "WHERE id = ? AND lease = ? AND free_at IS NOT NULL",
            *(msgspec.json.encode(task), task.task_id, taken.lease),
        )


def ask_to_cancel(workspace: Workspace, user: User, id: str) -> None:
    with transaction(workspace, SCHEMA) as database:
        change = "UPDATE tasks SET cancelling = 1 WHERE id = ? AND owner = ? RETURNING id"
        if not database(change, id, user.name):
            raise _unknown()


def find(workspace: Workspace, user: User, id: str) -> Task:
    with transaction(workspace, SCHEMA) as database:
        found = database("SELECT task, work FROM tasks WHERE id = ? AND owner = ?", id, user.name)
    if not found:
        raise _unknown()
    task = decoded(found[0][0], Task)
    asked = decoded(found[0][1], Work).what
    if not (task.over and task.session_id and isinstance(asked, Ask)):
        return task
    if task.state != "done" and not task.run:
        return replace(task, results=() if task.state == "cancelled" else None)
    conversation = conversations.find(workspace, user, task.session_id)
    task = replace(task, failures=conversation.failures)
    if not task.run:
        return replace(task, requirements=conversations.draft_of(workspace, conversation))
    answered = replace(conversation, run=task.run, judged=asked.until == "run")
    return replace(task, results=conversations.run_of(workspace, user, answered).results)


def runs(workspace: Workspace) -> list[tuple[str, bool]]:
    """Each run that a task gives as its results, and whether it is judged."""
    with transaction(workspace, SCHEMA) as database:
        rows = database("SELECT task, work FROM tasks")
    found = ((decoded(task, Task), decoded(work, Work)) for task, work in rows)
    return [
        (task.run, work.what.until == "run")
        for task, work in found
        if task.run and isinstance(work.what, Ask)
    ]


def _unknown() -> BadInput:
    return BadInput("unknown_task", "You have no task with this task_id.")
