"""Tables of metrics by grain and window: summaries (DWS) and reports (ADS)."""

from assetmatch.catalogs.examples.layered.assets import Asset, Columns, Team
from assetmatch.catalogs.examples.layered.blueprint import Entity, Metric, Process
from assetmatch.catalogs.examples.layered.terms import Term
from assetmatch.catalogs.examples.layered.windows import Window
from assetmatch.catalogs.model import Table

Grain = tuple[Entity | Term, ...]
"""Entities, and a process's own enums."""


def grains(process: Process) -> list[Grain]:
    first, *others = process.keys
    singles: list[Grain] = [*((key,) for key in process.keys), (process.enums[0],)]
    return [*singles, *((first, other) for other in others[:2]), (process.keys[-1], process.enums[0])]


def summary(team: Team, process: Process, grain: Grain, windows: tuple[Window, ...]) -> Asset:
    suffix, span = ("nd", "最近N日") if len(windows) > 1 else (windows[0].code, windows[0].label)
    span = span.replace("当月", "月度")
    action, by = process.term.name, "".join(_term(part).name for part in grain)
    formal = f"{process.domain.name}域{team.prefix}{by}粒度{action}{span}汇总表"
    metrics = _metrics(process, grain)
    labels = "、".join(window.label for window in windows)
    table = Table(
        "",
        team.name("DWS", *(_term(part).code for part in grain), process.term.code, suffix),
        formal if team.formal else f"{team.prefix}{action}{span}汇总（按{by}）",
        f"按{_spelled(grain)}汇总{team.line.name}{labels}的{action}情况。",
        notes=f"由{action}明细按 {', '.join(_key(part).code for part in grain)} 聚合；去重指标不可跨行相加。",
        layer="DWS",
    )
    columns = _grain_columns(team, grain, named=team.rng.random() < 0.45)
    for window in windows:
        for metric in metrics:
            columns |= team.metric(metric.term, window)
    return team.asset(process, table, columns, map(_key, grain), windows)


def report(team: Team, process: Process, grain: Grain, window: Window) -> Asset:
    action = process.term.name
    table = Table(
        "",
        team.name("ADS", process.term.code, "by", *(_term(part).code for part in grain), window.english),
        f"{team.prefix}各{_spelled(grain)}{action}{window.report}",
        f"供经营看板使用的{team.line.name}{action}{window.report}，按{_spelled(grain)}展示。",
        notes=f"按自然{window.period}统计，比率保留四位小数，结果不可再汇总。",
        layer="ADS",
    )
    columns = _grain_columns(team, grain, named=True)
    for metric in (*_metrics(process, grain), *own_ratios(process)):
        columns |= team.metric(metric.term, window)
    return team.asset(process, table, columns, map(_key, grain), (window,))


def own_ratios(process: Process) -> list[Metric]:
    """Those that need no other process."""
    own = f"{process.term.code}."
    return [ratio for ratio in process.ratios if all(operand.startswith(own) for operand in ratio.operands)]


def _metrics(process: Process, grain: Grain) -> list[Metric]:
    keys = {_key(part).meaning for part in grain}
    return [
        process.count,
        *process.sums,
        *(metric for metric in process.distincts[:1] if metric.source not in keys),
    ]


def _grain_columns(team: Team, grain: Grain, *, named: bool) -> Columns:
    terms = []
    for part in grain:
        terms.append(_key(part))
        if named and isinstance(part, Entity):
            parents = [team.blueprint.entities[parent] for parent in part.parents]
            terms += [part.name, *(term for parent in parents for term in (parent.key, parent.name))]
    return team.columns(terms)


def _key(part: Entity | Term) -> Term:
    return part.key if isinstance(part, Entity) else part


def _term(part: Entity | Term) -> Term:
    return part.term if isinstance(part, Entity) else part


def _spelled(grain: Grain) -> str:
    return "、".join(_term(part).name for part in grain)
