// Why an answer is what it is: assumptions, reasons, joins, gaps, rounds and candidates.
import { sqlBlock } from "../core/controls.js";
import { h } from "../core/dom.js";
import { badge, card, named, notice, padded, pill, table } from "../core/parts.js";
import { labelTerm, t } from "../core/words.js";
import { openTable } from "./catalog.js";
import { planName } from "./grid.js";

const shortName = (id) => id.split(".").at(-1);

const join = ({ left_table, right_table, on, inferred, multiplies }) => h(".row",
  h("code", on.map(([left, right]) => `${shortName(left_table)}.${left} = ${shortName(right_table)}.${right}`).join(" AND ")),
  inferred ? pill(t("Inferred", "推断"), "warn") : pill(t("Declared", "已声明"), "good"),
  multiplies && pill(t("Multiplies rows", "行数会放大"), "bad"));

export const assumptionsCard = ({ assumptions }, at) => assumptions.length > 0 && card(`${planName(at)} · ${t("to confirm", "待确认事项")}`, table(assumptions,
  [t("In the request", "需求中的说法"), (one) => h("b", one.about)],
  [t("Assumed", "当前假设"), (one) => one.text],
  [t("Other options", "其他选择"), (one) => (one.options.length ? one.options.map((option) => h("p", option)) : "–")]));

function why(fields) {
  const reasons = new Map(fields.map((field) => [field.expression || field.name, field.reason]));
  const alternatives = [...new Set(fields.flatMap((field) => field.alternatives))];
  return [
    [...reasons].map(([code, reason]) => named(reason, code)),
    alternatives.length > 0 && h(".named", h("small", t("Could also be", "也可能是")), alternatives.map((id) => h("code", id))),
  ];
}

const certainty = (fields) => badge(fields.every((field) => field.certainty === "proved") ? "proved" : "likely");

/** An answer stored before requests were read in full has no certainty to show. */
export const planDetails = (plan, at) => h(".halves",
  card(`${planName(at)} · ${t("reasons", "字段依据")}`, table([...Map.groupBy(plan.fields, (field) => field.wanted).values()],
    [t("Wanted", "需求"), (fields) => fields[0].wanted, "nowrap"],
    [t("Why", "理由"), why],
    plan.fields.some((field) => field.certainty) && [t("Certainty", "把握"), certainty, "nowrap"])),
  card(`${planName(at)} · ${t("joins and SQL", "关联与取数 SQL")}`, padded(
    plan.joins.length ? plan.joins.map(join) : h("p.soft", t("No join is needed.", "无需关联。")),
    plan.warnings.map((text) => notice("warn", text)), plan.sql && sqlBlock(plan.sql))));

export const gapsCard = ({ gaps, searched }) => gaps.length > 0 && card(t("Gaps", "缺口"), [
  table(gaps,
    [t("Wanted", "需求"), (gap) => [h("b", gap.wanted), !gap.required && h("small", t(" optional", " 可选"))], "nowrap"],
    [t("Nearest miss", "最接近的字段"), (gap) => (gap.nearest ? named(gap.nearest_title, gap.nearest) : "–")],
    [t("Why it does not serve", "为什么不能用"), (gap) => gap.why]),
  searched.length > 0 && h(".padded.row", h("small", t("Searched for", "检索词")), searched.slice(0, 30).map((words) => pill(words))),
]);

export const metricsCard = ({ metrics }) => metrics.length > 0 && card(t("Published metrics", "已发布的指标"), table(metrics,
  [t("Wanted", "需求"), (metric) => metric.wanted],
  [t("Metric", "指标"), (metric) => named(metric.name, `${metric.model}.${metric.code}`)],
  [t("Definition", "口径"), (metric) => h("code", metric.definition)],
  [t("Owner", "负责人"), (metric) => metric.owner]));

const actionName = (action) => new Map([
  ["retrieve", t("Retrieve", "检索")], ["stop", t("Stop", "结束")], ["feedback", t("Your feedback", "你的反馈")],
  ["change_terms", t("Change the search terms", "更换检索词")], ["widen_recall", t("Widen recall", "扩大召回")], ["rerank", t("Rerank", "重排")],
  ["relax_filter", t("Relax an inferred filter", "放宽推断的筛选")], ["reread", t("Read the input again", "重新解读需求")],
  ["lower_layer", t("Look in a lower layer", "改查明细层")], ["find_join", t("Look for a join", "查找关联")],
  ["other_area", t("Look in other databases", "改查其他库")],
]).get(action) ?? action;

function score({ before, after }) {
  if (after == null) return null;
  const isSame = before == null || before === after;
  return pill(t("score ", "得分 ") + (isSame ? "" : `${before.toFixed(2)} → `) + after.toFixed(2), !isSame && after > before ? "good" : "plain");
}

export const roundList = (audit) => h("ol.rounds", audit.map((step, at) =>
  h("li", { style: { animationDelay: `${Math.min(at, 6) * 120}ms` } },
    h(".row", h("b", actionName(step.action)), score(step.effect)), h("p", step.reason),
    step.action !== "stop" && step.action !== "feedback" && h("small.clamp", { title: step.verdict }, step.verdict))));

export const roundsCard = ({ audit }) => audit.length > 0 && card(t("Rounds", "评审轮次"), roundList(audit));

export const candidatesCard = ({ candidates }) => candidates.length > 0 && h(".tall", card(t("Candidates", "候选表"), table(candidates,
  [t("Table", "表"), (one) => named(h("button.link", { type: "button", onclick: () => openTable(one.table) }, one.title), one.table)],
  [t("Score", "得分"), (one) => [h("progress", { max: 1, value: one.score }), one.score.toFixed(2)], "nowrap"],
  [t("Verdict", "判定"), (one) => one.verdict && h("span", { title: one.reason }, badge(labelTerm(one.verdict)))])));
