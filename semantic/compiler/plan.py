"""A request as parts, each one pass over one fact, and the arithmetic that makes metrics of them."""

from collections.abc import Iterator
from datetime import date
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct, field
from msgspec.structs import replace

from assetmatch.intake.spec.calendar import DAY
from assetmatch.semantic.compiler import query
from assetmatch.semantic.compiler.calendar import Calendar, Days
from assetmatch.semantic.compiler.paths import Graph, Path, Timeline, fans_out
from assetmatch.semantic.compiler.spans import Moves, Spans, extent
from assetmatch.semantic.ontology.nodes import Definition, Dimension, Metric
from assetmatch.semantic.release import Formula, Fragments, Handwritten, Measure, Release
from assetmatch.semantic.rules import Request
from assetmatch.workspace.errors import Refused

if TYPE_CHECKING:
    from assetmatch.semantic.compiler.date_dimensions import DateDimensions

DETAIL_LAYERS = ("detail", "dwd", "ods")
WRITTEN = "written"
"""The source that a hand-written SELECT is."""


class Part(Struct):
    """Measures that read the same rows: one entity, one time field, the same days."""

    entity: str
    time: tuple[str, str]
    time_path: Path
    spans: Spans | None
    """None for the request's own window and periods."""
    at: str
    per: tuple[str, ...]
    where: tuple[str, tuple[str, ...]] | None
    """The measures' condition on rows, with the roles that its joins take."""
    paths: dict[str, Path]
    """To each dimension that is grouped or filtered by."""
    measures: dict[str, tuple[Measure, dict[str, Path]]] = field(default_factory=dict)
    """By name, each with the paths to the entities that it reads."""
    labelled: tuple[str, ...] = ()
    """Dimensions made from the date, whose groups and filters are in the spans."""
    dated: tuple[str, ...] = ()
    """The others that are made from the date. A snapshot is chosen for each of their values."""


class Plan(Struct):
    request: Request
    parts: list[Part] = field(default_factory=list)
    handwritten: Handwritten | None = None
    values: dict[str, query.Value] = field(default_factory=dict)
    """For each metric asked for, its value over the parts' measures."""
    used: dict[str, Definition] = field(default_factory=dict)
    """The definition taken for each metric, inputs included."""
    overlapping: dict[str, list[str]] = field(default_factory=dict)
    """Metrics whose rows can fall in several groups, with the dimensions that cause it."""
    days_read: dict[str, tuple[date | None, date]] = field(default_factory=dict)
    """For metrics that read other days than the window's."""


def plan_request(
    release: Release, fragments: Fragments, request: Request, calendar: Calendar | None = None
) -> Plan:
    """Without a calendar, a request that needs the days of a dimension is refused."""
    planner = _Planner(release, fragments, request, calendar)
    for metric in request.metrics:
        planner.add(metric)
    return planner.plan


