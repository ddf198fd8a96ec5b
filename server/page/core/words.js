// The two languages. Each text stands beside its translation, where it is used.

export let language = localStorage.getItem("language") ?? (navigator.language.startsWith("zh") ? "zh" : "en");

export const t = (english, chinese) => (language === "zh" ? chinese : english);

export function switchLanguage() {
  language = t("zh", "en");
  localStorage.setItem("language", language);
}

export const when = (time) =>
  new Date(time).toLocaleString(t("en-GB", "zh-CN"), { dateStyle: "medium", timeStyle: "short" });

export const count = (number, one, many, chinese) =>
  `${number.toLocaleString("en")} ${t(number === 1 ? one : many, chinese)}`;

/** One with a comma goes in quotes, so that it does not read as two. */
export const valueList = (values) =>
  values.map((value) => (value === null ? t("(none)", "（空）") : /[,，"]|^$/.test(value) ? JSON.stringify(value) : value)).join(", ");

// The values that the server sends: English, Chinese and, for some, a tone.
const TERMS = new Map(Object.entries({
  supported: ["Supported", "可支持", "good"], likely: ["Likely", "待确认", "warn"], partial: ["Partial", "部分支持", "warn"],
  proved: ["Proved", "已确定", "good"],
  unsupported: ["Unsupported", "无法支持", "bad"], unreviewed: ["Unreviewed", "未评审"],
  relevant: ["Relevant", "相关", "good"], needed: ["Partial", "部分相关", "warn"], irrelevant: ["Irrelevant", "不相关"],
  calibrated: ["Calibrated", "已校准", "good"], provisional: ["Provisional", "仅供参考", "warn"],
  draft: ["Draft", "草稿", "warn"], published: ["Published", "已发布", "good"], deprecated: ["Deprecated", "已废弃"],
  restricted: ["Restricted", "受限", "warn"], public: ["Public", "公开", "info"],
  analyst: ["Analyst", "分析师"], modeller: ["Modeller", "建模人"], reviewer: ["Reviewer", "审核人"], admin: ["Admin", "管理员"],
  active: ["Active", "已启用", "good"], disabled: ["Disabled", "已停用", "warn"], asc: ["Lowest first", "从低到高"], desc: ["Highest first", "从高到低"],
  layer: ["Layer", "层级"], period: ["Period", "周期"], domain: ["Domain", "数据域"], asset_type: ["Asset type", "资产类型"],
  table: ["Table", "表"], realtime: ["Real time", "实时"], hour: ["Hour", "小时"], day: ["Day", "日"], week: ["Week", "周"],
  month: ["Month", "月"], quarter: ["Quarter", "季"], year: ["Year", "年"],
  red: ["Red", "红灯", "bad"], yellow: ["Yellow", "黄灯", "warn"],
  high: ["High", "高", "bad"], medium: ["Medium", "中", "warn"], low: ["Low", "低"],
  added: ["Added", "新增", "good"], removed: ["Removed", "删除", "bad"], changed: ["Changed", "变更", "warn"],
  ok: ["OK", "正常", "good"], loading: ["Loading", "加载中", "warn"], degraded: ["Degraded", "已降级", "warn"],
  intent: ["Intent", "意图"], question: ["Question", "问句"], search: ["Search", "搜索"], explained: ["Explained", "仅解释"],
  fact: ["Fact", "事实"], dimension: ["Dimension", "维度"], snapshot: ["Snapshot", "快照"], summary: ["Summary", "汇总"],
  key: ["Key", "主键"], time: ["Time", "时间"], measure: ["Measure", "度量"], attribute: ["Attribute", "属性"], category: ["Category", "类别"],
  many_to_one: ["Many to one", "多对一"], one_to_one: ["One to one", "一对一"], one_to_many: ["One to many", "一对多"],
  simple: ["Simple", "原子"], filtered: ["Filtered", "带过滤"], ratio: ["Ratio", "比率"], derived: ["Derived", "派生"],
  cumulative: ["Cumulative", "累计"], period_over_period: ["Period over period", "同环比"],
  semi_additive: ["Semi-additive", "半可加"], sql: ["SQL", "SQL"], detail: ["Detail", "明细级"], order: ["Order", "订单级"],
  previous: ["Previous", "上期值"], difference: ["Difference", "差值"], growth: ["Growth", "增长率"],
  first: ["First", "期初"], last: ["Last", "期末"], always: ["Always", "总是加载"], auto: ["On demand", "按需加载"], never: ["Never", "不加载"],
}));

export const term = (value) => (TERMS.has(value) ? t(...TERMS.get(value)) : value);
export const toneOf = (value) => TERMS.get(value)?.[2] ?? "plain";
/** As a label of one table, `partial` means a needed part of the answer. */
export const labelTerm = (label) => (label === "partial" ? "needed" : label);
export const facetValue = (facet, value) => (facet === "layer" ? value.toUpperCase() : facet === "period" ? term(value) : value);
