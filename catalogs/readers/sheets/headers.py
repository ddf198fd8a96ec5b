"""What each column of a catalog sheet holds, by its header."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from assetmatch.vocab.normalise import normalise
from assetmatch.workspace.config.catalog import Role

Columns = dict[Role, list[int]]
Scope = Literal["table", "field", "either"]


class Meaning(NamedTuple):
    scope: Scope
    """`either` is a header such as 备注, which is about whatever a row of the sheet is."""
    what: str
    """A role, or `label` for a header such as 表名, which is the name unless another column is."""
    exact: bool = True


_OWNERS: dict[Scope, str] = {
    "table": "表 数据表 物理表 所属表 模型 资产 实体 视图 接口 文档 数据集 "
    "table tab tbl model asset entity view api endpoint document dataset object relation",
    "field": "字段 列 属性 数据项 栏位 参数 column col field attribute parameter variable element",
}
_PROPERTIES = {
    "name": "英文名 英文名称 英文 名英文 名称英文 代码 编码 物理名 物理名称 标识 code physicalname nameen englishname",
    "label": "名 名称 name names",
    "title": "中文名 中文名称 中文 名中文 名称中文 中文简称 标题 逻辑名 逻辑名称 显示名 显示名称 业务名称 别名 "
    "title label displayname logicalname businessname namecn namezh cnname chinesename",
    "description": "注释 描述 说明 备注 含义 概述 简介 释义 定义 用途 中文注释 中文描述 中文说明 中文含义 业务含义 业务定义 "
    "业务描述 业务口径 comment comments description descriptions desc definition remark remarks summary "
    "meaning userguidance businessdefinition",
    "type": "类型 数据类型 类型长度 类型及长度 type types datatype",
}
_TABLE_ROLES = {
    "id": "id tableid assetid 表id 资产id 资产编号 模型id",
    "label": "表 数据表 所属表 table tables entity dataset api endpoint document model asset",
    "database": "库名 库 数据库 数据库名 数据库名称 库名称 所属库 所属数据库 库英文名 模式 模式名 项目空间 "
    "database databasename db dbname schema schemaname tableschema",
    "system": "系统名称 系统 来源系统 所属系统 源系统 system systemname sourcesystem",
    "category": "业务分类名称 业务分类 一级分类 一级业务分类 一级业务分类名称 业务一级分类 分类 业务板块 模块 所属模块 "
    "category businesscategory module",
    "subcategory": "二级分类 二级业务分类 二级业务分类名称 业务二级分类 业务子类 业务子分类 子分类 子类 subcategory",
    "notes": "技术口径 加工逻辑 技术说明 technicalnotes etlconventions",
    "period": "周期 更新周期 统计周期 数据周期 调度周期 更新频率 更新频次 刷新频率 period frequency refreshfrequency "
    "updatefrequency cadence refresh",
    "layer": "层级 分层 数仓分层 数仓层级 数据分层 数据层级 模型层级 所属层级 layer tier datalayer",
    "domain": "数据域 主题域 业务域 所属域 主题 domain datadomain subjectarea",
    "listed": "是否上架 上架状态 上架 listed islisted published",
    "ordered": "已订购 是否订购 是否已订购 订购状态 ordered isordered subscribed",
}
_FIELD_ROLES = {
    "label": "字段 列 字段列表 字段清单 属性 参数 数据项 column columns field fields attribute attributes parameter "
    "parameters variable columnlist fieldlist",
    "type": "数据类型 datatype",
    "field_values": "枚举值 枚举 取值 取值范围 取值说明 值域 码值 码值说明 字典值 values allowedvalues validvalues enum enumvalues",
    "primary_key": "主键 是否主键 是否为主键 主键字段 主键标识 键 primarykey isprimarykey pk ispk key columnkey primary",
    "partition": "分区 分区字段 是否分区 是否分区字段 分区键 partition ispartition partitionkey partitionedby",
    "references": "外键 关联表 外键表 引用表 外键关联 references foreignkey fk fktablename fktable referencedtable "
    "referencedtablename reftable",
    "references_field": "关联字段 外键字段 引用字段 fkfieldname fkcolumnname fkcolumn referencedcolumn "
    "referencedcolumnname refcolumn",
}
# Headers that hold nothing for the catalog, but help to tell a header row from a row of data.
_UNUSED = (
    "序号 编号 no 长度 精度 小数位 默认值 缺省值 是否为空 允许空值 允许为空 可为空 可空 非空 是否必填 必填 负责人 "
    "length size precision scale default defaultvalue null nullable isnullable notnull required extra owner"
)
_ROLES: dict[tuple[Scope, str], Role] = {
    ("table", "type"): "asset_type",
    ("field", "name"): "field_name",
    ("field", "title"): "field_title",
    ("field", "description"): "field_description",
    ("field", "type"): "field_type",
}


def _known() -> dict[str, Meaning]:
    known = dict.fromkeys(_UNUSED.split(), Meaning("either", "ignore"))
    for what, words in _PROPERTIES.items():
        known |= dict.fromkeys(words.split(), Meaning("either", what))
    known |= dict.fromkeys(("note", "notes"), Meaning("either", "description"))
    for scope, owners in _OWNERS.items():
        for owner in owners.split():
            for what, words in _PROPERTIES.items():
                known |= {owner + word: Meaning(scope, what) for word in words.split()}
            for prefixes, what in (("英文 物理 physical", "name"), ("中文 逻辑 logical", "title")):
                words_ = (
                    prefix + owner + end for prefix in prefixes.split() for end in ("名", "名称", "name")
                )
                known |= dict.fromkeys(words_, Meaning(scope, what))
    roles: tuple[tuple[Scope, dict[str, str]], ...] = (("table", _TABLE_ROLES), ("field", _FIELD_ROLES))
    for scope, table in roles:
        known |= {word: Meaning(scope, what) for what, words in table.items() for word in words.split()}
    return known


_KNOWN = _known()
_PREFIXED = re.compile(
    r"[a-z\u3400-\u9fff]{1,8}?((?:table|field|column)(?:name|description)|datatype|表名称?|字段名称?)"
)


def _key(text: str) -> str:
    return re.sub(r"[\W_]+", "", normalise(text))


@lru_cache(maxsize=4096)
def _usual(text: str) -> Meaning | None:
    if meaning := _KNOWN.get(_key(text)):
        return meaning
    # "表名 (Table name)", "字段中文名(以|分隔)"
    parts = re.split(r"[(（\[/\n]|(?<=[\u3400-\u9fff])\s*(?=[A-Za-z])", text)
    if len(parts) > 1 and (meaning := _KNOWN.get(_key(parts[0]))):
        return meaning
    prefixed = _PREFIXED.fullmatch(_key(text))
    return _KNOWN[prefixed[1]]._replace(exact=False) if prefixed else None


class Headers:
    def __init__(self, configured: Mapping[str, Role]) -> None:
        parts = {role: Meaning(*part) for part, role in _ROLES.items()}
        self._configured = {
            _key(header): parts.get(role) or Meaning("field" if role in _FIELD_ROLES else "table", role)
            for header, role in configured.items()
        }

    def meaning(self, text: str) -> Meaning | None:
        if not text or len(text) > 60:
            return None
        return (self._configured and self._configured.get(_key(text))) or _usual(text)

    def columns(self, row: Sequence[str], rows_are: Literal["table", "field"]) -> Columns:
        """The columns of each role, best first: configured, then usual, then guessed."""
        meanings = [(at, meaning) for at, text in enumerate(row) if (meaning := self.meaning(text))]
        meanings.sort(
            key=lambda pair: (_key(row[pair[0]]) not in self._configured, pair[1].scope == "either")
        )
        exact = {
            (meaning.scope, meaning.what.replace("label", "name")) for _, meaning in meanings if meaning.exact
        }
        found: dict[tuple[Scope, str], list[int]] = defaultdict(list)
        for at, (scope, what, is_exact) in meanings:
            if is_exact or (scope, what.replace("label", "name")) not in exact:
                found[rows_are if scope == "either" else scope, what].append(at)
        for scope in _OWNERS:
            for at in found.pop((scope, "label"), []):
                found[scope, "title" if (scope, "name") in found else "name"].append(at)
        return {_ROLES.get(part, part[1]): at for part, at in found.items() if part[1] != "ignore"}  # type: ignore[misc]
