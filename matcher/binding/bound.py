"""What binding gives: words of a request, each with the columns that serve it and how sure that is."""

from dataclasses import dataclass
from typing import Literal

from assetmatch.intake.spec.calendar import Window
from assetmatch.matcher.binding.scope import Node, Place
from assetmatch.matcher.binding.terms import Terms
from assetmatch.semantic.compiler import query as sql

Function = Literal["sum", "avg", "min", "max", "count", "count_distinct"]


@dataclass(frozen=True, slots=True)
class Doubt:
    """A choice that the words did not settle. `why` is a key of the wording, filled in with `values`."""

    about: str
    why: str
    values: tuple[tuple[str, str], ...] = ()
    options: tuple[str, ...] = ()


def doubt(about: str, why: str, options: tuple[str, ...] = (), **values: str) -> Doubt:
    """A `Doubt` whose keyword arguments fill in its wording."""
    return Doubt(about, why, tuple(values.items()), options)


@dataclass(frozen=True, slots=True)
class Limit:
    """A test on rows."""

    words: str
    test: sql.Test
    places: tuple[Place, ...]
    doubts: tuple[Doubt, ...] = ()
    is_event: bool = False
    """It only says that the step which its column dates has been reached."""
    below: Node | None = None
    """The child rows that it tests, of which one must pass."""
    negated: bool = False
    """With `below`: none may pass."""
    sureness: float = 1
    """Under 1 if nothing but likeness in meaning ties its value to its column."""


@dataclass(frozen=True, slots=True)
class Limits:
    """The tests that some words come to."""

    found: tuple[Limit, ...] = ()
    left: Terms = ()
    """The words that found no place."""


@dataclass(frozen=True, slots=True)
class Binding:
    """An attribute of the rows, or with `function` a total over them."""

    score: float
    why: str
    """A key of the wording."""
    places: tuple[Place, ...]
    value: sql.Value | None
    """None counts the rows."""
    function: Function | None = None
    limits: tuple[Limit, ...] = ()
    time: Place | None = None
    """What dates it, if its words say so."""
    window: Window | None = None
    must_total: bool = False
    """It has no meaning for a single row, as a count has none."""
    doubts: tuple[Doubt, ...] = ()
    alternatives: tuple[Place, ...] = ()
    """Other columns that could be meant, best first."""

    @property
    def is_a_number(self) -> bool:
        """It can be compared with one, as a name or a key cannot."""
        label = self.places[0].label
        is_numeric = label.column.type in ("number", "unknown") and label.column.role != "key"
        return not label.parts and (self.function is not None or is_numeric)
