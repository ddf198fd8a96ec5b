"""A limit on the whole of a call to a service. Drivers time each read, so a trickle never times out."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


class Silence(TimeoutError):
    """Time ran out here, as against a limit that the call reported itself."""


def within(seconds: float, call: Callable[[], T], progress: Callable[[], int] = lambda: 0) -> T:
    """Raises `Silence`, and leaves the call behind: the caller should close what it waits on.

    The time is granted again whenever `progress` has grown.
    """
    outcome: Future[T] = Future()

    def work() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    # Not a pool, whose threads are waited for when the program ends.
    Thread(target=work, daemon=True).start()
    done = 0
    while wait([outcome], seconds).not_done:
        before, done = done, progress()
        if done == before:
            raise Silence
    return outcome.result()
