"""Small queries that tell which value a dimension has on each day."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from msgspec import Struct
from msgspec.structs import replace

from assetmatch.intake.spec.calendar import DAY, Day, Window
from assetmatch.semantic.compiler.date_origins import columns_in, time_fields
from assetmatch.semantic.compiler.dialects import Dialect
from assetmatch.semantic.compiler.paths import Path, Timeline
from assetmatch.semantic.compiler.query import (
    Aggregate,
    AllOf,
    Column,
    Group,
    Measure,
    Order,
    Output,
    Period,
    Query,
    Value,
    Within,
)
from assetmatch.semantic.compiler.rows import Rows, condition, field_key, readable, time_of
from assetmatch.semantic.compiler.sql import compile_query
from assetmatch.semantic.compiler.times import TimeColumn
from assetmatch.semantic.ontology.nodes import Dimension, Field
from assetmatch.semantic.release import Fragments, Release
from assetmatch.semantic.rules import Restriction

_DAYS_A_BLOCK = 100
_SECONDS_A_DAY = DAY // timedelta(seconds=1)
_TIMES_OF_DAY = (*range(0, _SECONDS_A_DAY, 3600), _SECONDS_A_DAY - 1)


class Probe(Struct, frozen=True):
    """Of one dimension, over the days from `first`, or from the start of the data, to `last`."""

    release: Release
    fragments: Fragments
    dialect: Dialect
    timeline: Timeline
    dimension: Dimension
    path: Path
    first: date | None
    last: date

    def sample(self) -> str:
        """The day and the value of each stored row, in no order, so that a few can be had at once."""
        rows, day, value = self._rows(self.fragments)
        return compile_query(Query((rows.fact(),), _outputs(day, value)), self.dialect.name)

    def stored(self, restrictions: Sequence[Restriction]) -> str:
        """Each day and value that stored rows have, with how many they are, and how many pass the filters."""
        return self._counted(self.fragments, restrictions)

    def computed(self, restrictions: Sequence[Restriction]) -> str | None:
        """As `stored`, over made-up rows for every day. None if the time field's values cannot be made up."""
        owner, onward = self.timeline.time[0], self.timeline.onward(self.path)
        fields, joins = dict(self.fragments.fields), dict(self.fragments.joins)
        dating, own = field_key(*self.timeline.time), field_key(self.dimension.entity, self.dimension.field)
        reader = joins[onward[0].join].sql if onward else fields[own]
        for field in time_fields(self.release, owner):
            sql = fields[field_key(owner, field.code)]
            dated_by, reads = (one.replace(sql, f"{{{owner}}}.moment") for one in (fields[dating], reader))
            if field.format == "text" or columns_in(dated_by + reads, owner):
                continue
            if onward:
                joins[onward[0].join] = replace(joins[onward[0].join], sql=reads)
            else:
                fields[own] = reads
            tables = self.fragments.tables | {owner: self._moments(field)}
            made_up = replace(self.fragments, tables=tables, fields=fields | {dating: dated_by}, joins=joins)
            return self._counted(made_up, restrictions)
        return None

    def _counted(self, fragments: Fragments, restrictions: Sequence[Restriction]) -> str:
        rows, day, value = self._rows(fragments)
        passes = AllOf(tuple(condition(value, one) for one in restrictions))
        measures = ("found", Aggregate("count")), ("passing", Aggregate("count", where=passes))
        fact = replace(rows.fact((day, value)), measures=measures)
        outputs = _outputs(Group(0), Group(1), Measure("found"), Measure("passing"))
        return compile_query(Query((fact,), outputs, order=(Order(Group(0)),)), self.dialect.name)

    def _rows(self, fragments: Fragments) -> tuple[Rows, Period, Column]:
        """From the time field's own table where that will do, since a calendar table has every day."""
        timeline, onward = self.timeline, self.timeline.onward(self.path)
        if onward is None:
            entity, time_path, path = timeline.entity, timeline.path, self.path
        else:
            entity, time_path, path = timeline.time[0], (), onward
        rows = Rows(entity, fragments, nests_joins=False, taken=set())
        column = rows.field(*timeline.time, time_path)
        field = self.release.field(*timeline.time)
        dated = time_of(
            field, column, self.release.model.time_zone, self.first or date(1970, 1, 2), self.last
        )
        rows.where.append(
            Within(dated, Window(Day(self.first) if self.first else None, Day(self.last + DAY)))
        )
        return rows, Period(readable(dated, self.dialect), "day"), rows.group(self.dimension, path)

    def _moments(self, field: Field) -> str:
        """A table of the field's values: one for each day or, if it has a time of day, for each hour."""
        assert self.first
        dialect, start = self.dialect, datetime.combine(self.first - DAY, time())
        has_hours = not field.format and field.type != "date"
        blocks = range(0, (self.last - self.first).days + 3, _DAYS_A_BLOCK)
        numbers = {
            "blocks": [dialect.literal(start + DAY * days) for days in blocks],
            "days": [str(days * _SECONDS_A_DAY) for days in range(_DAYS_A_BLOCK)],
            "hours": [str(seconds) for seconds in (_TIMES_OF_DAY if has_hours else [0])],
        }
        tables = " CROSS JOIN ".join(
            f"({dialect.table(['n'], [[one] for one in values])}) AS made_{name}"
            for name, values in numbers.items()
        )
        value = dialect.add_seconds.format(time="made_blocks.n", seconds="made_days.n + made_hours.n")
        if not has_hours:
            kind = time_of(field, Column("", ""), "", self.first, self.last).format
            value = TimeColumn("", kind, dialect).stored(f"CAST({value} AS DATE)")
        select = f"SELECT {value} AS moment FROM {tables}"
        if field.type == "instant":
            # The union gives them the column's own type, with or without a zone.
            owner = self.timeline.time[0]
            real = self.fragments.fields[field_key(owner, field.code)].format_map({owner: "t"})
            select += f" UNION ALL SELECT {real} FROM {self.fragments.tables[owner]} AS t WHERE 1 = 0"
        return f"({select})"


def _outputs(*values: Value) -> tuple[Output, ...]:
    return tuple(Output(f"probe_{number}", value) for number, value in enumerate(values))
