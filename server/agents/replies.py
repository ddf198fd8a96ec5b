"""Replies cut down to what an agent acts on, since every word of them fills its context."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec import Struct

from assetmatch.api.desk.conversations import Opened
from assetmatch.api.desk.tasks import Progress, State, Task
from assetmatch.api.problems import Problem
from assetmatch.intake.model import Filter
from assetmatch.matcher.reports.answers import unplaced
from assetmatch.matcher.results import (
    Assumption,
    Certainty,
    Gap,
    How,
    Join,
    Label,
    Metric,
    PlanField,
    Result,
    Status,
)
from assetmatch.semantic.release import Release
from assetmatch.semantic.statement import describe

_PLANS, _CANDIDATES, _RESULTS = 2, 5, 10


class Brief(Struct, frozen=True, omit_defaults=True):
    pass


class Wanted(Brief, frozen=True):
    name: str
    required: bool
    doubt: str = ""


class Requirement(Brief, frozen=True):
    id: str
    text: str
    wanted: tuple[Wanted, ...] = ()
    filters: tuple[Filter, ...] = ()
    doubts: tuple[str, ...] = ()


class Draft(Brief, frozen=True):
    session_id: str
    requirements: list[Requirement]


class Served(Brief, frozen=True):
    wanted: str
    field: str
    how: How
    expression: str = ""
    certainty: Certainty | None = None
    alternatives: tuple[str, ...] = ()


class Plan(Brief, frozen=True):
    tables: tuple[str, ...]
    fields: list[Served]
    missing: tuple[str, ...]
    joins: tuple[Join, ...] = ()
    sql: str = ""
    warnings: tuple[str, ...] = ()
    assumptions: tuple[Assumption, ...] = ()


class Candidate(Brief, frozen=True):
    table: str
    title: str
    score: float
    verdict: Label | None = None


class Answer(Brief, frozen=True):
    id: str
    status: Status
    provisional: bool
    plans: list[Plan]
    candidates: list[Candidate]
    gaps: tuple[Gap, ...] = ()
    metrics: tuple[Metric, ...] = ()
    degraded: tuple[str, ...] = ()
    reading: str = ""
    unplaced: tuple[str, ...] = ()


class Matched(Brief, frozen=True):
    session_id: str | None
    state: State
    results: tuple[Answer, ...] = ()
    more_results: int = 0
    task_id: str = ""
    progress: Progress | None = None
    error: Problem | None = None


class Described(Brief, frozen=True):
    code: str
    name: str = ""
    description: str = ""
    definition: str = ""
    dimensions: tuple[str, ...] | None = None
    values: dict[str, tuple[str, ...]] | None = None
    fields: tuple[str, ...] = ()
    layers: tuple[str, ...] = ()
    breaks: tuple[str, ...] = ()
    text: str = ""


class ModelContext(Brief, frozen=True):
    model: str
    release: str
    description: str
    metrics: list[Described]
    dimensions: list[Described]
    notes: list[Described]
    entities: tuple[Described, ...] = ()


def draft(opened: Opened) -> Draft:
    requirements = [
        Requirement(
            r.id, r.text, tuple(Wanted(w.name, w.required, w.doubt) for w in r.wanted), r.filters, r.doubts
        )
        for r in opened.requirements
    ]
    return Draft(opened.session_id, requirements)


def matched(session: str, results: Sequence[Result], id: str | None) -> Matched:
    return Matched(session, "done", tuple(_answer(one) for one in results if id in (None, one.id)))


def of_task(task: Task, offset: int = 0) -> Matched:
    results = (task.results or ())[offset:]
    shown, more = tuple(map(_answer, results[:_RESULTS])), len(results[_RESULTS:])
    progress = None if task.over else replace(task.progress, requirement="", rounds=())
    return Matched(task.session_id, task.state, shown, more, task.task_id, progress, task.error)


def context(release: Release, notes: Sequence[str], entities: bool) -> ModelContext:
    metrics = [
        Described(
            *(one.code, one.name, one.description, describe(one), one.dimensions),
            layers=tuple(each.layer for each in one.definitions if each.layer),
            breaks=tuple(str(each.date) for each in one.breaks),
        )
        for one in release.indicators
    ]
    dimensions = [
        Described(
            one.code, one.name, one.description, values=release.field(one.entity, one.field).enum or None
        )
        for one in release.dimensions
    ]
    told = [
        Described(
            one.code, one.name, one.description, text=one.text * (one.load == "always" or one.code in notes)
        )
        for one in (*release.model_knowledge, *release.knowledge_pool)
    ]
    tables = tuple(
        Described(one.code, one.name, one.grain, fields=tuple(field.code for field in one.fields))
        for one in release.entities
        if entities
    )
    model = release.model
    return ModelContext(model.code, model.version, model.description, metrics, dimensions, told, tables)


def _served(field: PlanField) -> Served:
    return Served(field.wanted, field.field, field.how, field.expression, field.certainty, field.alternatives)


def _answer(result: Result) -> Answer:
    plans = [
        Plan(
            plan.tables,
            [_served(one) for one in plan.fields],
            *(plan.missing, plan.joins, "" if rank else plan.sql, plan.warnings, plan.assumptions),
        )
        for rank, plan in enumerate(result.plans[:_PLANS])
    ]
    candidates = [
        Candidate(c.table, c.title, round(c.score, 2), c.verdict) for c in result.candidates[:_CANDIDATES]
    ]
    rest = result.gaps, result.metrics, result.degraded, result.reading, unplaced(result)
    return Answer(result.id, result.status, result.provisional, plans, candidates, *rest)
