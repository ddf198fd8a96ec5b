"""A plan as SQL text."""

from collections.abc import Sequence
from datetime import date

from msgspec import Struct

from assetmatch.intake.spec.calendar import DAY
from assetmatch.semantic.compiler.clock import Clock
from assetmatch.semantic.compiler.dialects import Dialect
from assetmatch.semantic.compiler.paths import fans_out
from assetmatch.semantic.compiler.plan import Part, Plan
from assetmatch.semantic.compiler.rows import Rows, condition
from assetmatch.semantic.compiler.spans import extent
from assetmatch.semantic.release import Fragments, Handwritten, Release

_OWN_ALIASES = ("spans", "snapshots")
_EVER = date(1, 1, 2)


class Renderer(Struct, frozen=True):
    """Inside, groups are `g1, g2...` and measures `m1, m2...`, so no user's name can shadow a column."""

    release: Release
    fragments: Fragments
    dialect: Dialect
    plan: Plan

    def sql(self) -> str:
        """All the rows, in order. The engine's session adds the limit."""
        plan, request = self.plan, self.plan.request
        if plan.handwritten:
            source = self._handwritten(plan.handwritten)
        else:
            source = self._part(plan.parts[0]) if len(plan.parts) == 1 else self._aligned()
        values = {code: f"t.g{n}" for n, code in enumerate(request.groups, start=1)} | plan.values
        order = request.intent.order_by
        # The groups break ties, so that every engine gives the same rows.
        keys = {order.field: order.direction.upper()} if order else {}
        keys |= {code: "ASC" for code in request.groups if code not in keys}
        sort = [
            (self.dialect.ascending if way == "ASC" else self.dialect.descending).format(values[code])
            for code, way in keys.items()
        ]
        lines = [
            "SELECT "
            + ", ".join(f"{sql} AS {self.dialect.identifier(code)}" for code, sql in values.items()),
            *_nested("FROM", source, "AS t"),
            *([f"ORDER BY {', '.join(sort)}"] if sort else []),
        ]
        return "\n".join(lines)

    def _aligned(self) -> list[str]:
        """Stacked and grouped again, not joined: a NULL group stays one, and no fact multiplies another."""
        groups = [f"g{n}" for n in range(1, len(self.plan.request.groups) + 1)]
        columns = [column for part in self.plan.parts for column in part.measures]
        stacked: list[str] = []
        for part in self.plan.parts:
            own = [
                one
                if one in part.measures
                else f"{'CAST(NULL AS SMALLINT)' if self.dialect.types_nulls else 'NULL'} AS {one}"
                for one in columns
            ]
            stacked += ["UNION ALL"] if stacked else []
            stacked += _nested(f"SELECT {', '.join(groups + own)} FROM", self._part(part), "AS part")
        selected = ", ".join([*groups, *(f"MAX({one}) AS {one}" for one in columns)])
        return [*_nested(f"SELECT {selected} FROM", stacked, "AS parts"), *_group_by(len(groups))]

    def _part(self, part: Part) -> list[str]:
        request = self.plan.request
        rows, clock, period = self._dated_rows(part)
        groups = [*period, *(rows.group(one, part.paths[one.code]) for one in request.dimensions)]
        for restriction in request.restrictions:
            rows.restrict(restriction, part.paths[restriction.dimension.code])
        if part.at:
            rows.joined.append(self._snapshot_join(part, rows, clock, period))
        selected = [f"{sql} AS g{n}" for n, sql in enumerate(groups, start=1)]
        filters = set()
        for column, (measure, paths) in part.measures.items():
            names = {part.entity: rows.alias(())} | {code: rows.alias(path) for code, path in paths.items()}
            selected.append(f"{measure.sql.format_map(names)} AS {column}")
            filters.add(measure.filter.format_map(names))
        # With no group to lose, a filter that all measures share can spare the engine the other rows.
        if not groups and len(filters) == 1:
            rows.where += filter(None, filters)
        return [f"SELECT {', '.join(selected)}", *rows.clauses(), *_group_by(len(groups))]

    def _dated_rows(self, part: Part) -> tuple[Rows, Clock, list[str]]:
        """The part's rows within its days, and their period if the request has a grain."""
        request, grain = self.plan.request, self.plan.request.intent.grain
        # Distinct counts grouped by child rows are cheapest with a plain join.
        by_children = any(fans_out(part.paths[one.code]) for one in request.dimensions)
        may_repeat = by_children and not any(measure.counts_repeats for measure, _ in part.measures.values())
        rows = Rows(part.entity, self.fragments, self.dialect, set(_OWN_ALIASES), may_repeat)
        clock = self._clock(part.time, rows.field(*part.time, part.time_path))
        rows.where += clock.within(*(extent(part.spans) if part.spans else (request.start, request.end)))
        rows.own_window = [] if part.time_path else list(rows.where)
        if not grain:
            return rows, clock, []
        if not part.spans:
            return rows, clock, [self.dialect.period(clock.day(request.start, request.end), grain)]
        # Rows meet each period that they count in, so distinct counts and averages stay exact.
        spans = self.dialect.table(
            ("p", "lo", "hi"),
            [
                (
                    self.dialect.literal(one.period),
                    clock.bound(one.first or _EVER),
                    clock.bound(one.last + DAY),
                )
                for one in part.spans
            ],
        )
        rows.joined.append(f"JOIN ({spans}) AS spans ON {clock.sql} >= spans.lo AND {clock.sql} < spans.hi")
        return rows, clock, ["spans.p"]

    def _snapshot_join(self, part: Part, rows: Rows, clock: Clock, period: list[str]) -> str:
        """The snapshot is chosen before any filter or group, so a closed account is not carried forward."""
        every, their_clock, their_period = self._dated_rows(part)
        theirs = [*their_period, *(every.field(part.entity, code, ()) for code in part.per)]
        ours = [*period, *(rows.field(part.entity, code, ()) for code in part.per)]
        selected = [f"{sql} AS k{n}" for n, sql in enumerate(theirs, start=1)]
        selected.append(f"{'MIN' if part.at == 'first' else 'MAX'}({their_clock.sql}) AS taken")
        select = " ".join([f"SELECT {', '.join(selected)}", *every.clauses(), *_group_by(len(theirs))])
        same = [
            f"({self.dialect.same.format(sql, f'snapshots.k{n}')})" for n, sql in enumerate(ours, start=1)
        ]
        return f"JOIN ({select}) AS snapshots ON {' AND '.join([f'{clock.sql} = snapshots.taken', *same])}"

    def _handwritten(self, written: Handwritten) -> list[str]:
        request, clock = self.plan.request, self._clock(written.time, "")
        sql = written.sql.format(start=clock.bound(request.start), until=clock.bound(request.end + DAY))
        name = self.dialect.identifier
        selected = [f"written.{name(code)} AS g{n}" for n, code in enumerate(request.groups, start=1)]
        selected.append(f"written.{name(written.value)} AS m1")
        where = [
            condition(f"written.{name(r.dimension.code)}", r, self.dialect) for r in request.restrictions
        ]
        lines = _nested(f"SELECT {', '.join(selected)} FROM", [sql], "AS written")
        return [*lines, *([f"WHERE {' AND '.join(where)}"] if where else [])]

    def _clock(self, time: tuple[str, str], sql: str) -> Clock:
        return Clock(sql, self.release.field(*time), self.release.model.time_zone, self.dialect)


def _nested(before: str, lines: Sequence[str], after: str) -> list[str]:
    # Indents whole clauses only: a text value may hold a line break.
    return [f"{before} (", *(f"  {line}" for line in lines), f") {after}"]


def _group_by(count: int) -> list[str]:
    return [f"GROUP BY {', '.join(str(n + 1) for n in range(count))}"] if count else []
