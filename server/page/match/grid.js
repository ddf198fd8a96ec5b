// The coverage grid: a row for each wanted field, and a column for each table of each plan.
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { badge, named, pill } from "../core/parts.js";
import { t } from "../core/words.js";
import { openTable } from "./catalog.js";

export const planName = (at) => t(`Plan ${at + 1}`, `方案 ${at + 1}`);

function served(field) {
  const isDirect = field.how === "direct";
  return h(`.cell.${isDirect ? "good" : "info"}`, { title: field.reason }, icon(isDirect ? "tick" : "sum"),
    h("div", named(field.title, field.name), field.certainty === "likely" && badge("likely")));
}

function cells(plan, wanted) {
  const fields = plan.fields.filter((field) => field.wanted === wanted.name);
  if (!fields.length) {
    const gap = h(`.cell.${wanted.required ? "bad" : "warn"}`, icon("cross"), t("Missing", "缺失"));
    return h("td.first", { colspan: plan.tables.length }, plan.missing.includes(wanted.name) && gap);
  }
  return plan.tables.map((table, at) => h(`td.${at ? "" : "first"}`, fields.filter((field) => field.table === table).map(served)));
}

export function coverageGrid({ plans, wanted }, choose) {
  const mark = (chosen) => {
    for (const head of element.querySelectorAll("[data-plan]")) head.classList.toggle("chosen", Number(head.dataset.plan) === chosen);
    choose(chosen);
  };
  const planHead = (plan, at) => h("th.plan.first", { colspan: plan.tables.length, scope: "colgroup", "data-plan": at }, h("label",
    h("input", { type: "radio", name: "plan", checked: at === 0, onchange: () => mark(at) }), planName(at),
    pill(t(`covers ${Math.round(plan.coverage * 100)}%`, `覆盖 ${Math.round(plan.coverage * 100)}%`), plan.missing.length ? "warn" : "good")));
  const tableHeads = (plan, at) => plan.tables.map((id, column) => h(`th.${column ? "" : "first"}`, { scope: "col", "data-plan": at },
    named(h("button.link", { type: "button", onclick: () => openTable(id) }, plan.titles[column]), plan.titles[column] !== id && id)));
  const element = h(".scroll", h("table.coverage",
    h("thead", h("tr", h("th", { rowspan: 2, scope: "col" }, t("Wanted field", "需要的字段")), plans.map(planHead)), h("tr", plans.map(tableHeads))),
    h("tbody", wanted.map((one) => h("tr",
      h("th", { scope: "row" }, one.name, !one.required && h("small", t(" optional", " 可选"))), plans.map((plan) => cells(plan, one)))))));
  mark(0);
  return element;
}

export const gridLegend = () => h(".row",
  pill([icon("tick"), t("Direct", "直接取用")], "good"), pill([icon("sum"), t("Derived", "需要计算")], "info"), pill([icon("cross"), t("Missing", "缺失")], "bad"));
