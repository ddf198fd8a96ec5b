"""What a request comes to with one table as its root."""

from dataclasses import dataclass, field

from assetmatch.intake.spec.model import Condition
from assetmatch.matcher.binding.bound import Binding, Doubt, Limit
from assetmatch.matcher.binding.scope import Place, Scope
from assetmatch.matcher.binding.terms import Terms
from assetmatch.matcher.binding.wants import Ask, Expression

_ATTRIBUTE_LEAD = 0.02
"""By how much an attribute has to outscore a measure to be taken in its place."""


@dataclass
class Fact:
    """A root table, with the columns, the limits and the time that it offers a request."""

    scope: Scope
    attributes: dict[Ask, Binding] = field(default_factory=dict)
    measures: dict[Ask, Binding] = field(default_factory=dict)
    """The best of each kind, however poor. An ask may have both."""
    spares: dict[Ask, list[Binding]] = field(default_factory=dict)
    """The next best, for an ask that has to give its column up to another."""
    limits: list[Limit] = field(default_factory=list)
    apart: list[Limit] = field(default_factory=list)
    """Those whose values are each to have a row."""
    on_totals: list[tuple[Condition, Expression]] = field(default_factory=list)
    unbound: list[Condition] = field(default_factory=list)
    """Conditions that have no column here."""
    left: list[tuple[Condition, Terms]] = field(default_factory=list)
    """The words of other conditions that found no place."""
    time: Place | None = None
    """What the window and the period apply to."""
    is_time_stated: bool = False
    times: dict[str, Place] = field(default_factory=dict)
    """For the words that date a single measure."""
    doubts: list[Doubt] = field(default_factory=list)
    is_subject: bool = False
    """The request says that its rows are these."""
    fit: float = 0
    """How well it suits all but the report's columns."""

    def best(self, ask: Ask) -> Binding | None:
        """The ask's measure, unless its attribute is clearly better."""
        attribute, measure = self.attributes.get(ask), self.measures.get(ask)
        if attribute and measure and attribute.score > measure.score + _ATTRIBUTE_LEAD:
            return attribute
        return measure or attribute
