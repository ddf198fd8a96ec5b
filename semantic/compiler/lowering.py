"""A plan over a release, as the query that the compiler turns into SQL."""

from contextlib import suppress
from datetime import date, datetime, time
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from assetmatch.intake.spec.calendar import DAY, Day, Unit, Window
from assetmatch.semantic.compiler.dialects import Dialect
from assetmatch.semantic.compiler.older_releases import check_meaning
from assetmatch.semantic.compiler.paths import fans_out
from assetmatch.semantic.compiler.plan import WRITTEN, Part, Plan
from assetmatch.semantic.compiler.query import (
    Aggregate,
    Column,
    Compare,
    Fact,
    Fragment,
    Group,
    Measure,
    Order,
    Output,
    Period,
    Query,
    Same,
    Source,
    Table,
    Time,
    Value,
    Within,
)
from assetmatch.semantic.compiler.rows import Rows, condition, field_key, readable, time_of
from assetmatch.semantic.compiler.spans import extent
from assetmatch.semantic.compiler.sql import compile_query
from assetmatch.semantic.compiler.times import TimeColumn
from assetmatch.semantic.intent import PERIOD
from assetmatch.semantic.intent import Value as Stored
from assetmatch.semantic.ontology.nodes import Dimension
from assetmatch.semantic.release import Fragments, Handwritten, Release

_EVER = date(1, 1, 2)


def compile_plan(release: Release, fragments: Fragments, dialect: Dialect, plan: Plan) -> str:
    """All the rows, in order. The engine's session adds the limit."""
    check_meaning(release, fragments, dialect.name, plan)
    return compile_query(_Lowering(release, fragments, dialect, plan).query(), dialect.name)


