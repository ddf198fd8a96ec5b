// The form that builds an intent.
import { button, choice, field, form, group, iconButton, select, submit } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t, term } from "../core/words.js";

const GRAINS = ["day", "week", "month", "quarter", "year"];
const options = (nodes) => nodes.map((node) => [node.code, node.name || node.code]);

function filterRows(release, filters) {
  const element = h(".stack.tight");
  const values = (filter) => {
    const dimension = release.dimensions.find((one) => one.code === filter.dimension);
    const { values = [] } = release.entities.find((one) => one.code === dimension.entity).fields.find((one) => one.code.toLowerCase() === dimension.field.toLowerCase());
    const known = Array.isArray(values) ? values : Object.keys(values);
    const toggle = (value) => ({ target }) => (filter.values = [...filter.values.filter((one) => one !== value), ...(target.checked ? [value] : [])]);
    if (known.length) return known.map((value) => choice(value, { checked: filter.values.includes(value), onchange: toggle(value) }));
    const oninput = ({ target }) => (filter.values = target.value.split(/[,，]/).map((value) => value.trim()).filter(Boolean));
    return h("input", { value: filter.values.join(", "), required: true, placeholder: "a, b", "aria-label": t("Values", "取值"), oninput });
  };
  const row = (filter, at) => h(".row",
    select(options(release.dimensions), { value: filter.dimension, "aria-label": term("dimension"), onchange: ({ target }) => show(Object.assign(filter, { dimension: target.value, values: [] })) }),
    select([["in", t("is", "属于")], ["not_in", t("is not", "不属于")]], {
      value: ["!=", "not_in"].includes(filter.op) ? "not_in" : "in", "aria-label": t("Operator", "运算符"), onchange: ({ target }) => (filter.op = target.value),
    }),
    values(filter), iconButton("cross", t("Remove the filter", "移除筛选"), () => show(filters.splice(at, 1))));
  const show = () => fill(element, filters.map((filter, at) => row(Object.assign(filter, { op: { "=": "in", "!=": "not_in" }[filter.op] ?? filter.op }), at)));
  element.add = () => show(filters.push({ dimension: release.dimensions[0].code, op: "in", values: [] }));
  return show();
}

export function builder(release, given, run) {
  const intent = structuredClone({ metrics: [], dimensions: [], filters: [], ...given });
  const picks = (key, nodes) => options(nodes).map(([code, name]) => choice(name, {
    checked: intent[key].includes(code), onchange: ({ target }) => (intent[key] = [...intent[key].filter((one) => one !== code), ...(target.checked ? [code] : [])]),
  }));
  const bound = (key, read = String) => ({ value: intent[key] ?? "", oninput: ({ target }) => (intent[key] = target.value ? read(target.value) : null) });
  const filters = filterRows(release, intent.filters);
  const send = () => {
    const isKept = [...intent.metrics, ...intent.dimensions].includes(intent.order_by?.field);
    return run({ intent: { ...intent, order_by: isKept ? intent.order_by : intent.top_n && intent.metrics[0] ? { field: intent.metrics[0] } : null } });
  };
  return form("stack", send, null,
    group(t("Metrics", "指标"), picks("metrics", release.indicators)),
    release.dimensions.length > 0 && group(t("Group by", "分组维度"), picks("dimensions", release.dimensions)), filters,
    h(".row.low",
      field(t("From", "开始日期"), h("input", { type: "date", required: true, ...bound("start") })),
      field(t("To", "结束日期"), h("input", { type: "date", required: true, ...bound("end") })),
      field(t("Grain", "时间粒度"), select([["", t("Whole window", "整个区间")], ...GRAINS.map((grain) => [grain, term(grain)])], bound("grain"))),
      field(t("Top", "前 N 名"), h("input", { type: "number", min: 1, max: 99_999, ...bound("top_n", Number) })),
      release.dimensions.length > 0 && button("", [icon("plus"), t("Filter", "筛选")], filters.add), h("span.grow"), submit(t("Run", "查询"))));
}
