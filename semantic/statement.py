"""What the rows mean. They never come without it."""

from collections.abc import Iterator

from msgspec import Struct

from assetmatch.semantic.intent import Filter
from assetmatch.semantic.ontology.nodes import Definition, Dimension, Entity, Join, Metric, Named

_COMPARISONS = {
    "previous": "{of}, {offset} earlier",
    "difference": "{of} minus {of} {offset} earlier",
    "growth": "the change in {of} since {offset} earlier, as a fraction of the earlier value's size",
}


class StatedMetric(Struct, frozen=True):
    code: str
    name: str
    description: str
    definition: str
    layer: str
    time_field: str
    """Empty for a metric with no date, and for one made of others, each of which has its own."""
    owner: str
    approved_by: str
    approved_at: str


class Window(Struct, frozen=True):
    start: str
    end: str
    grain: str | None
    time_zone: str


class Statement(Struct, frozen=True):
    model: str
    release: str
    checksum: str
    metrics: tuple[StatedMetric, ...] = ()
    """Empty for raw SQL, which has no approved definition."""
    inputs: tuple[StatedMetric, ...] = ()
    """The metrics that those are made of."""
    window: Window | None = None
    filters: tuple[Filter, ...] = ()
    caveats: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    def lines(self) -> Iterator[tuple[str, str]]:
        """Labels and texts, for people."""
        for label, metrics in (("Metric", self.metrics), ("Made of", self.inputs)):
            for one in metrics:
                dated = f", dated by {one.time_field}" if one.time_field else ""
                about = f" {one.description.rstrip('.。')}." if one.description else ""
                review = (
                    f"Owner: {one.owner or 'none'}. Approved by {one.approved_by}, {one.approved_at[:10]}."
                )
                yield label, f"{one.code} = {one.definition}{dated}.{about} {review}"
        if window := self.window:
            zone = f" in {window.time_zone}" if window.time_zone else ""
            grain = f", by {window.grain}" if window.grain else ""
            yield "Window", f"{window.start} to {window.end}{zone}, both included{grain}"
        yield from (("Filter", str(one)) for one in self.filters)
        yield from (("Caveat", caveat) for caveat in self.caveats)
        yield from (("Note", note) for note in self.notes)
        yield "Release", f"{self.model} {self.release}, checksum {self.checksum[:12]}"


def summarise(node: Named) -> str:
    match node:
        case Metric():
            return describe(node)
        case Dimension():
            return f"{node.entity}.{node.field}" + "".join(f", as {role}" for role in node.roles)
        case Entity():
            return ": ".join(filter(None, (node.table, node.grain, " and ".join(node.pins))))
        case Join():
            return f"{node.source} to {node.target} on {node.on}"
    return node.description


def describe(definition: Definition) -> str:
    """A definition on one line, with its SQL as the modeller wrote it."""
    one = definition
    sql = " ".join(one.sql.split())
    where = " and".join(f" where {' '.join(test.split())}" for test in (one.where, one.filter) if test)
    match one.kind:
        case "filtered":
            return f"{one.of}{where}"
        case "ratio":
            return f"{one.numerator} / {one.denominator}"
        case "cumulative":
            since = f"since the start of the {one.reset}" if one.reset else "since the data begins"
            return f"{one.of} {f'over the last {one.window}' if one.window else since}"
        case "period_over_period":
            return _COMPARISONS[one.output or "growth"].format(of=one.of, offset=one.offset)
        case "semi_additive":
            each = f" of each {', '.join(one.per)}" if one.per else ""
            return f"{sql} over {one.entity}{where}, at the period's {one.at or 'last'} snapshot{each}"
        case "simple":
            return f"{sql} over {one.entity}{where}"
        case _:
            return sql
