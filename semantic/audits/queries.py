"""What the gate asks of the data, asked again for all that one query reads, just before it runs.

The gate may have had no warehouse to ask, and the data may have changed since. Nothing is remembered from
one query to the next, so nothing can be stale.
"""

from collections.abc import Iterable, Iterator
from datetime import date

from assetmatch.intake.spec.calendar import DAY, Day, Window
from assetmatch.semantic.audits.data import Data, Fault
from assetmatch.semantic.audits.keys import join_fault, key_fault
from assetmatch.semantic.audits.literals import definition_faults, expression_faults, pin_faults
from assetmatch.semantic.audits.soundness import forget_passes
from assetmatch.semantic.audits.values import check_filter
from assetmatch.semantic.compiler.paths import Step
from assetmatch.semantic.compiler.plan import Plan
from assetmatch.semantic.compiler.times import TimeColumn
from assetmatch.semantic.day_formats import format_fault
from assetmatch.semantic.ontology.nodes import Entity
from assetmatch.workspace.errors import Refused, Unavailable

_REMEDY = "No number is given until the data or the model is corrected."


def check_plan(data: Data, plan: Plan) -> list[str]:
    """Warnings. Raises if the number would be wrong."""
    first, last = _days_read(plan)
    for entity, code in dict.fromkeys(one.time for one in (*plan.parts, plan.handwritten) if one):
        field = data.entity(entity).field(code)
        if field and (fault := format_fault(data, data.entity(entity), field, (first, last))):
            raise Unavailable("query_failed", f"{entity}.{fault.message} The model's owner must correct it.")
    warnings = [one for restriction in plan.request.restrictions for one in check_filter(data, restriction)]
    warnings += _refuse_or_warn(_text_faults(data, plan))
    _refuse_or_warn(_key_faults(data, plan))
    return list(dict.fromkeys(warnings))


def check_select(data: Data, sql: str) -> None:
    """For raw SQL. One table can always be read, so that its duplicates can be looked for."""
    _refuse_or_warn(key_fault(data, one) for one in _joined_to(data, sql))


def _refuse_or_warn(faults: Iterable[Fault | None]) -> list[str]:
    warnings = []
    for fault in filter(None, faults):
        if fault.blocks:
            forget_passes()
            raise Refused(fault.rule, f"{fault} {_REMEDY}")
        warnings.append(str(fault))
    return warnings


def _key_faults(data: Data, plan: Plan) -> Iterator[Fault | None]:
    to_one = [step for step in _steps(plan) if not step.fans_out]
    yield from (join_fault(data, step) for step in to_one)
    # A row that was loaded twice is added twice. A distinct count, a minimum and a maximum do not mind.
    counted = [
        (part.entity, part.time)
        for part in plan.parts
        if any(measure.counts_repeats for measure, _ in part.measures.values())
    ]
    if written := plan.handwritten:
        yield from (key_fault(data, one) for one in _joined_to(data, written.sql))
        counted.append((written.time[0], written.time))
    for entity, time in dict.fromkeys(counted):
        where = _within(data, time, plan) if time[0] == entity and time[1] else []
        yield key_fault(data, data.entity(entity), where)


def _text_faults(data: Data, plan: Plan) -> Iterator[Fault]:
    for code, definition in plan.used.items():
        metric = data.release.metric(code)
        yield from definition_faults(data, metric, metric.key(definition))
    request = plan.request
    for one in dict.fromkeys((*request.dimensions, *(one.dimension for one in request.restrictions))):
        faults = expression_faults(data, data.entity(one.entity), data.release.field(one.entity, one.field))
        yield from (fault for fault in faults if fault.blocks)
    read = [*(part.entity for part in plan.parts), *(step.end for step in _steps(plan))]
    read += [one.code for one in data.entities_in(plan.handwritten.sql)] if plan.handwritten else []
    for code in dict.fromkeys(read):
        yield from (fault for fault in pin_faults(data, data.entity(code)) if fault.blocks)


def _steps(plan: Plan) -> list[Step]:
    paths = [path for part in plan.parts for path in (part.time_path, *part.paths.values())]
    paths += [path for part in plan.parts for _, ways in part.measures.values() for path in ways.values()]
    return list(dict.fromkeys(step for path in paths for step in path))


def _joined_to(data: Data, sql: str) -> list[Entity]:
    """The entities that a SELECT of several tables reads, and that the model's joins lead up to."""
    read = data.entities_in(sql)
    ends = {one.target for one in data.release.joins if one.cardinality != "one_to_many"}
    ends |= {one.source for one in data.release.joins if one.cardinality != "many_to_one"}
    is_join = len({one.table for one in read}) > 1
    return [one for one in read if is_join and (one.code in ends or one.kind == "dimension")]


def _days_read(plan: Plan) -> tuple[date | None, date]:
    """None is the start of the data."""
    spans = [(plan.request.start, plan.request.end), *plan.days_read.values()]
    firsts = [first for first, _ in spans if first]
    return min(firsts) if len(firsts) == len(spans) else None, max(last for _, last in spans)


def _within(data: Data, time: tuple[str, str], plan: Plan) -> list[str]:
    """Tests that keep all the days that the plan reads. For instants, a day on each side covers any zone."""
    field, (first, last) = data.release.field(*time), _days_read(plan)
    margin = int(field.type == "instant")
    window = Window(Day(first, days=-margin) if first else None, Day(last + DAY, days=margin))
    format = "yyyymmdd_number" if field.format and field.type == "number" else field.format or "timestamp"
    return TimeColumn(data.field(*time), format, data.dialect).within(window)
