"""Answering a wanted field that is a published metric with its approved definition and its owner."""

from collections.abc import Mapping
from dataclasses import replace

from assetmatch.catalogs.structure.names import split_remark
from assetmatch.intake.model import Requirement, Wanted
from assetmatch.matcher.evidence.request import read_request
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.results import Metric, Plan, PlanField, Result, Status
from assetmatch.matcher.wording import say

_LONGEST_NAME = 4


def possible_names(requirement: Requirement, index: Index) -> list[str]:
    """A list's names, or each short stretch of a sentence."""
    if requirement.wanted:
        return [name for wanted in requirement.wanted for name in (wanted.name, split_remark(wanted.name)[0])]
    request = read_request(requirement, index.segmenter)
    count = len(request.terms)
    return [request.written(a, b) for a in range(count) for b in range(a, min(a + _LONGEST_NAME, count))]


def without_metrics(requirement: Requirement, published: Mapping[str, Metric]) -> Requirement:
    """What is left to search for. A metric's name is in no table, and would make the rest look unserved."""
    rest = tuple(
        w for w in requirement.wanted if published.keys().isdisjoint((w.name, split_remark(w.name)[0]))
    )
    return replace(requirement, wanted=rest) if rest else requirement


def with_metrics(
    result: Result, requirement: Requirement, published: Mapping[str, Metric], index: Index
) -> Result:
    """A governed number comes from `query`, so the plan's SQL is not what serves a metric."""
    if not published:
        return result
    if requirement.wanted:
        names = {
            w.name: published.get(w.name) or published.get(split_remark(w.name)[0])
            for w in requirement.wanted
        }
    else:
        said = [name for name in possible_names(requirement, index) if name in published]
        # 退货销售额 is not the metric 销售额: a name counts only where no longer wanted name holds it.
        longer = [*said, *(wanted.name for wanted in result.wanted)]
        names = {n: published[n] for n in said if not any(n != other and n in other for other in longer)}
    metrics = {name: replace(metric, wanted=name) for name, metric in names.items() if metric}
    if not metrics:
        return result

    def is_answered(name: str) -> bool:
        return name in metrics or (not requirement.wanted and any(name in metric for metric in metrics))

    wanted = requirement.wanted or (
        *(w for w in result.wanted if not is_answered(w.name)),
        *map(Wanted, metrics),
    )
    added = [field for metric in metrics.values() for field in _fields(metric, result, index)]
    nothing = Plan((), (), 1, 0, (), tuple(each.name for each in wanted), (), "")
    plans = []
    for plan in result.plans or (nothing,):
        missing = tuple(name for name in plan.missing if not is_answered(name))
        tables = tuple(dict.fromkeys([*plan.tables, *(field.table for field in added)]))
        plans.append(
            replace(
                plan,
                tables=tables,
                titles=tuple(index.table_by_id(id).label for id in tables),
                fields=(*(field for field in plan.fields if not is_answered(field.wanted)), *added),
                missing=missing,
                coverage=round(1 - len(missing) / len(wanted), 4),
                warnings=(*plan.warnings, say(result.language, "use_query")),
                assumptions=tuple(one for one in plan.assumptions if one.about not in metrics),
            )
        )
    lacking = any(each.required and each.name in plans[0].missing for each in wanted)
    status: Status = "partial" if lacking else "likely" if plans[0].assumptions else "supported"
    return replace(
        result,
        status="unreviewed" if result.status == "unreviewed" else status,
        wanted=wanted,
        plans=tuple(plans),
        gaps=tuple(gap for gap in result.gaps if gap.wanted in plans[0].missing),
        metrics=tuple(metrics.values()),
    )


def _fields(metric: Metric, result: Result, index: Index) -> list[PlanField]:
    facts = {
        "model": metric.model,
        "code": metric.code,
        "release": metric.release,
        "owner": metric.owner or "-",
    }
    reason = say(result.language, "metric", definition=metric.definition, **facts)
    found = []
    for id in metric.fields:
        # Ids can hold dots, so each place where the table's id might end is tried.
        for table in (
            index.table_by_id(id[:at]) for at, mark in enumerate(id) if mark == "." and id[:at] in index.rows
        ):
            for field in (field for field in table.fields if table.field_id(field) == id):
                names = metric.wanted, id, table.id, field.name, field.title
                found.append(PlanField(*names, "derived", reason, certainty="proved"))
    return found
