"""Bounded queues of work, and the threads that do it."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import Context
from threading import Condition, Thread
from time import monotonic
from typing import Any, TypeVar

from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.turns import sharing_with

T = TypeVar("T")
_Job = tuple[Callable[[], Any], Future[Any]]
_SECONDS_TO_STOP = 10
_SECONDS_A_TURN = 0.5
_MOST_BEGUN = 8
"""Jobs that have given way wait on the thread's stack."""


def queue_full() -> Unavailable:
    return Unavailable("queue_full", "The server is busy, and did nothing. Try again shortly.")


class Queue:
    """Short jobs go before long ones. With one thread, any slow job lets them in between its steps."""

    def __init__(self, threads: int, places: Callable[[], int]) -> None:
        self._places = places
        self._short: deque[_Job] = deque()
        self._long: deque[_Job] = deque()
        self._changed = Condition()
        self.stopping = False
        self._begun = 0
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
            if self._short:  # One of them may itself have given way.
                self._do(self._short.popleft())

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
                self._do(job)

    def _do(self, job: _Job) -> None:
        work, future = job
        if future.set_running_or_notify_cancel():
            try:
                # In a context of its own, since it may run inside another's job.
                future.set_result(Context().run(self._taking_turns, work))
            except Exception as error:
                future.set_exception(error)

    def _taking_turns(self, work: Callable[[], T]) -> T:
        """A job that turns out long lets the waiting ones in, once in each turn."""
        if len(self._threads) > 1 or self._begun >= _MOST_BEGUN:
            return work()
        turn_ends = monotonic() + _SECONDS_A_TURN

        def others() -> None:
            nonlocal turn_ends
            if self._short and monotonic() > turn_ends:
                self.give_way()
                turn_ends = monotonic() + _SECONDS_A_TURN

        self._begun += 1
        try:
            with sharing_with(others):
                return work()
        finally:
            self._begun -= 1
