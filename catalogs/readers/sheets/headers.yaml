# The usual headers of catalog sheets, in lower case and without spaces or punctuation.

# An owner and a property make a header: 表 + 英文名, column + comment.
owners:
  table: 表 数据表 物理表 所属表 模型 资产 实体 视图 接口 文档 数据集 table tab tbl model asset entity
    view api endpoint document dataset object relation
  field: 字段 列 属性 数据项 栏位 参数 column col field attribute parameter variable element

# Alone, a property is about whatever a row is. `label` is the name, unless another column is.
properties:
  name: 英文名 英文名称 英文 名英文 名称英文 代码 编码 物理名 物理名称 标识 code physicalname nameen
    englishname
  label: 名 名称 name names
  title: 中文名 中文名称 中文 名中文 名称中文 中文简称 标题 逻辑名 逻辑名称 显示名 显示名称 业务名称 别名
    title label displayname logicalname businessname namecn namezh cnname chinesename
  description: 注释 描述 说明 备注 含义 概述 简介 释义 定义 用途 中文注释 中文描述 中文说明 中文含义
    业务含义 业务定义 业务描述 业务口径 comment comments description descriptions desc definition remark
    remarks summary meaning userguidance businessdefinition
  type: 类型 数据类型 类型长度 类型及长度 type types datatype

# Headers that are always about the table.
table:
  id: id tableid assetid 表id 资产id 资产编号 模型id
  label: 表 数据表 所属表 table tables entity dataset api endpoint document model asset
  database: 库名 库 数据库 数据库名 数据库名称 库名称 所属库 所属数据库 库英文名 模式 模式名 项目空间
    database databasename db dbname schema schemaname tableschema
  system: 系统名称 系统 来源系统 所属系统 源系统 system systemname sourcesystem
  category: 业务分类名称 业务分类 一级分类 一级业务分类 一级业务分类名称 业务一级分类 分类 业务板块 模块
    所属模块 category businesscategory module
  subcategory: 二级分类 二级业务分类 二级业务分类名称 业务二级分类 业务子类 业务子分类 子分类 子类
    subcategory
  notes: 技术口径 加工逻辑 技术说明 technicalnotes etlconventions
  period: 周期 更新周期 统计周期 数据周期 调度周期 更新频率 更新频次 刷新频率 period frequency
    refreshfrequency updatefrequency cadence refresh
  layer: 层级 分层 数仓分层 数仓层级 数据分层 数据层级 模型层级 所属层级 layer tier datalayer
  domain: 数据域 主题域 业务域 所属域 主题 domain datadomain subjectarea
  listed: 是否上架 上架状态 上架 listed islisted published
  ordered: 已订购 是否订购 是否已订购 订购状态 ordered isordered subscribed

# Headers that are always about a field.
field:
  label: 字段 列 字段列表 字段清单 属性 参数 数据项 column columns field fields attribute attributes
    parameter parameters variable columnlist fieldlist
  type: 数据类型 datatype
  field_values: 枚举值 枚举 取值 取值范围 取值说明 值域 码值 码值说明 字典值 values allowedvalues
    validvalues enum enumvalues
  primary_key: 主键 是否主键 是否为主键 主键字段 主键标识 键 primarykey isprimarykey pk ispk key columnkey
    primary
  partition: 分区 分区字段 是否分区 是否分区字段 分区键 partition ispartition partitionkey partitionedby
  references: 外键 关联表 外键表 引用表 外键关联 references foreignkey fk fktablename fktable
    referencedtable referencedtablename reftable
  references_field: 关联字段 外键字段 引用字段 fkfieldname fkcolumnname fkcolumn referencedcolumn
    referencedcolumnname refcolumn

# These hold nothing for the catalog, but help to tell a header row from a row of data.
either:
  ignore: 序号 编号 no 长度 精度 小数位 默认值 缺省值 是否为空 允许空值 允许为空 可为空 可空 非空 是否必填
    必填 负责人 length size precision scale default defaultvalue null nullable isnullable notnull required
    extra owner
  description: note notes
