"""Bounded queues of work, and the threads that do it."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from threading import Condition, Thread
from typing import Any, TypeVar

from assetmatch.workspace.errors import Unavailable

T = TypeVar("T")
_Job = tuple[Callable[[], Any], Future[Any]]
_SECONDS_TO_STOP = 10


def queue_full() -> Unavailable:
    return Unavailable("queue_full", "The server is busy, and did nothing. Try again shortly.")


class Queue:
    """Short jobs go before long ones, and a long one can let them in between its steps."""

    def __init__(self, threads: int, places: Callable[[], int]) -> None:
        self._places = places
        self._short: deque[_Job] = deque()
        self._long: deque[_Job] = deque()
        self._changed = Condition()
        self.stopping = False
        self._threads = [Thread(target=self._work, daemon=True) for _ in range(threads)]
        for thread in self._threads:
            thread.start()

    @property
    def waiting(self) -> int:
        """Short jobs. A long one stands for a task, which is counted where tasks wait."""
        return len(self._short)

    def submit(self, work: Callable[[], T], *, long: bool = False, always: bool = False) -> Future[T]:
        future: Future[T] = Future()
        with self._changed:
            if self.waiting >= self._places() and not always:
                raise queue_full()
            (self._long if long else self._short).append((work, future))
            self._changed.notify()
        return future

    def give_way(self) -> None:
        """For a long job on a queue of one thread: does the short jobs that are waiting now."""
        for _ in range(len(self._short)):
            _do(self._short.popleft())

    def stop(self) -> None:
        with self._changed:
            self.stopping = True
            self._changed.notify_all()
        for thread in self._threads:
            thread.join(_SECONDS_TO_STOP)

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._short or self._long or self.stopping)
                if self.stopping:
                    return
                # Both at once, so that a stream of short jobs cannot keep a long one from starting.
                jobs = [queue.popleft() for queue in (self._short, self._long) if queue]
            for job in jobs:
                _do(job)


def _do(job: _Job) -> None:
    work, future = job
    if future.set_running_or_notify_cancel():
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)
