// What the forms call each kind of node and each key. The keys and their types come from the server's schema.
import { t } from "../core/words.js";

/** For each kind: its name in the schema, and its names in the singular and the plural. */
export const kinds = () => new Map([
  ["model", ["Model", t("model", "模型"), t("Models", "模型")]],
  ["domain", ["Domain", t("domain", "业务域"), t("Domains", "业务域")]],
  ["entity", ["Entity", t("entity", "实体"), t("Entities", "实体")]],
  ["join", ["Join", t("join", "关系"), t("Joins", "关系")]],
  ["dimension", ["Dimension", t("dimension", "维度"), t("Dimensions", "维度")]],
  ["metric", ["Metric", t("metric", "指标"), t("Metrics", "指标")]],
  ["note", ["Note", t("note", "知识"), t("Knowledge", "知识")]],
]);

const LABELS = {
  code: ["Code", "编码"], name: ["Name", "名称"], state: ["State", "状态"], owner: ["Owner", "负责人"], aliases: ["Aliases", "别名"],
  description: ["Description", "说明"], table: ["Table", "表"], kind: ["Kind", "类型"], grain: ["One row is", "一行代表"],
  key: ["Key", "主键"], time: ["Time field", "时间字段"], fields: ["Fields", "字段"], column: ["Column", "物理列"], sql: ["SQL", "SQL"],
  role: ["Role", "角色"], roles: ["Join roles", "关系角色"], type: ["Type", "数据类型"], format: ["Date format", "日期格式"],
  values: ["Values, and the words for each", "枚举值及其叫法"], hidden: ["Hidden", "隐藏"],
  from: ["From", "起点实体"], to: ["To", "终点实体"], on: ["On", "关联条件"], cardinality: ["Cardinality", "基数"],
  entity: ["Entity", "实体"], field: ["Field", "字段"], layer: ["Data layer", "数据层"], filter: ["Filter", "过滤条件"],
  of: ["Of the metric", "基于指标"], numerator: ["Numerator", "分子"], denominator: ["Denominator", "分母"],
  window: ["Window, as 7 days", "窗口，如 7 days"], reset: ["Reset each", "重置周期"], offset: ["Offset, as 1 year", "偏移，如 1 year"],
  output: ["Output", "输出"], at: ["Snapshot", "取哪次快照"], per: ["For each", "按字段取快照"], level: ["Level", "层次"],
  dimensions: ["Allowed dimensions", "允许的维度"], breaks: ["Definition breaks", "口径断点"], secondary: ["Secondary definitions", "次口径"],
  where: ["Only rows where", "仅限满足条件的行"], latest: ["Only the latest of", "仅取该字段的最新值"],
  date: ["Date", "日期"], note: ["Note", "备注"], text: ["Text", "正文"], about: ["About, as metric:revenue", "关于，如 metric:revenue"],
  load: ["Loading", "加载方式"], domain: ["Domain", "业务域"], primary: ["Primary entities", "主实体"], related: ["Related entities", "关联实体"],
  default_grain: ["Default grain", "默认粒度"], time_zone: ["Time zone", "时区"], warehouse: ["Warehouse", "数据仓库"],
  models: ["Only in these models (none: as its file and its entities decide)", "仅用于这些模型（不选则由所在文件和所用实体决定）"],
  dialect: ["SQL dialect", "SQL 方言"], visibility: ["Visibility", "可见性"], grants: ["Granted to", "授权给"],
};
export const labelOf = (key) => (LABELS[key] ? t(...LABELS[key]) : key);

export const FIRST = ["code", "name", "state", "owner", "aliases", "kind", "entity", "table", "column", "role", "type", "format", "hidden"];

/** Keys that hold the codes of another kind of node. */
export const POINTS_TO = {
  entity: "entity", from: "entity", to: "entity", primary: "entity", related: "entity", domain: "domain",
  of: "metric", numerator: "metric", denominator: "metric", dimensions: "dimension", models: "model",
};

/** The keys of a definition that only some kinds of metric use. */
export const BY_METRIC_KIND = {
  simple: ["entity", "time", "sql", "filter", "roles"], filtered: ["of", "filter", "roles"], ratio: ["numerator", "denominator"],
  derived: ["sql"], cumulative: ["of", "window", "reset"], period_over_period: ["of", "offset", "output"],
  semi_additive: ["entity", "time", "sql", "filter", "roles", "at", "per"], sql: ["entity", "time", "sql"],
};
