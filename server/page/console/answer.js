// An answer: its chart, its rows, and the statement that they never come without.
import { download } from "../core/api.js";
import { button, select, sqlBlock } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { card, empty, facts, figure, notice, padded, table } from "../core/parts.js";
import { count, t, term, valueList } from "../core/words.js";
import { chart } from "./chart.js";

function number(value) {
  if (typeof value !== "number") return value ?? "–";
  const digits = Math.abs(value) < 100 ? { maximumSignificantDigits: 6 } : { minimumFractionDigits: Number.isInteger(value) ? 0 : 2, maximumFractionDigits: 2 };
  return h("span", { title: value }, value.toLocaleString("en", digits));
}

const stated = (metric) => h("div", h("b", metric.name), " = ", h("code", metric.definition), metric.description && h("p", metric.description),
  h("p", h("small", [
    t("Owner: ", "负责人：") + (metric.owner || "–"), t("Approved by ", "审核人：") + `${metric.approved_by}, ${metric.approved_at.slice(0, 10)}`,
    metric.time_field && t("Dated by ", "时间字段：") + metric.time_field,
  ].filter(Boolean).join(" · "))));

export const ranking = ({ order_by: { field, direction = "desc" }, top_n }) =>
  [field, term(direction), top_n && t(`Top ${top_n}`, `前 ${top_n} 名`)].filter(Boolean).join(" · ");

const statementCard = ({ statement: { metrics, inputs, window, filters, caveats, notes, model, release, checksum }, intent, sql }) =>
  card(t("Statement", "口径说明"), padded(facts([
    ...metrics.map((one) => [t("Metric", "指标"), stated(one)]), ...inputs.map((one) => [t("Made of", "组成"), stated(one)]),
    [t("Window", "时间范围"), window && `${window.start} – ${window.end} ${window.time_zone}${t(" (both included)", "（含首尾）")}`],
    ...filters.map((one) => [t("Filter", "筛选"), `${one.dimension} ${one.op} ${valueList(one.values)}`]),
    [t("Order", "排序"), intent.order_by && ranking(intent)],
    ...caveats.map((text) => [t("Caveat", "注意"), text]), ...notes.map((text) => [t("Note", "说明"), text]),
    [t("Release", "版本"), h("code", `${model} ${release} · ${checksum.slice(0, 12)}`)],
  ]), h("details", h("summary", "SQL"), sqlBlock(sql))));

export function answerView(answer) {
  const { columns, rows, intent, statement } = answer;
  const groups = columns.length - intent.metrics.length;
  const title = (at) => statement.metrics[at - groups]?.name ?? (at === 0 && intent.grain ? term(intent.grain) : columns[at]);
  const measures = [...columns.keys()].slice(groups);
  const picture = padded(groups ? chart(answer, groups) : h(".figures", measures.map((at) => figure(number(rows[0]?.[at]), title(at)))));
  const which = groups > 0 && measures.length > 1 && select(measures.map((at) => [at, title(at)]),
    { "aria-label": t("Metric", "指标"), onchange: ({ target }) => fill(picture, chart(answer, Number(target.value))) });
  const save = () => download("POST", "/semantic/export", { model: statement.model, release: answer.release, intent });
  return [
    answer.warnings.map((text) => notice("warn", text)),
    picture.firstChild && card(measures.map(title).join(", "), picture, which),
    h(".halves", h(".tall", card(count(rows.length, "row", "rows", "行"),
      rows.length ? table(rows, ...columns.map((_, at) => (at < groups ? [title(at), (row) => String(row[at] ?? "–"), "nowrap"] : [title(at), (row) => number(row[at]), "number"])))
        : empty("search", t("No rows", "没有数据")),
      button("", [icon("download"), "Excel"], save))), statementCard(answer)),
  ];
}
