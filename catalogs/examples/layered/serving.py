"""Assets that are not models: metrics (指标), tags (标签) and APIs."""

from assetmatch.catalogs.examples.layered.assets import Asset, Team
from assetmatch.catalogs.examples.layered.blueprint import Metric, Process
from assetmatch.catalogs.examples.layered.terms import Term, combined, parse_terms
from assetmatch.catalogs.examples.layered.windows import DAY, PROFILE, REALTIME
from assetmatch.catalogs.model import Table

_ENVELOPE = parse_terms(["request_id 请求编号", "response_code 响应码"])


def indicator(team: Team, process: Process, metric: Metric) -> Asset:
    operands = [team.blueprint.metrics[operand].term.name for operand in metric.operands]
    table = Table(
        "",
        team.name("idx", metric.term.code, DAY.code),
        f"{team.prefix}{metric.term.name}（日）",
        f"{team.line.name}整体每天的{metric.term.name}，不分维度。",
        notes=" / ".join(operands) if operands else f"{process.term.name}明细按日汇总。",
        layer="ADS",
        asset_type="指标",
    )
    return team.asset(process, table, team.metric(metric.term, DAY), [], (DAY,))


def tag_terms(process: Process) -> tuple[Term, ...]:
    code, names, enum = process.term.code, process.term.names, process.enums[0]
    tiers = ("高频", "中频", "低频")
    return (
        Term(f"{code}.tier", f"{code}_frequency_tier", combined(names, "频次分层", "频率分层"), tiers),
        Term(f"{code}.hour", f"usual_{code}_hour", combined(names, "高峰时段", "集中时段")),
        Term(f"{code}.usual", f"usual_{enum.code}", combined(("最常见", "最主要的"), *enum.names)),
    )


def tags(team: Team, process: Process) -> Asset:
    entity, action = process.keys[0], process.term.name
    table = Table(
        "",
        team.name("tag", entity.term.code, process.term.code),
        f"{team.prefix}{entity.term.name}{action}特征标签",
        f"根据{team.line.name}的{action}记录为每个{entity.term.name}打的标签，用于圈选和分层运营。",
        notes="取最近180天的明细，按分位数分层，每周一覆盖。",
        layer="ADS",
        asset_type="标签",
    )
    return team.asset(
        process, table, team.columns([entity.key, *tag_terms(process)]), [entity.key], (PROFILE,)
    )


def endpoint(team: Team, process: Process) -> Asset:
    table = Table(
        "",
        team.name("api", "get", process.term.code),
        f"{team.prefix}{process.term.name}实时查询接口",
        f"按{process.record.name}实时查询{team.line.name}的单条{process.term.name}记录。",
        notes="HTTP GET，限流每秒200次，不支持批量导出。",
        layer="ADS",
        asset_type="API",
    )
    terms = [process.record, process.time, *process.enums, process.sums[0].term, *_ENVELOPE]
    return team.asset(process, table, team.columns(terms), [process.record], (REALTIME,))
