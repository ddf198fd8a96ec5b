"""Taking tasks from the shared queue, and doing them on the matching thread."""

from concurrent.futures import Future
from contextlib import suppress
from dataclasses import replace
from threading import Event, Thread

from assetmatch.api import labelling
from assetmatch.api.desk import matching, tasks
from assetmatch.api.desk.asks import Ask, drop_uploads
from assetmatch.api.desk.conversations import new_id
from assetmatch.api.desk.queues import Queue
from assetmatch.api.desk.tasks import Taken, Task, Work
from assetmatch.api.desk.warm import Warm
from assetmatch.api.desk.watch import LetGo, Watch
from assetmatch.api.problems import Problem, problem_of
from assetmatch.api.users import User
from assetmatch.matcher.review.watching import watching_rounds
from assetmatch.workspace.errors import AssetMatchError, Unavailable
from assetmatch.workspace.folder import Workspace

_SECONDS_BETWEEN_RECORDS, _SECONDS_BETWEEN_LOOKS = 0.25, 1
_MOST_STARTS = 3


class Runner:
    """A thread of its own looks for tasks and renews the lease, however long one step of a task takes."""

    def __init__(self, warm: Warm, queue: Queue) -> None:
        self._warm, self._queue = warm, queue
        self._owner: str | None = None
        self._watch: Watch | None = None
        self._woken = Event()
        self._clerk = Thread(target=self._attend, daemon=True)

    def open(self, owner: str | None) -> None:
        self._owner = owner
        self._clerk.start()

    def close(self) -> None:
        """After the queue has stopped."""
        self._woken.set()
        if self._clerk.is_alive():
            self._clerk.join()
        if watch := self._watch:
            with suppress(Unavailable):
                tasks.give_back(self._warm.workspace(), watch.taken)

    def start(self, work: Work, session: str | None = None) -> Task:
        workspace, task = self._warm.workspace(), Task(new_id(), session)
        try:
            tasks.add(workspace, task, work)
        except AssetMatchError:
            _drop_uploads(workspace, task)
            raise
        self._woken.set()
        return task

    def find(self, user: User, id: str) -> Task:
        workspace = self._warm.workspace()
        if (task := tasks.find(workspace, user, id)).over:
            _drop_uploads(workspace, task)  # Its server may have died just before doing so.
        return task

    def cancel(self, user: User, id: str) -> None:
        """A task that somebody holds ends when they next record its progress."""
        workspace = self._warm.workspace()
        tasks.ask_to_cancel(workspace, user, id)
        if taken := tasks.take(workspace, id):
            _finish(workspace, taken, replace(taken.task, state="cancelled"))

    def _attend(self) -> None:
        turn: Future[None] | None = None
        while not self._queue.stopping:
            self._woken.clear()
            # While the database is down, the work goes on and the lease may run out.
            with suppress(Unavailable):
                if turn and not turn.done():
                    if watch := self._watch:
                        watch.told = tasks.record(self._warm.workspace(), watch.task, watch.taken.lease)
                elif tasks.waiting(self._warm.workspace(), self._owner):
                    # It is taken only when the matching thread is free, so an idle server gets it first.
                    turn = self._queue.submit(self._do_next, long=True, always=True)
                    turn.add_done_callback(lambda done: None if done.exception() else self._woken.set())
            self._woken.wait(_SECONDS_BETWEEN_RECORDS if turn and not turn.done() else _SECONDS_BETWEEN_LOOKS)

    def _do_next(self) -> None:
        workspace = self._warm.workspace()
        tries = (tasks.take(workspace, id) for id in tasks.waiting(workspace, self._owner))
        if not (taken := next(filter(None, tries), None)):
            return
        self._watch = watch = Watch(taken, self._queue)
        try:
            _finish(workspace, taken, self._outcome(workspace, watch))
        except LetGo:
            tasks.give_back(workspace, taken)
        finally:
            self._watch = None

    def _outcome(self, workspace: Workspace, watch: Watch) -> Task:
        if watch.taken.starts > _MOST_STARTS:
            error = Problem("task_abandoned", "A server died each time that this was tried.")
            return replace(watch.task, state="failed", error=error)
        try:
            watch("Starting", 0, 0)
            with watching_rounds(watch.saw_round):
                return watch.ended(self._do(replace(workspace, progress=watch), watch.taken))
        except KeyboardInterrupt:
            return replace(watch.task, state="cancelled")
        except Exception as error:
            if isinstance(error, Unavailable) and error.rule == "state_failed":
                raise  # No fault of the task's, which is taken again when the lease runs out.
            return replace(watch.task, state="failed", error=problem_of(workspace, error))

    def _do(self, workspace: Workspace, taken: Taken) -> str | None:
        """Gives the id of the run, if it makes one."""
        user, what, session = taken.work.user, taken.work.what, taken.task.session_id or ""
        if not isinstance(what, Ask):
            labelling.measure(workspace, whole_folder=what == "gold")
        elif what.until == "draft":
            matching.parse(workspace, user, session, what, self._warm.ready)
        else:
            return matching.answer(workspace, user, session, what, self._warm.ready()).results[0].run
        return None


def _finish(workspace: Workspace, taken: Taken, task: Task) -> None:
    """The uploads go last, since a task that is not recorded as over is done again."""
    if tasks.record(workspace, task, taken.lease) != "lost":
        _drop_uploads(workspace, task)


def _drop_uploads(workspace: Workspace, task: Task) -> None:
    if task.session_id:
        drop_uploads(workspace, task.session_id)
