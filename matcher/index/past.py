"""A request that the team has already served."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class PastRequest:
    id: str
    text: str
    tables: tuple[str, ...]
    fields: tuple[str, ...] = ()
    joins: tuple[tuple[str, str], ...] = ()
    """Pairs of field ids."""


PAST_REQUESTS = "history.jsonl"
