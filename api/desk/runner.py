"""Running tasks on the matching queue, with progress, cancelling, and taking over after a restart."""

import time
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from functools import partial

from filelock import BaseFileLock, FileLock, Timeout

from assetmatch.api import labelling
from assetmatch.api.desk import matching, tasks
from assetmatch.api.desk.asks import Ask, drop_uploads
from assetmatch.api.desk.conversations import new_id
from assetmatch.api.desk.queues import Queue
from assetmatch.api.desk.tasks import Progress, Task, Work
from assetmatch.api.desk.warm import Warm
from assetmatch.api.problems import Problem, problem_of
from assetmatch.api.users import User
from assetmatch.workspace.errors import AssetMatchError
from assetmatch.workspace.folder import Workspace

_SECONDS_BETWEEN_RECORDS = 0.25
_MOST_STARTS = 3


class _Stopping(Exception):
    """The process is ending, and the next one does the task again."""


class Runner:
    """It holds a lock while it lives, by which other processes tell its tasks from abandoned ones."""

    def __init__(self, warm: Warm, queue: Queue) -> None:
        self._warm, self._queue, self._id = warm, queue, new_id()
        self._futures: dict[str, Future[None]] = {}
        self._alive = self._lock(self._id)
        self._alive.acquire()

    def start(self, work: Work, session: str | None = None) -> Task:
        workspace, task = self._warm.workspace(), Task(new_id(), session)
        tasks.add(workspace, task, work, self._id)
        try:
            self._submit(task, work)
        except AssetMatchError:
            tasks.remove(workspace, task.task_id)
            drop_uploads(workspace, session or task.task_id)
            raise
        return task

    def cancel(self, user: User, id: str) -> None:
        workspace = self._warm.workspace()
        task = tasks.find(workspace, user, id)
        tasks.ask_to_cancel(workspace, user, id)
        if (future := self._futures.get(id)) and self._queue.withdraw(future):
            self._finish(workspace, replace(task, state="cancelled"))

    def take_over(self) -> None:
        workspace = self._warm.workspace()
        for gone in tasks.runners(workspace):
            with suppress(Timeout), self._lock(gone):
                for task, work, starts in tasks.take_over(workspace, gone, self._id):
                    if starts <= _MOST_STARTS:
                        self._submit(task, work, always=True)
                    else:
                        error = Problem("task_abandoned", "The server stopped each time that this was tried.")
                        self._finish(workspace, replace(task, state="failed", error=error))

    def close(self) -> None:
        self._alive.release()
        (self._warm.workspace().state / "runners" / self._id).unlink(missing_ok=True)

    def _lock(self, id: str) -> BaseFileLock:
        return FileLock(self._warm.workspace().state / "runners" / id, blocking=False, thread_local=False)

    def _submit(self, task: Task, work: Work, always: bool = False) -> None:
        future = self._queue.submit(partial(self._run, task, work), long=True, always=always)
        self._futures[task.task_id] = future
        future.add_done_callback(lambda _: self._futures.pop(task.task_id, None))

    def _run(self, task: Task, work: Work) -> None:
        workspace, watch = self._warm.workspace(), _Watch(self._warm.workspace(), self._queue, task)
        try:
            watch("Starting", 0, 0)
            watched, run = replace(workspace, progress=watch), None
            if isinstance(work.what, Ask):
                session, ready = task.session_id or "", self._warm.ready()
                run = matching.answer(watched, work.user, session, work.what, ready).results[0].run
            else:
                labelling.measure(watched, whole_folder=work.what == "gold")
            task = watch.ended(run)
        except KeyboardInterrupt:
            task = replace(watch.task, state="cancelled")
        except _Stopping:
            return
        except Exception as error:
            task = replace(watch.task, state="failed", error=problem_of(workspace, error))
        self._finish(workspace, task)

    @staticmethod
    def _finish(workspace: Workspace, task: Task) -> None:
        drop_uploads(workspace, task.session_id or task.task_id)
        tasks.update(workspace, task)


class _Watch:
    """A task's progress callback. It is called between requirements, when the index is free for others."""

    def __init__(self, workspace: Workspace, queue: Queue, task: Task) -> None:
        self._workspace, self._queue, self.task = workspace, queue, task
        self._recorded, self._cancelling, self._cut = 0.0, False, False

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self._queue.stopping:
            raise _Stopping
        self.task = replace(self.task, state="running", progress=Progress(stage, done, total))
        if time.monotonic() - self._recorded > _SECONDS_BETWEEN_RECORDS:
            self._cancelling, self._recorded = tasks.update(self._workspace, self.task), time.monotonic()
        # Matching that has begun answers one requirement at least, so that there is a best so far.
        if self._cancelling and (done or stage != "Matching"):
            self._cut = True
            raise KeyboardInterrupt
        self._queue.give_way()

    def ended(self, run: str | None) -> Task:
        last = self.task.progress
        if self._cut:
            return replace(self.task, state="cancelled", run=run)
        return replace(self.task, state="done", run=run, progress=replace(last, done=last.total))
