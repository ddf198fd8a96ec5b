"""The statement of a plan: its definitions, and all that could make its rows be misread."""

from collections.abc import Iterator

from assetmatch.intake.spec.calendar import period_end, period_start
from assetmatch.semantic.compiler.paths import fans_out
from assetmatch.semantic.compiler.plan import Plan
from assetmatch.semantic.release import Formula, Fragments, Release
from assetmatch.semantic.statement import StatedMetric, Statement, Window, describe


def statement_of(release: Release, fragments: Fragments, plan: Plan) -> Statement:
    intent, model = plan.request.intent, release.model

    def stated(code: str) -> StatedMetric:
        metric, definition = release.metric(code), plan.used[code]
        key = metric.key(definition)
        compiled, approval = fragments.definitions[key], release.approvals[key]
        return StatedMetric(
            code,
            metric.name or code,
            metric.description,
            describe(definition),
            definition.layer,
            "" if isinstance(compiled, Formula) or not compiled.time[1] else ".".join(compiled.time),
            metric.owner or model.owner,
            approval.by,
            approval.at,
        )

    dimensions = (*intent.dimensions, *(one.dimension for one in intent.filters))
    involved = {
        f"model:{model.code}",
        *(f"metric:{code}" for code in plan.used),
        *(f"dimension:{code}" for code in dimensions),
        *(f"entity:{part.entity}" for part in plan.parts),
    }
    return Statement(
        model.code,
        model.version,
        release.checksum,
        metrics=tuple(map(stated, intent.metrics)),
        inputs=tuple(stated(code) for code in plan.used if code not in intent.metrics),
        window=Window(intent.start, str(intent.end), intent.grain, model.time_zone) if intent.start else None,
        filters=intent.filters,
        caveats=(*dict.fromkeys(caveat for find in _CAVEATS for caveat in find(plan)), *_pins(release, plan)),
        notes=tuple(note.text for note in release.model_knowledge if involved & set(note.about)),
    )


def _pins(release: Release, plan: Plan) -> Iterator[str]:
    read = {plan.handwritten.time[0]} if plan.handwritten else set()
    for part in plan.parts:
        paths = [
            *part.paths.values(),
            *(path for _, ways in part.measures.values() for path in ways.values()),
        ]
        read |= {part.entity, *(step.end for path in paths for step in path)}
    for entity in release.entities:
        if entity.pins and entity.code in read:
            yield f"{entity.code} has only the rows where {' and '.join(entity.pins)}."


def _overlap(plan: Plan) -> Iterator[str]:
    for code, dimensions in plan.overlapping.items():
        yield (
            f"The groups of {code} overlap and do not add up: a row counts once in each "
            f"{', '.join(dimensions)} that it has, and in none if it has none."
        )


def _child_filters(plan: Plan) -> Iterator[str]:
    for part in plan.parts:
        paths = {one.dimension.code: part.paths[one.dimension.code] for one in plan.request.restrictions}
        for child in dict.fromkeys(step.end for path in paths.values() for step in path if step.fans_out):
            codes = [
                code for code, path in paths.items() if fans_out(path) and child in (s.end for s in path)
            ]
            yield (
                f"A row of {part.entity} counts once, in full, if at least one of its {child} rows "
                f"passes the filter on {' and '.join(codes)}."
            )


def _several_facts(plan: Plan) -> Iterator[str]:
    yield from (f"{part.entity} has no date: all its rows count." for part in plan.parts if not part.time[1])
    times = list(dict.fromkeys(".".join(part.time) for part in plan.parts if part.time[1]))
    if len(times) > 1:
        yield f"Each fact is aggregated apart, on its own time field: {', '.join(times)}."


def _partial_periods(plan: Plan) -> Iterator[str]:
    request, grain = plan.request, plan.request.intent.grain
    if grain and period_start(request.start, grain) != request.start:
        yield f"The first {grain} is partial: it starts on {request.start}."
    if grain and period_end(request.end, grain) != request.end:
        yield f"The last {grain} is partial: it ends on {request.end}."


def _other_days(plan: Plan) -> Iterator[str]:
    for code, (first, last) in plan.days_read.items():
        yield f"By its definition, {code} reads the days from {first or 'the start of the data'} to {last}."
    for code, definition in plan.used.items():
        if definition.kind == "cumulative":
            is_cut = plan.request.intent.grain or any(part.labelled for part in plan.parts)
            when = "each period's last day in the window" if is_cut else plan.request.end
            yield f"{code} is as of {when}."


def _date_dimensions(plan: Plan) -> Iterator[str]:
    for part in plan.parts:
        for code in part.labelled:
            yield (
                f"{code} follows the date, so it picks periods of the window, as a grain does. The days that "
                "a running or compared metric reads for them may have other values of it."
            )
        for code in part.dated:
            if part.spans:
                yield f"The other days that are read count under their own {code}."
            if part.at:
                yield f"{code} follows the date, so a snapshot is chosen among the days that it picks."


def _negations(plan: Plan) -> Iterator[str]:
    for one in plan.request.restrictions:
        if one.negated and None not in one.values:
            yield f"Rows with no {one.dimension.code} are kept."


_CAVEATS = (
    _overlap,
    _child_filters,
    _several_facts,
    _partial_periods,
    _other_days,
    _date_dimensions,
    _negations,
)
