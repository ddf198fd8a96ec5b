"""Following a task while it runs, and stopping it when told."""

from dataclasses import replace

from assetmatch.api.desk.queues import Queue
from assetmatch.api.desk.tasks import Taken, Task
from assetmatch.matcher.results import Result
from assetmatch.matcher.review.watching import watching_rounds


class LetGo(BaseException):
    """This server is stopping, or was silent for too long. Another does the task again."""


class Watch:
    """A task's progress callback. It is called between requirements, when the index is free for others."""

    def __init__(self, taken: Taken, queue: Queue) -> None:
        self.taken, self._queue = taken, queue
        self.task = Task(taken.task.task_id, taken.task.session_id, "running")
        self.told = "cancelling" if taken.cancelling else "kept"
        """What the database last said of the task."""
        self._cut = False

    def __call__(self, stage: str, done: int, total: int) -> None:
        if self._queue.stopping or self.told == "lost":
            raise LetGo
        self.task = replace(
            self.task, progress=replace(self.task.progress, stage=stage, done=done, total=total)
        )
        # Matching that has begun answers one requirement at least, so that there is a best so far.
        if self.told == "cancelling" and (done or stage != "Matching"):
            self._cut = True
            raise KeyboardInterrupt
        with watching_rounds(None):  # The short jobs are other people's.
            self._queue.give_way()

    def saw_round(self, result: Result) -> None:
        so_far = replace(self.task.progress, requirement=result.title or result.text, rounds=result.audit)
        self.task = replace(self.task, progress=so_far)

    def ended(self, run: str | None) -> Task:
        last = replace(self.task.progress, requirement="", rounds=())
        if self._cut:
            return replace(self.task, state="cancelled", run=run, progress=last)
        return replace(self.task, state="done", run=run, progress=replace(last, done=last.total))
