// The judge's kappa, and its confusion matrix.
import { h } from "../core/dom.js";
import { badge, card, empty, figure, table } from "../core/parts.js";
import { labelTerm, t, term } from "../core/words.js";

function matrix(confusion) {
  const labels = Object.keys(confusion);
  const row = (gold) => {
    const total = Object.values(confusion[gold]).reduce((a, b) => a + b) || 1;
    const cell = (judged) => {
      const colour = gold === judged ? "39 179 111" : "229 72 61";
      const background = `rgb(${colour} / ${0.05 + (0.5 * confusion[gold][judged]) / total})`;
      return h("td", { style: { background } }, confusion[gold][judged].toLocaleString("en"));
    };
    return h("tr", h("th", { scope: "row" }, term(labelTerm(gold))), labels.map(cell));
  };
  return h(".scroll", h("table.matrix",
    h("thead", h("tr", h("th", t("Label ↓  Judge →", "标注 ↓  评审器 →")), labels.map((label) => h("th", { scope: "col" }, term(labelTerm(label)))))),
    h("tbody", labels.map(row))));
}

export function kappaCards(gate, calibration) {
  const title = t("Agreement with the judge", "评审器一致性");
  if (!calibration) {
    return card(title, empty("shield", t("Not measured", "尚未测量"), t("Until κ is above 0.6, answers are plain retrieval.", "κ 超过 0.6 之前，结果只是检索，不做评审。")), badge(gate));
  }
  const { kappa, interval, passed, pairs, requirements, confusion, disagreements, gold } = calibration;
  return [
    card(title, h(".padded.halves", h(".stack",
      h(".figures", figure(kappa.toFixed(3), t("Cohen's κ; the gate is 0.6", "Cohen's κ，门槛 0.6"), passed ? "good" : "bad"),
        figure(interval.map((end) => end.toFixed(2)).join("–"), t("95% interval", "95% 区间"))),
      h(".figures", figure(requirements.toLocaleString("en"), t("requirements", "个需求")), figure(pairs.toLocaleString("en"), t("labelled pairs", "对标注"))),
      h("small", gate === "provisional" ? t("Measured on other data. It does not carry over to this catalog.", "这是在其他数据上测得的，不能代表本目录。") : t("Measured on ", "测量所用：") + gold),
    ), matrix(confusion)), badge(gate)),
    gate !== "provisional" && disagreements.length > 0 && card(t("Worst disagreements", "分歧最大的样本"), table(disagreements,
      [t("Requirement", "需求"), (one) => h("span.clamp", one.text)], [t("Table", "表"), (one) => h("code", one.table)],
      [t("Label", "标注"), (one) => badge(labelTerm(one.gold))], [t("Judge", "评审器"), (one) => badge(labelTerm(one.judge))])),
  ];
}
