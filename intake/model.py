"""A requirement, as read from whatever the user brought."""

from dataclasses import dataclass

from assetmatch.intake.spec.model import Role
from assetmatch.vocab.facets import Facet


@dataclass(frozen=True, slots=True)
class Wanted:
    name: str
    required: bool = True
    source: str = ""
    """The sheet and cell, or the line. Later fields of the same cell or line add #2, #3 and so on."""
    definition: str = ""
    doubt: str = ""
    """Why this reading may be wrong; empty when it is sure."""
    role: Role = ""
    """Whether it was listed as a dimension or as a metric."""


@dataclass(frozen=True, slots=True)
class Filter:
    """A hard limit on which tables may serve. Only an inferred one may be relaxed."""

    facet: Facet
    values: tuple[str, ...]
    exclude: bool = False
    inferred: bool = False


@dataclass(frozen=True, slots=True)
class Requirement:
    """`wanted` is empty for a question or a sentence, whose fields are found while matching."""

    id: str
    text: str
    title: str = ""
    source: str = ""
    wanted: tuple[Wanted, ...] = ()
    filters: tuple[Filter, ...] = ()
    time_range: str = ""
    conditions: tuple[str, ...] = ()
    """Limits on rows, in the user's words, such as 城市=上海."""
    degraded: tuple[str, ...] = ()
    """What of its source was not read, such as a truncated cell."""
    doubts: tuple[str, ...] = ()
    """Why the reading as a whole may be wrong."""
    notes: tuple[str, ...] = ()
    """What else it says of the report, in the user's words, such as definitions and the order of rows."""
    changes: tuple[str, ...] = ()
    """What the user said of its window, conditions and ranking on seeing an answer. The latest holds."""


@dataclass(frozen=True, slots=True)
class Skipped:
    """A part of the input that was seen and left out."""

    where: str
    why: str


@dataclass(frozen=True, slots=True)
class Reading:
    """What one file holds. A requirement's `id` is empty unless the file gives one."""

    requirements: tuple[Requirement, ...]
    skipped: tuple[Skipped, ...] = ()