class _Planner:
    def __init__(
        self, release: Release, fragments: Fragments, request: Request, calendar: Calendar | None
    ) -> None:
        self.plan, self._calendar = Plan(request), calendar
        self._release, self._fragments, self._request = release, fragments, request
        self._graph = Graph(release.joins)
        wanted = (*request.dimensions, *(one.dimension for one in request.restrictions))
        self._dimensions = {one.code: one for one in wanted}
        self._columns: dict[tuple[str, Days], str] = {}
        self._reached: list[Metric] = []
        self._read: list[Spans | None] = []

    @cached_property
    def _dates(self) -> "DateDimensions":
        """Most queries have no use for it, and do not load it."""
        from assetmatch.semantic.compiler.date_dimensions import DateDimensions

        return DateDimensions(self._release, self._fragments, self._request, self._calendar)

    def add(self, metric: Metric) -> None:
        self._reached, self._read = [], []
        try:
            self.plan.values[metric.code] = self._value(metric, ())
        except (ValueError, OverflowError):
            raise Refused("bad_date", f"{metric.code} would reach back before the year 1.") from None
        window = self._request.start, self._request.end
        read = [extent(spans) if spans else window for spans in self._read]
        firsts = [first for first, _ in read if first]
        first, last = min(firsts) if len(firsts) == len(read) else None, max(last for _, last in read)
        if (first, last) != window:
            self.plan.days_read[metric.code] = first, last
        for one in self._reached:
            _check_breaks(one, first and min(first, window[0]), max(last, window[1]))

    def _value(self, metric: Metric, moves: Moves) -> query.Value:
        definition = self.plan.used[metric.code] = self._definition(metric)
        self._reached.append(metric)
        self._check_allowed(metric)
        compiled = self._fragments.definitions[metric.key(definition)]
        if isinstance(compiled, Handwritten):
            return self._handwritten(metric, compiled)
        if isinstance(compiled, Measure):
            while definition.kind == "filtered":  # The release holds it merged with what it filters.
                base = self._release.metric(definition.of)
                self._check_level(base)
                definition = (base.in_layer(definition.layer) if definition.layer else None) or base
                self.plan.used.setdefault(base.code, definition)
                self._reached.append(base)
                self._check_allowed(base)
            return query.Measure(self._column(metric, compiled, moves))
        if definition.kind == "period_over_period":
            base = self._release.metric(definition.of)
            inputs = {"before": self._value(base, (*moves, definition))}
            if definition.output != "previous":
                inputs["now"] = self._value(base, moves)
        else:
            moves = (*moves, definition) if definition.kind == "cumulative" else moves
            inputs = {code: self._value(self._release.metric(code), moves) for code in compiled.inputs}
        return query.Fragment(compiled.sql, values=tuple(inputs.items()))

    def _definition(self, metric: Metric) -> Definition:
        layer = self._request.intent.data_layer
        if layer is None:
            return metric
        self._check_level(metric)
        if layer and (found := metric.in_layer(layer)):
            return found
        if isinstance(self._fragments.definitions[metric.code], Formula):
            return metric
        message = f"{metric.code} has no approved definition in layer '{layer}'."
        raise Refused("bad_data_layer", message, [one.layer for one in metric.definitions if one.layer])

    def _check_level(self, metric: Metric) -> None:
        level = "snapshot" if metric.kind == "semi_additive" else metric.level
        if level != "detail" and (self._request.intent.data_layer or "").lower() in DETAIL_LAYERS:
            raise Refused(
                "detail_layer",
                f"{metric.code} is at {level} level, and detail rows would count it several times.",
                [one.layer for one in metric.definitions if one.layer.lower() not in ("", *DETAIL_LAYERS)],
            )

    def _check_allowed(self, metric: Metric) -> None:
        for code in self._dimensions:
            if metric.dimensions is not None and code not in metric.dimensions:
                message = f"{metric.code} may not be grouped or filtered by {code}."
                raise Refused("dimension_not_allowed", message, metric.dimensions)

    def _handwritten(self, metric: Metric, compiled: Handwritten) -> query.Value:
        request, own = self._request, set(compiled.dimensions)
        if len(request.metrics) > 1 or set(request.groups) != own or not set(self._dimensions) <= own:
            by = f"by exactly {', '.join(compiled.dimensions)}" if own else "with no dimension or filter"
            message = f"{metric.code} is hand-written SQL, which runs as written. Ask for it alone, {by}"
            raise Refused("not_decomposable", f"{message}, and with no grain.", compiled.dimensions)
        self.plan.handwritten = compiled
        self._read.append(None)
        return query.Column(WRITTEN, compiled.value)

    def _column(self, metric: Metric, measure: Measure, moves: Moves) -> str:
        ways = {code: self._graph.to_parent(measure.entity, code, measure.roles) for code in measure.entities}
        timeline = Timeline(measure.entity, measure.time, ways.get(measure.time[0], ()))
        paths = {one: self._path(metric, measure, one) for one in self._dimensions.values()}
        days = self._dates.days(timeline, paths, moves) if moves or measure.at else Days(None)
        self._read.append(days.spans)
        if column := self._columns.get((metric.code, days)):
            return column
        column = metric.code
        while column in self._columns.values():
            column = f"{column}_{len(self._columns)}"
        self._columns[metric.code, days] = column
        part = self._part(measure, timeline, days, paths)
        part.measures[column] = measure, ways
        if many := [one.code for one in self._request.dimensions if fans_out(part.paths[one.code])]:
            if measure.counts_repeats and not self._request.intent.allow_overlap:
                raise Refused(
                    "fanout_refused",
                    f"One row of {measure.entity} can have several values of {many[0]}, so {metric.code} "
                    "would be counted in several groups. Set allow_overlap to count it once in each.",
                    self._safe_dimensions(metric, measure),
                )
            self.plan.overlapping[metric.code] = many
        return column

    def _part(self, measure: Measure, timeline: Timeline, days: Days, paths: dict[Dimension, Path]) -> Part:
        """The one that reads these rows, made if there is none."""
        where = (measure.where, measure.roles) if measure.where else None
        rows = measure.entity, measure.time, timeline.path, days.spans, measure.at, measure.per, where
        ways = {one.code: path for one, path in paths.items()}
        new = Part(*rows, ways, labelled=days.labelled, dated=days.dated)
        for part in self.plan.parts:
            if replace(part, measures={}) == new:
                return part
        self.plan.parts.append(new)
        return new

    def _path(self, metric: Metric, measure: Measure, dimension: Dimension) -> Path:
        try:
            return self._graph.path(measure.entity, dimension.entity, dimension.roles)
        except Refused as error:
            message = f"{metric.code} cannot be split by {dimension.code}. {error.message}"
            raise Refused(error.rule, message, self._safe_dimensions(metric, measure)) from None

    def _safe_dimensions(self, metric: Metric, measure: Measure) -> Iterator[str]:
        for one in self._release.dimensions:
            found = list(self._graph.paths(measure.entity, one.entity, one.roles))
            allowed = metric.dimensions is None or one.code in metric.dimensions
            if allowed and len(found) == 1 and not fans_out(found[0]):
                yield one.code


def _check_breaks(metric: Metric, first: date | None, last: date) -> None:
    for one in metric.breaks:
        if (first is None or first < one.date) and one.date <= last:
            why = f" ({one.note})" if one.note else ""
            raise Refused(
                "definition_break",
                f"The definition of {metric.code} changed on {one.date}{why}, and this request reads days on "
                "both sides. Ask for each side apart.",
                [f"end on or before {one.date - DAY}", f"start on or after {one.date}"],
            )
