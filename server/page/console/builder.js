// The form that builds an intent. It shows every part of one, so that nothing unseen shapes an answer.
import { button, choice, field, form, group, iconButton, select, submit, textList } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t, term } from "../core/words.js";

const GRAINS = ["day", "week", "month", "quarter", "year"];
const options = (nodes) => nodes.map((node) => [node.code, node.name || node.code]);
const toggled = (items, item, isOn) => [...items.filter((one) => one !== item), ...(isOn ? [item] : [])];

function filterValues(release, filter) {
  const dimension = release.dimensions.find((one) => one.code === filter.dimension);
  const { values = [] } = release.entities.find((one) => one.code === dimension.entity).fields.find((one) => one.code.toLowerCase() === dimension.field.toLowerCase());
  const known = Array.isArray(values) ? values : Object.keys(values);
  const tick = (value, label = value) => choice(label, {
    checked: filter.values.includes(value), onchange: ({ target }) => (filter.values = toggled(filter.values, value, target.checked)),
  });
  const texts = filter.values.filter((value) => value !== null);
  const typed = (given) => (filter.values = toggled(given, null, filter.values.includes(null)));
  return [
    known.length ? [...new Set([...known, ...texts])].map((value) => tick(value)) : textList(t("Value", "取值"), texts, typed),
    tick(null, t("(none)", "（空）")),
  ];
}

function filterRows(release, filters) {
  const element = h(".stack.tight");
  for (const filter of filters) {
    filter.op = { "=": "in", "!=": "not_in" }[filter.op] ?? filter.op;
    filter.values = filter.values.map((value) => (value === null ? value : String(value)));
  }
  const row = (filter, at) => {
    const values = h("span.row.grow", filterValues(release, filter));
    const onchange = ({ target }) => fill(values, filterValues(release, Object.assign(filter, { dimension: target.value, values: [] })));
    return h(".row", { role: "group", "aria-label": t(`Filter ${at + 1}`, `筛选 ${at + 1}`) },
      select(options(release.dimensions), { value: filter.dimension, "aria-label": term("dimension"), onchange }),
      select([["in", t("is", "属于")], ["not_in", t("is not", "不属于")]], {
        value: filter.op, "aria-label": t("Operator", "运算符"), onchange: ({ target }) => (filter.op = target.value),
      }),
      values, iconButton("cross", t("Remove the filter", "移除筛选"), () => show(filters.splice(at, 1))));
  };
  const show = () => fill(element, filters.map(row));
  element.add = () => show(filters.push({ dimension: release.dimensions[0].code, op: "in", values: [] }));
  return show();
}

/** `update` follows the columns that are asked for. A Top needs an order, so it gets one, in plain sight. */
function ordering(release, intent) {
  const column = select([], { onchange: () => choose() });
  const direction = select(["desc", "asc"].map((one) => [one, term(one)]), { value: intent.order_by?.direction ?? "desc", onchange: () => choose() });
  const choose = (code = column.value) => {
    column.value = code;
    direction.disabled = !code;
    intent.order_by = code ? { field: code, direction: direction.value } : null;
  };
  const update = () => {
    const names = new Map(options([...release.indicators, ...release.dimensions]));
    const columns = [...[...intent.metrics, ...intent.dimensions].map((code) => [code, names.get(code)]), ...(intent.grain ? [["period", term("period")]] : [])];
    const fallback = intent.top_n && intent.metrics.length ? intent.metrics[0] : "";
    fill(column, [...(fallback ? [] : [["", "–"]]), ...columns].map(([value, label]) => h("option", { value }, label)));
    choose(columns.some(([code]) => code === intent.order_by?.field) ? intent.order_by.field : fallback);
  };
  update();
  return { update, fields: [field(t("Order by", "排序依据"), column), field(t("Direction", "排序方向"), direction)] };
}

export function builder(release, given, run) {
  const intent = structuredClone({ metrics: [], dimensions: [], filters: [], ...given });
  const [filters, order] = [filterRows(release, intent.filters), ordering(release, intent)];
  const set = (key, value) => order.update((intent[key] = value));
  const picks = (key, nodes) => options(nodes).map(([code, name]) => choice(name, {
    checked: intent[key].includes(code), onchange: ({ target }) => set(key, toggled(intent[key], code, target.checked)),
  }));
  const bound = (key, read = String) => ({ value: intent[key] ?? "", oninput: ({ target }) => set(key, target.value ? read(target.value) : null) });
  const written = release.indicators.flatMap((one) => [one, ...(one.secondary ?? [])]).map((one) => one.layer);
  const layers = [...new Set([...written, intent.data_layer].filter(Boolean))];
  const hasDimensions = release.dimensions.length > 0;
  return form("stack", () => run({ intent: structuredClone(intent) }), null,
    group(t("Metrics", "指标"), picks("metrics", release.indicators)),
    hasDimensions && group(t("Group by", "分组维度"), picks("dimensions", release.dimensions)), filters,
    h(".row.low",
      field(t("From", "开始日期"), h("input", { type: "date", ...bound("start") })),
      field(t("To", "结束日期"), h("input", { type: "date", ...bound("end") })),
      field(t("Grain", "时间粒度"), select([["", t("Whole window", "整个区间")], ...GRAINS.map((grain) => [grain, term(grain)])], bound("grain"))),
      order.fields, field(t("Top", "前 N 名"), h("input", { type: "number", min: 1, max: 99_999, ...bound("top_n", Number) })),
      layers.length > 0 && field(t("Data layer", "数据层"), select([["", t("Primary definitions", "主口径")], ...layers.map((one) => [one, one])], bound("data_layer")))),
    h(".row",
      hasDimensions && button("", [icon("plus"), t("Filter", "筛选")], filters.add),
      hasDimensions && h("label.check", h("input", { type: "checkbox", checked: intent.allow_overlap, onchange: ({ target }) => set("allow_overlap", target.checked) }),
        t("Let groups overlap", "允许分组重叠")),
      h("span.grow"), submit(t("Run", "查询"))));
}
