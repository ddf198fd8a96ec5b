"""A plan over a release, as the query that the compiler turns into SQL."""

from datetime import date, datetime, time
from typing import cast

from msgspec import Struct
from msgspec.structs import replace

from assetmatch.catalogs.structure.model import TimeFormat
from assetmatch.intake.spec.calendar import DAY, Day, Unit, Window
from assetmatch.semantic.compiler.dialects import Dialect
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
    Zone,
)
from assetmatch.semantic.compiler.rows import Rows, condition
from assetmatch.semantic.compiler.spans import Spans, extent
from assetmatch.semantic.compiler.sql import compile_query
from assetmatch.semantic.compiler.times import TimeColumn
from assetmatch.semantic.release import Fragments, Handwritten, Release

_EVER = date(1, 1, 2)


def compile_plan(release: Release, fragments: Fragments, dialect: Dialect, plan: Plan) -> str:
    """All the rows, in order. The engine's session adds the limit."""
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
        rows, dated, period = self._dated_rows(part)
        groups = [*period, *(rows.group(one, part.paths[one.code]) for one in request.dimensions)]
        for restriction in request.restrictions:
            rows.restrict(restriction, part.paths[restriction.dimension.code])
        if part.at:
            rows.joined.append(self._snapshots(part, rows, dated, period))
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

    def _dated_rows(self, part: Part) -> tuple[Rows, Time, list[Value]]:
        """The part's rows within its days, and their period if the request has a grain."""
        request, grain = self.plan.request, self.plan.request.intent.grain
        # Distinct counts grouped by child rows are cheapest with a plain join.
        by_children = any(fans_out(part.paths[one.code]) for one in request.dimensions)
        may_repeat = by_children and not any(measure.counts_repeats for measure, _ in part.measures.values())
        rows = Rows(part.entity, self.fragments, self.dialect.nests_joins, set(), may_repeat)
        if not part.time[1]:  # All the rows count. The rules allow no grain, and no snapshot is undated.
            return rows, Time(Column("", ""), "date"), []
        dated = self._time(part.time, rows.field(*part.time, part.time_path))
        first, last = extent(part.spans) if part.spans else (request.start, request.end)
        rows.where.append(Within(dated, Window(Day(first) if first else None, Day(last + DAY))))
        rows.own_window = None if part.time_path else rows.where[0]
        if not grain:
            return rows, dated, []
        if not part.spans:
            return rows, dated, [Period(self._readable(dated), cast(Unit, grain))]
        spans = self._spans(part.spans, dated, rows.new_name("spans"))
        rows.joined.append(spans)
        return rows, dated, [Column(spans.name, "period_start")]

    def _readable(self, dated: Time) -> Time:
        """Digits are taken for text where the catalog gives no type, but may be a number."""
        if dated.format != "yyyymmdd":
            return dated
        return replace(dated, column=replace(dated.column, sql=self.dialect.text(dated.column.sql)))

    def _spans(self, spans: Spans, dated: Time, name: str) -> Source:
        """Rows meet each period that they count in, so distinct counts and averages stay exact."""
        column = TimeColumn(dated.column.sql, dated.format, self.dialect, dated.zone)
        stored, compared = column.stored, replace(dated.column, sql=column.comparable)
        select = self.dialect.table(
            ("period_start", "counts_from", "counts_until"),
            [
                (self.dialect.literal(one.period), stored(one.first or _EVER), stored(one.last + DAY))
                for one in spans
            ],
        )
        pins = (
            Compare(">=", compared, Column(name, "counts_from")),
            Compare("<", compared, Column(name, "counts_until")),
        )
        return Source(name, Table(name, (), f"({select})"), pins=pins, required=True)

    def _snapshots(self, part: Part, rows: Rows, dated: Time, period: list[Value]) -> Source:
        """The snapshot is chosen before any filter or group, so a closed account is not carried forward."""
        every, their_time, their_period = self._dated_rows(part)
        theirs = [*their_period, *(every.field(part.entity, code, ()) for code in part.per)]
        ours = [*period, *(rows.field(part.entity, code, ()) for code in part.per)]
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
        field, request = self.release.field(*codes), self.plan.request
        # A field that is declared a date may still hold times of day.
        kind: TimeFormat = field.format or "timestamp"
        if (field.format, field.type) == ("yyyymmdd", "number"):
            kind = "yyyymmdd_number"
        if field.type != "instant":
            return Time(column, kind)
        return Time(column, kind, Zone(self.release.model.time_zone, request.start, request.end))
