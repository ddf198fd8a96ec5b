"""A run's query as a model that gives the same rows. What it cannot give is listed, not approximated."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from assetmatch.catalogs import model as catalog
from assetmatch.catalogs.structure.model import Structure
from assetmatch.intake.spec.calendar import DAY, Window, resolve
from assetmatch.semantic.compiler import query as sql
from assetmatch.semantic.compiler.dialects import DIALECTS, PORTABLE
from assetmatch.semantic.compiler.expressions import Expressions
from assetmatch.semantic.drafting.codes import Codes
from assetmatch.semantic.drafting.dating import Dated, dated, offset_of, with_pinned_snapshot
from assetmatch.semantic.drafting.sources import Homes, Inexpressible, Sources
from assetmatch.semantic.intent import PERIOD, Intent, OrderBy
from assetmatch.semantic.ontology.loading import Ontology
from assetmatch.semantic.ontology.nodes import Dimension, Document, Engine, Metric, Model

_FIRST_DAY, _LAST_DAY = date(1900, 1, 1), date(9998, 12, 31)
_WORDS = {"sum": "total", "count_distinct": "distinct"}


class PlanDraft(NamedTuple):
    document: Document
    intent: Intent | None
    """It asks the model for the run's rows. None if no metric could be drafted."""
    lost: list[str]


class Setting(NamedTuple):
    """The workspace that a draft is for."""

    owner: str
    engine: Engine
    tables: Mapping[str, catalog.Table]
    structure_of: Callable[[str], Structure]
    ontology: Ontology


def draft_plan(
    code: str, query: sql.Query, window: Window | None, today: date, setting: Setting
) -> PlanDraft:
    """`window` is the request's. Every entity is new, since an older one may have other rows or joins."""
    return _Drafter(query, window, setting).draft(code, today)


