"""Tables of details: source copies (STG, ODS), facts (DWD) and dimensions (DIM)."""

from dataclasses import replace

from assetmatch.catalogs.examples.layered.assets import Asset, Team, identifier
from assetmatch.catalogs.examples.layered.blueprint import Entity, Process
from assetmatch.catalogs.examples.layered.terms import Term, parse_terms
from assetmatch.catalogs.model import Table

_AUDIT = parse_terms(
    ["create_time 创建时间", "update_time 更新时间/修改时间", "deleted_flag 删除标志/是否删除"]
)
_LOADING = parse_terms(
    ["operation_type 变更类型=insert|update|delete", "load_time 加载时间", "batch_id 抽取批次"]
)


def dimension(team: Team, entity: Entity) -> Asset:
    parents = [team.blueprint.entities[parent] for parent in entity.parents]
    inherited = [term for parent in parents for term in (parent.key, parent.name)]
    name = entity.term.name
    table = Table(
        "",
        identifier("dim", entity.term.code, "df"),
        f"{name}维度表" if team.formal else f"{name}维表",
        f"各业务线共用的{name}主数据，每个{name}一行，含{_listed(entity.attributes[:3])}等属性。",
        notes=f"每日全量快照，取最新分区；按 {identifier(entity.key.code)} 关联。",
        layer="DIM",
    )
    columns = team.columns([entity.key, entity.name, *inherited, *entity.attributes])
    return team.asset(entity, table, columns, [entity.key])


def entity_copy(team: Team, entity: Entity) -> Asset:
    parents = [team.blueprint.entities[parent].key for parent in entity.parents]
    table = Table(
        "",
        identifier("ods", entity.term.code, "info_df"),
        f"{entity.term.name}信息表",
        f"业务库{entity.term.name}资料的原样副本。",
        notes="每日全量同步，未清洗，含已删除的记录。",
        layer="ODS",
    )
    terms = [entity.key, entity.name, *parents, *entity.attributes, *entity.raw, *_AUDIT]
    return team.asset(entity, table, team.columns(terms, loose=True), [entity.key])


def process_copy(team: Team, process: Process, layer: str) -> Asset:
    staged = layer == "STG"
    action = process.term.name
    content = "变更日志，仅保留7天" if staged else "数据，结构与源表一致"
    table = Table(
        "",
        team.name(layer, process.term.code, "delta" if staged else "inc"),
        f"{team.prefix}{action}{'贴源缓冲表' if staged else team.rng.choice(['记录表', '流水表', '原始表'])}",
        f"来自{team.line.samples[0]}的{action}{content}。",
        notes="按变更日志写入，同一主键可有多行。" if staged else "每日增量同步，未去重，含测试数据。",
        layer=layer,
    )
    terms = [*_detail_terms(process), *process.raw, *_AUDIT, *(_LOADING if staged else ())]
    return team.asset(process, table, team.columns(terms, loose=True), [process.record])


def fact(team: Team, process: Process) -> Asset:
    action = process.term.name
    formal = f"{process.domain.name}域{team.prefix}{action}事务事实表"
    measures = _listed(tuple(metric.term for metric in process.sums))
    table = Table(
        "",
        team.name("DWD", process.term.code, "di"),
        formal if team.formal else f"{team.prefix}{action}明细表",
        f"{team.line.name}的{action}明细，每个{process.record.name}一行，记录{measures}。",
        notes=f"取自 {team.name('ODS', process.term.code, 'inc')}，按主键去重，剔除测试数据，T+1 产出。",
        layer="DWD",
    )
    copied = [entity.name for entity in process.keys if team.rng.random() < 0.15]
    return team.asset(process, table, team.columns([*_detail_terms(process), *copied]), [process.record])


def retired_fact(team: Team, process: Process) -> Asset:
    """An earlier version of the fact table, which is still in the catalog but delisted."""
    table = Table(
        "",
        team.name("DWD", process.term.code, "v1_di"),
        f"{team.prefix}{process.term.name}明细表（旧版）",
        f"{team.line.name}早期的{process.term.name}明细，已停止更新。",
        notes=f"请改用 {team.name('DWD', process.term.code, 'di')}。",
        layer="DWD",
    )
    terms = [term for term in _detail_terms(process) if term not in process.details]
    return team.asset(
        process, replace(table, listed=False), team.columns(terms, loose=True), [process.record]
    )


def _detail_terms(process: Process) -> list[Term]:
    keys = [entity.key for entity in process.keys]
    measures = [metric.term for metric in process.sums]
    return [process.record, *keys, process.time, *process.enums, *process.details, *measures]


def _listed(terms: tuple[Term, ...]) -> str:
    return "、".join(term.name for term in terms)
