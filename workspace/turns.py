"""Letting others' work in between the steps of a long job, through layers that have no other use for it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_others: ContextVar[Callable[[], None] | None] = ContextVar("others", default=None)


@contextmanager
def sharing_with(others: Callable[[], None] | None) -> Iterator[None]:
    """Within the block, and in this thread alone, `give_way` calls `others`."""
    before = _others.set(others)
    try:
        yield
    finally:
        _others.reset(before)


def give_way() -> None:
    """For a loop whose length the user decides. No lock may be held, not even a `cached_property`'s."""
    if others := _others.get():
        others()
