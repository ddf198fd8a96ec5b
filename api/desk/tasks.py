"""The record of tasks. It is all that a restart, or another process, knows of them."""

from dataclasses import dataclass, replace
from typing import Literal

import msgspec

from assetmatch.api.desk import conversations
from assetmatch.api.desk.asks import Ask
from assetmatch.api.problems import Problem
from assetmatch.api.users import User
from assetmatch.matcher.results import Result
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.state import transaction

State = Literal["queued", "running", "done", "cancelled", "failed"]
_SCHEMA = """
CREATE TABLE IF NOT EXISTS tasks (
    id TEXT PRIMARY KEY, user TEXT NOT NULL, task BLOB NOT NULL, work BLOB NOT NULL, runner TEXT,
    cancelling INTEGER NOT NULL DEFAULT 0, starts INTEGER NOT NULL DEFAULT 1
)"""


@dataclass(frozen=True)
class Progress:
    stage: str = ""
    done: int = 0
    total: int = 0


@dataclass(frozen=True)
class Task:
    task_id: str
    session_id: str | None
    state: State = "queued"
    progress: Progress = Progress()
    error: Problem | None = None
    results: tuple[Result, ...] | None = None
    """Once it is done or cancelled."""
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
    """A requirement to match, or what to measure kappa on."""


def add(workspace: Workspace, task: Task, work: Work, runner: str) -> None:
    with transaction(workspace.state, _SCHEMA) as database:
        row = task.task_id, work.user.name, msgspec.json.encode(task), msgspec.json.encode(work), runner
        database.execute("INSERT INTO tasks (id, user, task, work, runner) VALUES (?, ?, ?, ?, ?)", row)


def remove(workspace: Workspace, id: str) -> None:
    with transaction(workspace.state, _SCHEMA) as database:
        database.execute("DELETE FROM tasks WHERE id = ?", [id])


def update(workspace: Workspace, task: Task) -> bool:
    """Returns whether its user has asked for it to be cancelled."""
    with transaction(workspace.state, _SCHEMA) as database:
        change = "UPDATE tasks SET task = ?, runner = CASE WHEN ? THEN NULL ELSE runner END WHERE id = ?"
        database.execute(change, [msgspec.json.encode(task), task.over, task.task_id])
        return bool(
            database.execute("SELECT cancelling FROM tasks WHERE id = ?", [task.task_id]).fetchone()[0]
        )


def find(workspace: Workspace, user: User, id: str) -> Task:
    with transaction(workspace.state, _SCHEMA) as database:
        query = "SELECT task, work FROM tasks WHERE id = ? AND user = ?"
        row = database.execute(query, [id, user.name]).fetchone()
    if not row:
        raise BadInput("unknown_task", "You have no task with this task_id.")
    task = msgspec.json.decode(row[0], type=Task)
    if not (task.over and task.session_id):
        return task
    if not task.run:
        return replace(task, results=() if task.state == "cancelled" else None)
    found = conversations.find(workspace, user, task.session_id)
    asked = msgspec.json.decode(row[1], type=Work).what
    judged = isinstance(asked, Ask) and asked.judging
    run = conversations.run_of(workspace, replace(found, run=task.run, judged=judged))
    return replace(task, results=run.results, failures=found.failures)


def ask_to_cancel(workspace: Workspace, user: User, id: str) -> None:
    with transaction(workspace.state, _SCHEMA) as database:
        database.execute("UPDATE tasks SET cancelling = 1 WHERE id = ? AND user = ?", [id, user.name])


def runners(workspace: Workspace) -> list[str]:
    """The processes that have unfinished tasks."""
    with transaction(workspace.state, _SCHEMA) as database:
        return [row[0] for row in database.execute("SELECT DISTINCT runner FROM tasks WHERE runner NOT NULL")]


def take_over(workspace: Workspace, gone: str, runner: str) -> list[tuple[Task, Work, int]]:
    """Each with the number of processes that have had it."""
    with transaction(workspace.state, _SCHEMA) as database:
        database.execute("UPDATE tasks SET starts = starts + 1 WHERE runner = ?", [gone])
        rows = database.execute("SELECT task, work, starts FROM tasks WHERE runner = ?", [gone]).fetchall()
        database.execute("UPDATE tasks SET runner = ? WHERE runner = ?", [runner, gone])
    decode = msgspec.json.decode
    return [(decode(task, type=Task), decode(work, type=Work), starts) for task, work, starts in rows]
