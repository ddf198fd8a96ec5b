"""A limit on the whole of a call to a service. Drivers time each read, so a trickle never times out."""

from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


def within(seconds: float, call: Callable[[], T]) -> T:
    """Raises `TimeoutError`, and leaves the call behind: the caller should close what it waits on."""
    outcome: Future[T] = Future()

    def work() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    # Not a pool, whose threads are waited for when the program ends.
    Thread(target=work, daemon=True).start()
    return outcome.result(seconds)
