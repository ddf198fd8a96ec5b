"""An answer: rows, and what they mean."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from assetmatch.semantic.compiler.calendar import Calendar
from assetmatch.semantic.compiler.caveats import statement_of
from assetmatch.semantic.compiler.dialects import DIALECTS
from assetmatch.semantic.compiler.lowering import compile_plan
from assetmatch.semantic.compiler.plan import Plan, plan_request
from assetmatch.semantic.intent import Intent, Value
from assetmatch.semantic.ontology.nodes import Metric
from assetmatch.semantic.release import Formula, Fragments, Release
from assetmatch.semantic.rules import check_intent
from assetmatch.semantic.statement import Statement
from assetmatch.workspace.errors import Refused, Unavailable

Row = tuple[Value, ...]


class Answer(Struct, frozen=True):
    """The JSON that `query --json` prints."""

    columns: tuple[str, ...]
    rows: list[Row] | None
    """None if the SQL was only explained."""
    sql: str
    statement: Statement
    warnings: tuple[str, ...]
    truncated: bool
    release: str
    intent: Intent | None = None
    """As it was understood, in codes. None for raw SQL."""


class Compiled(Struct, frozen=True):
    plan: Plan
    sql: str
    """Without a limit, even for a top_n."""
    statement: Statement


def compile_intent(
    release: Release,
    fragments: Fragments,
    intent: Intent,
    engine: str,
    most_rows: int,
    calendar: Calendar | None,
) -> Compiled:
    plan = plan_intent(release, fragments, intent, most_rows, calendar)
    sql = compile_plan(release, fragments, DIALECTS[engine], plan)
    return Compiled(plan, sql, statement_of(release, fragments, plan))


def plan_intent(
    release: Release, fragments: Fragments, intent: Intent, most_rows: int, calendar: Calendar | None = None
) -> Plan:
    undated = partial(is_undated, release, fragments, intent.data_layer)
    plan = plan_request(release, fragments, check_intent(release, intent, most_rows, undated), calendar)
    for part in plan.parts:
        if not part.time[1] and (intent.grain or part.spans):
            message = f"{part.entity} has no date, so a metric that is made from it has no periods."
            raise Refused("no_time_field", message)
    return plan


def is_undated(release: Release, fragments: Fragments, layer: str | None, metric: Metric) -> bool:
    """Whether it reads no time field, itself or through what it is made of."""
    definition = (metric.in_layer(layer) if layer else None) or metric
    compiled = fragments.definitions[metric.key(definition)]
    if not isinstance(compiled, Formula):
        return not compiled.time[1]
    inputs = (is_undated(release, fragments, layer, release.metric(code)) for code in compiled.inputs)
    return definition.kind in ("ratio", "derived") and all(inputs)


def inspect_rows(compiled: Compiled, rows: list[Row]) -> Iterator[str]:
    """Warnings about the rows, before they are cut."""
    request, intent = compiled.plan.request, compiled.plan.request.intent
    if compiled.plan.handwritten and len({row[: len(request.groups)] for row in rows}) < len(rows):
        message = (
            f"The SQL of {intent.metrics[0]} gives several rows for one group. Its owner must correct it."
        )
        raise Unavailable("query_failed", message)
    if all(value is None for row in rows for value in row[len(request.groups) :]):
        yield "No row gives a value in this window with these filters."
    if intent.top_n and intent.order_by and len(rows) > intent.top_n:
        column = request.columns.index(intent.order_by.field)
        if rows[intent.top_n - 1][column] == rows[intent.top_n][column]:
            yield f"More rows tie with the last one on {intent.order_by.field}, and were cut."
