"""What the parts of the query builder share."""

from dataclasses import dataclass, field

from assetmatch.matcher.binding.bound import Doubt, Limit
from assetmatch.matcher.binding.choice import Choice
from assetmatch.matcher.binding.labels import Labels
from assetmatch.matcher.binding.scope import Node, Place
from assetmatch.matcher.binding.wants import Ask
from assetmatch.semantic.compiler import query as sql


@dataclass
class Trace:
    """What went into a query, noted while it is built so that it can be explained."""

    nodes: list[Node] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    limits: list[Limit] = field(default_factory=list)
    times: list[Place] = field(default_factory=list)
    """What the window is put on."""
    excluded: list[str] = field(default_factory=list)
    """The kinds of row that are left out unasked: `deleted`, `test`."""
    values: dict[Ask, sql.Value] = field(default_factory=dict)
    """Each ask in terms of the tables' columns."""


@dataclass(frozen=True, slots=True)
class QueryContext:
    choice: Choice
    labels: Labels
    named: tuple[str, ...]
    """The tables that the request names, which are read without their other years."""
    asks: list[Ask]
    """Those that the query shows, tests or ranks by."""
    trace: Trace = field(default_factory=Trace)