class _Drafter:
    def __init__(self, query: sql.Query, window: Window | None, setting: Setting) -> None:
        self._query, self._setting = query, setting
        self._dialect = PORTABLE if setting.engine == "duckdb" else DIALECTS[setting.engine]
        self._codes = Codes(setting.ontology, (one.name for one in query.outputs))
        self._sources = Sources(
            setting.owner, setting.tables, setting.structure_of, self._dialect, self._codes
        )
        self._names = {one.value: one.name for one in reversed(query.outputs)}
        self._window = window
        self._grain: tuple[int, str] | None = None
        """The position of the group that is the period, and its unit."""
        self._dimensions: dict[int, Dimension] = {}
        self._metrics: dict[str, Metric] = {}
        self._measures: dict[str, str] = {}
        """For each measure, its metric's code."""
        self._reasons: dict[str, str] = {}
        """For each of the others, why it has none."""
        self._lost: list[str] = []

    def draft(self, code: str, today: date) -> PlanDraft:
        self._draft_facts()
        columns: dict[sql.Value, str] = {sql.Group(at): one.code for at, one in self._dimensions.items()}
        if self._grain:
            columns[sql.Group(self._grain[0])] = PERIOD
        asked = []
        for output in self._query.outputs:
            if self._has_measures and not isinstance(output.value, sql.Group):
                try:
                    asked.append(columns.setdefault(output.value, self._shown(output)))
                except Inexpressible as why:
                    self._lost.append(f"{output.name}: a model cannot give it, since {why}.")
        intent = self._intent(tuple(dict.fromkeys(asked)), columns, today) if asked else None
        self._lost += [
            f"{one} looks personal, but is not hidden: the plan reads it." for one in self._sources.personal
        ]
        return PlanDraft(self._document(code), intent, self._lost)

    @property
    def _has_measures(self) -> bool:
        return any(fact.measures for fact in self._query.facts)

    def _draft_facts(self) -> None:
        placed = []
        for given in self._query.facts:
            with self._giving_up(*(name for name, _ in given.measures)):
                fact = self._with_calendar(with_pinned_snapshot(given))
                placed.append((fact, self._sources.add(fact.sources)))
        for number, (fact, homes) in enumerate(placed):
            with self._giving_up(*(name for name, _ in fact.measures)):
                self._sources.check_paths(fact.sources, homes)
                self._draft_fact(fact, homes, is_first=not number)
        if not self._has_measures:
            self._lost.append("The plan lists rows, and a model gives totals. Define its metrics yourself.")

    @contextmanager
    def _giving_up(self, *measures: str) -> Iterator[None]:
        try:
            yield
        except Inexpressible as why:
            self._reasons |= dict.fromkeys(measures, str(why))
            if not measures:
                self._lost.append(f"A model cannot have the plan's rows, since {why}.")

    def _with_calendar(self, fact: sql.Fact) -> sql.Fact:
        """A plan with no window need not join the calendar, but a metric must be dated."""
        first = fact.sources[0]
        if not isinstance(first.table, sql.Table) or first.table.id not in self._setting.tables:
            return fact
        structure = self._setting.structure_of(first.table.id)
        latest = next((one for one in fact.where if isinstance(one, sql.Latest) and not one.time), None)
        name = latest.column.name if latest else structure.time
        is_a_key = any(one.name == name and one.format == "date_key" for one in structure.columns)
        link = next((one for one in structure.links if one.columns == (name,)), None)
        if not (is_a_key and link and fact.measures) or any(
            isinstance(one, sql.Time) for one in sql.walk(fact)
        ):
            return fact
        calendar, source = self._setting.structure_of(link.target), f"{first.name} calendar"
        on = ((sql.Column(first.name, name), sql.Column(source, link.target_columns[0])),)
        time = sql.Time(sql.Column(source, calendar.time), calendar.column(calendar.time).format or "date")
        where = [replace(one, time=time) if one is latest else one for one in fact.where]
        where += [] if latest else [sql.Within(time, Window())]
        joined = sql.Source(source, sql.Table(link.target, ((),)), on)
        return replace(fact, sources=(*fact.sources, joined), where=tuple(where))

    def _draft_fact(self, fact: sql.Fact, homes: Homes, is_first: bool) -> None:
        structure = self._setting.structure_of(self._sources.entities[homes[fact.sources[0].name]].table)
        datings = {}
        for name, measure in fact.measures:
            with self._giving_up(name):
                datings[name] = dated(fact, measure, self._window, structure)
        if is_first:
            self._settle(fact, list(datings.values()))
        groups = fact.groups or (() if fact.measures else self._listed(structure, fact))
        for position, group in enumerate(groups):
            if not (self._grain and position == self._grain[0]):
                self._dimension(position, group, homes)
        for name, measure in fact.measures:
            if name in datings:
                with self._giving_up(name):
                    self._measures[name] = self._measure(name, measure, datings[name], fact, homes)

    def _settle(self, fact: sql.Fact, datings: list[Dated]) -> None:
        """The first fact says which window and which period the model is asked for."""
        windows = [_unless_open(one.window) for one in datings]
        if self._window not in windows:
            self._window = next(iter(windows), None)
        for position, group in enumerate(fact.groups):
            if isinstance(group, sql.Period) and group.time in (one.time for one in datings):
                self._grain = self._grain or (position, group.unit)

    def _listed(self, structure: Structure, fact: sql.Fact) -> list[sql.Value]:
        """What a list of rows could be grouped by."""
        skipped = {one.name for one in structure.columns if one.role in ("measure", "time")}
        values = (one.value for one in self._query.outputs)
        return [
            one for one in values if not (isinstance(one, sql.Column) and (one.name in skipped or one.member))
        ]

    def _dimension(self, position: int, group: sql.Value, homes: Homes) -> None:
        entity, field = self._sources.field(group, homes)
        name = self._names.get(sql.Group(position)) or self._names.get(group, "")
        if position not in self._dimensions:
            aliases = self._codes.short_names(name)
            code = self._codes.new(field, entity)
            self._dimensions[position] = Dimension(
                code=code, name=name, aliases=aliases, entity=entity, field=field
            )
        if (entity, field) != ((known := self._dimensions[position]).entity, known.field):
            raise Inexpressible(f"it takes {name or field} from another column than the other totals do")

    def _measure(self, name: str, measure: sql.Aggregate, dating: Dated, fact: sql.Fact, homes: Homes) -> str:
        sources, code = self._sources, homes[fact.sources[0].name]
        if not dating.time:
            raise Inexpressible(f"nothing dates the rows of {sources.entities[code].table}")
        columns = [one for one in sql.walk(measure.argument) if isinstance(one, sql.Column)]
        is_of_parents = columns and fact.sources[0].name not in (one.source for one in columns)
        if is_of_parents and measure.function in ("sum", "avg", "count"):
            raise Inexpressible(f"it counts another table's value once for each row of {code}")
        offset = offset_of(_unless_open(dating.window), self._window)
        is_snapshot = self._is_snapshot(dating, fact, code)
        where = (*dating.where, *_met(fact, dating))
        metric = Metric(
            code="metric",
            owner=self._setting.owner,
            kind="semi_additive" if is_snapshot else "simple",
            entity=code,
            sql=sources.written(replace(measure, where=None), homes, code),
            where=sources.written(sql.AllOf(where), homes, code) if where else "",
            filter=sources.written(sql.AllOf(dating.filter), homes, code) if dating.filter else "",
        )
        owner, field = sources.time_field(dating.time, homes)
        entity = sources.entities[code]
        if owner == code and not any(one.entity == code for one in self._metrics.values()):
            entity = replace(entity, time=field)
        sources.entities[code] = replace(entity, kind="snapshot" if is_snapshot else "fact")
        if (owner, field) != (code, entity.time):
            metric = replace(metric, time=field if owner == code else f"{owner}.{field}")
        word = _WORDS.get(measure.function, measure.function)
        found = self._add(
            metric,
            "_".join([word, *dict.fromkeys(one.name for one in columns)]) if columns else f"{code}_rows",
            code,
        )
        if offset:
            earlier = Metric(
                code="metric", kind="period_over_period", of=found, offset=offset, output="previous"
            )
            found = self._add(earlier, f"{found}_before", "earlier")
        is_aligned = len(self._query.facts) > 1 or any(
            isinstance(one, sql.Within) for one in sql.walk(measure)
        )
        if is_aligned and measure.function in ("count", "count_distinct"):
            # A count is 0 in a group that only another fact has.
            filled = Metric(code="metric", kind="derived", sql=f"COALESCE({self._dialect.plain(found)}, 0)")
            found = self._add(filled, f"{found}_or_0", "filled")
        return found

    def _is_snapshot(self, dating: Dated, fact: sql.Fact, entity: str) -> bool:
        """Whether the metric is read at each period's last snapshot, which must be just what the run did."""
        unit = self._grain[1] if self._grain else None
        period = fact.groups[self._grain[0]] if self._grain else None
        if period and not (isinstance(period, sql.Period) and period.time == dating.time):
            raise Inexpressible("its window and its period are on different columns")
        if dating.snapshot and dating.snapshot.per != unit:
            raise Inexpressible("it reads one snapshot, where a model would read one for each period")
        structure = self._setting.structure_of(self._sources.entities[entity].table)
        is_daily = (
            unit == "day" and structure.kind == "snapshots" and not self._sources.entities[entity].latest
        )
        return bool(dating.snapshot) or is_daily

    def _add(self, metric: Metric, wish: str, qualifier: str) -> str:
        """Returns its code, which is an earlier metric's if that has the same definition."""
        metric = replace(metric, owner=self._setting.owner)
        for known in self._metrics.values():
            if replace(known, code=metric.code, name="") == metric:
                return known.code
        code = self._codes.new(wish, qualifier)
        self._metrics[code] = replace(metric, code=code)
        return code

    def _shown(self, output: sql.Output) -> str:
        """The code of the metric that is the output, which gets its name."""
        nodes = list(sql.walk(output.value))
        if any(isinstance(one, sql.Total) for one in nodes):
            raise Inexpressible(
                "it is a share of all the rows shown. Divide by the metric asked for with no group"
            )
        if any(isinstance(one, sql.Group) for one in nodes):
            raise Inexpressible("it is worked out from a group")
        measures = [one for one in nodes if isinstance(one, sql.Measure)]
        if failed := [one.name for one in measures if one.name not in self._measures]:
            raise Inexpressible(self._reasons[failed[0]])
        match output.value:
            case sql.Measure(name):
                code = self._measures[name]
            case sql.Arithmetic("/", sql.Measure(above), sql.Measure(below)):
                numerator, denominator = self._measures[above], self._measures[below]
                ratio = Metric(code="metric", kind="ratio", numerator=numerator, denominator=denominator)
                code = self._add(ratio, output.name, "ratio")
            case _:
                known: dict[sql.Value, str] = {
                    one: self._dialect.plain(self._measures[one.name]) for one in measures
                }
                text = Expressions(self._dialect, known).value(output.value)
                code = self._add(Metric(code="metric", kind="derived", sql=text), output.name, "derived")
        if first := self._metrics[code].name:
            self._lost.append(
                f"{output.name}: the plan works it out just as {first}, so they are one metric."
            )
        self._metrics[code] = replace(self._metrics[code], name=first or output.name)
        return code

    def _intent(self, metrics: tuple[str, ...], columns: dict[sql.Value, str], today: date) -> Intent:
        query, window = self._query, self._window or Window()
        if not (window.start or window.until):
            self._lost.append("The plan has no window, and a query needs one. Rows with no date are in none.")
        if query.having:
            self._lost.append("The conditions on totals: a query shows every group.")
        if not all(fact.adds_groups for fact in query.facts) and self._dimensions:
            self._lost.append("A query also shows the groups that only the earlier window has.")
        order = query.order[0] if query.order and query.order[0].value in columns else None
        is_cut = order is not None and not query.limit_within
        if query.limit and not is_cut:
            self._lost.append("The ranking: a query ranks all its groups together, by one of its columns.")
        return Intent(
            metrics,
            tuple(one.code for _, one in sorted(self._dimensions.items())),
            start=str(resolve(window.start, today) if window.start else _FIRST_DAY),
            end=str(resolve(window.until, today) - DAY if window.until else _LAST_DAY),
            grain=self._grain[1] if self._grain else None,
            order_by=OrderBy(columns[order.value], "desc" if order.descending else "asc") if order else None,
            top_n=query.limit if is_cut else None,
        )

    def _document(self, code: str) -> Document:
        entities, metrics = self._sources.entities, tuple(self._metrics.values())
        joined = {one.target for one in self._sources.joins}
        primary = tuple(one for one in entities if one in (m.entity for m in metrics) or one not in joined)
        related = tuple(one for one in entities if one not in primary)
        setting = self._setting
        return Document(
            models=(
                Model(
                    code=code, owner=setting.owner, primary=primary, related=related, dialect=setting.engine
                ),
            ),
            entities=tuple(entities[one] for one in (*primary, *related)),
            joins=tuple(self._sources.joins),
            dimensions=tuple(self._dimensions.values()),
            metrics=metrics,
        )


def _unless_open(window: Window | None) -> Window | None:
    return None if window == Window() else window


def _met(fact: sql.Fact, dating: Dated) -> Iterator[sql.Test]:
    """A model's joins keep every row, so a join that the plan requires becomes a condition."""
    strict = [one for one in dating.where if isinstance(one, sql.Compare | sql.Among | sql.Within)]
    loose = any(isinstance(one, sql.Call) or one == sql.Constant(None) for one in sql.walk(*strict))
    met = {
        one.source for one in sql.walk(dating.time, *([] if loose else strict)) if isinstance(one, sql.Column)
    }
    for source in reversed(fact.sources[1:]):
        if source.required and source.name not in met:
            yield sql.Not(sql.IsNull(source.on[0][1]))
        if source.required or source.name in met:
            met |= {one.source for one in sql.walk(source.on) if isinstance(one, sql.Column)}