class _Lowering(Struct, frozen=True):
    release: Release
    fragments: Fragments
    dialect: Dialect
    plan: Plan

    def query(self) -> Query:
        plan, request = self.plan, self.plan.request
        values: dict[str, Value]
        if plan.handwritten:
            facts = [self._handwritten(plan.handwritten)]
            values = {code: Column(WRITTEN, code.lower()) for code in request.groups}
        else:
            facts = [self._fact(part) for part in plan.parts]
            values = {code: Group(position) for position, code in enumerate(request.groups)}
        values |= plan.values
        asked = request.intent.order_by
        order = [Order(values[asked.field], asked.direction == "desc")] if asked else []
        # The groups break ties, so that every engine gives the same rows.
        order += [Order(values[code]) for code in request.groups]
        outputs = tuple(Output(code, value) for code, value in values.items())
        return Query(tuple(facts), outputs, order=tuple(order))

    def _fact(self, part: Part) -> Fact:
        request = self.plan.request
        rows, dated, times = self._dated_rows(part)
        others = {one.code: one for one in request.dimensions if one.code not in times}
        found = times | {code: rows.group(one, part.paths[code]) for code, one in others.items()}
        groups = [found[code] for code in request.groups]
        for restriction in request.restrictions:
            if restriction.dimension.code not in (*part.labelled, *part.dated):
                rows.restrict(restriction, part.paths[restriction.dimension.code])
        if part.at:
            rows.joined.append(self._snapshots(part, rows, dated, list(times.values())))
        measures, filters = [], set()
        for name, (measure, paths) in part.measures.items():
            sources = (
                (part.entity, rows.source(())),
                *((code, rows.source(to)) for code, to in paths.items()),
            )
            measures.append((name, Aggregate("written", Fragment(measure.sql, sources))))
            if measure.where and len(measures) == 1:
                rows.where.append(Fragment(measure.where, sources))
            filters.add(Fragment(measure.filter, sources))
        # With no group to lose, a filter that all measures share can spare the engine the other rows.
        if not groups and len(filters) == 1:
            rows.where += (one for one in filters if one.sql)
        return replace(rows.fact(groups), measures=tuple(measures))

    def _dated_rows(self, part: Part) -> tuple[Rows, Time, dict[str, Value]]:
        """The part's rows within its days, and the groups that are made from their date, by code."""
        request, grain = self.plan.request, self.plan.request.intent.grain
        # Distinct counts grouped by child rows are cheapest with a plain join.
        by_children = any(fans_out(part.paths[one.code]) for one in request.dimensions)
        may_repeat = by_children and not any(measure.counts_repeats for measure, _ in part.measures.values())
        rows = Rows(part.entity, self.fragments, self.dialect.nests_joins, set(), may_repeat)
        if not part.time[1]:  # All the rows count. The rules allow no grain, and no snapshot is undated.
            return rows, Time(Column("", ""), "date"), {}
        dated = self._time(part.time, rows.field(*part.time, part.time_path))
        first, last = extent(part.spans) if part.spans else (request.start, request.end)
        rows.where.append(Within(dated, Window(Day(first) if first else None, Day(last + DAY))))
        rows.own_window = None if part.time_path else rows.where[0]
        times: dict[str, Value] = {}
        if part.spans and (grain or part.labelled):
            spans = self._spans(part, dated, rows.new_name("spans"))
            rows.joined.append(spans)
            times = {PERIOD: Column(spans.name, "period_start")} if grain else {}
            times |= {one.code: Column(spans.name, name) for name, one in self._labels(part).items()}
        elif grain:
            times = {PERIOD: Period(readable(dated, self.dialect), cast(Unit, grain))}
        for one in request.dimensions:
            if one.code in part.dated:
                times[one.code] = rows.group(one, part.paths[one.code])
        for restriction in request.restrictions:
            if restriction.dimension.code in part.dated:
                rows.restrict(restriction, part.paths[restriction.dimension.code])
        return rows, dated, times

    def _labels(self, part: Part) -> dict[str, Dimension]:
        """By the name of their column in the spans."""
        shown = (one for one in self.plan.request.dimensions if one.code in part.labelled)
        return {f"label_{number}": one for number, one in enumerate(shown, start=1)}

    def _label(self, dimension: Dimension, value: Stored) -> str:
        """As the warehouse gave it, which was as text for a day or a time."""
        if value is None and self.dialect.types_nulls:
            field = self.fragments.fields[field_key(dimension.entity, dimension.field)]
            table = self.fragments.tables[dimension.entity]
            return f"(SELECT {field.format_map({dimension.entity: 't'})} FROM {table} AS t LIMIT 0)"
        is_time = self.release.field(dimension.entity, dimension.field).type in ("date", "timestamp")
        if is_time and isinstance(value, str):
            with suppress(ValueError):
                moment = datetime.fromisoformat(value)
                return self.dialect.literal(moment if "T" in value else moment.date())
        return self.dialect.literal(value)

    def _spans(self, part: Part, dated: Time, name: str) -> Source:
        """Rows meet each period that they count in, so distinct counts and averages stay exact."""
        column = TimeColumn(dated.column.sql, dated.format, self.dialect, dated.zone)
        stored, compared = column.stored, replace(dated.column, sql=column.comparable)
        labels = self._labels(part)
        select = self.dialect.table(
            ("period_start", *labels, "counts_from", "counts_until"),
            [
                (
                    self.dialect.literal(one.period),
                    *map(self._label, labels.values(), one.labels),
                    stored(one.first or _EVER),
                    stored(one.last + DAY),
                )
                for one in part.spans or ()
            ],
        )
        pins = (
            Compare(">=", compared, Column(name, "counts_from")),
            Compare("<", compared, Column(name, "counts_until")),
        )
        return Source(name, Table(name, (), f"({select})"), pins=pins, required=True)

    def _snapshots(self, part: Part, rows: Rows, dated: Time, times: list[Value]) -> Source:
        """The snapshot is chosen by the date alone, so a closed account is not carried forward."""
        every, their_time, their_times = self._dated_rows(part)
        theirs = [*their_times.values(), *(every.field(part.entity, code, ()) for code in part.per)]
        ours = [*times, *(rows.field(part.entity, code, ()) for code in part.per)]
        taken = Aggregate("min" if part.at == "first" else "max", their_time.column)
        keys = [Output(f"key_{position + 1}", Group(position)) for position in range(len(theirs))]
        fact = replace(every.fact(theirs), measures=(("taken", taken),))
        name = rows.new_name("snapshots")
        return Source(
            name,
            Query((fact,), (*keys, Output("taken", Measure("taken")))),
            on=((dated.column, Column(name, "taken")),),
            pins=tuple(Same(value, Column(name, key.name)) for value, key in zip(ours, keys, strict=True)),
            required=True,
        )

    def _handwritten(self, written: Handwritten) -> Fact:
        request, dated = self.plan.request, self._time(written.time, Column("", ""))
        days = request.start, request.end + DAY
        if self.release.field(*written.time).type == "timestamp":
            start, until = (self.dialect.literal(datetime.combine(day, time())) for day in days)
        else:
            start, until = map(TimeColumn("", dated.format, self.dialect, dated.zone).stored, days)
        table = Table(WRITTEN, (), f"({written.sql.format(start=start, until=until)})")
        where = (condition(Column(WRITTEN, one.dimension.code.lower()), one) for one in request.restrictions)
        return Fact((Source(WRITTEN, table),), tuple(where))

    def _time(self, codes: tuple[str, str], column: Column) -> Time:
        request, zone = self.plan.request, self.release.model.time_zone
        return time_of(self.release.field(*codes), column, zone, request.start, request.end)
