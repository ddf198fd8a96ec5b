// Labelling pairs blind, and measuring kappa on them.
import { call, get, part, post, refresh } from "../core/api.js";
import { button, choice, dialog, field, form, select, submit, toast } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { card, empty, heading, named, notice, table } from "../core/parts.js";
import { labelTerm, t, term, toneOf } from "../core/words.js";
import { kappaCards } from "./kappa.js";
import { asForm, picker } from "./picker.js";
import { taskCard } from "./task.js";

const LABELS = ["relevant", "partial", "irrelevant"];

function addCases() {
  const [given, errors] = [{ text: "", files: [] }, h("div")];
  const add = async () => {
    const { added, read } = await post("/labelling/cases", asForm(given));
    toast(t(`Added ${added} of ${read} requirements.`, `读到 ${read} 个需求，新增 ${added} 个。`));
    refresh();
  };
  dialog(t("Add requirements to label", "添加待标注的需求"), form("stack", add, errors,
    picker(given, t("Real requirements, whose verdicts you have not seen…", "请使用你没看过判定结果的真实需求……")), errors, h("footer.row", submit(t("Add", "添加")))));
}

function measure() {
  const on = select([["labels", t("The labels made here", "本页的标注")], ["gold", t("Those, and every file in gold/", "本页的标注和 gold/ 下的全部文件")]]);
  const [errors, body] = [h("div"), h("div")];
  const start = async () => fill(body, taskCard(await post("/labelling/measure", { on: on.value }), t("Stop", "停止"), refresh));
  dialog(t("Measure κ", "测量 κ"), fill(body, form("stack", start, errors, field(t("Measure on", "测量范围"), on),
    notice("warn", t("The result holds for everyone. At 0.6 or less, the judge stops reviewing.", "结果对所有用户生效。κ 不超过 0.6 时，评审器将停止评审。")),
    errors, h("footer.row", submit(t("Measure", "开始测量"))))));
}

function labeller(cases, needed) {
  const element = h("div");
  const show = (at) => {
    const [one, errors] = [cases[at], h("div")];
    const labels = { ...one.labels };
    const done = cases.filter((each) => each.labelled_by).length;
    const move = (step) => show((at + step + cases.length) % cases.length);
    const save = async () => {
      cases[at] = await call("PUT", `/labelling/cases/${part(one.id)}`, { labels });
      move(1).querySelector("input").focus();
    };
    const choices = ({ table }, row) => h(".row.labels", { role: "radiogroup", "aria-label": table }, LABELS.map((label) =>
      choice(term(labelTerm(label)), { type: "radio", name: row, required: true, checked: labels[table] === label, onchange: () => (labels[table] = label) }, toneOf(label))));
    const rest = () => {
      for (const row of element.querySelectorAll(".labels:not(:has(:checked))")) row.lastChild.click();
    };
    return fill(element, card(t(`Requirement ${at + 1} of ${cases.length}`, `第 ${at + 1} / ${cases.length} 个需求`), form("", save, errors,
      h("p.padded.question", one.requirement.text),
      table(one.tables, [t("Table", "表"), (each) => named(each.title, each.table)],
        [t("Fields", "字段"), (each) => h("small.clamp", { title: each.fields.join(", ") }, each.fields.join(", "))], [t("Label", "标注"), choices]),
      h(".padded.stack.tight", errors, h(".row",
        h("small.grow", t("Relevant: serves it alone. Partial: a needed part.", "相关：单独即可满足。部分相关：答案中必需的一部分。")),
        button("", t("Back", "上一个"), () => move(-1)), button("", t("Skip", "跳过"), () => move(1)),
        button("", t("The rest are irrelevant", "其余都不相关"), rest), submit(t("Save and go on", "保存并继续")))),
    ), h("small", t(`${done} labelled; κ needs ${needed}`, `已标注 ${done} 个，测量 κ 需要 ${needed} 个`))));
  };
  return show(Math.max(cases.findIndex((one) => !one.labelled_by), 0));
}

export async function labellingView() {
  const { cases, needed, gate, calibration } = await get("/labelling");
  return [
    heading(t("Labelling", "标注与校准"), t("You see no score or verdict, so your labels can measure the judge.", "标注时不显示得分和判定，因此可以用来衡量评审器。"),
      button("", [icon("plus"), t("Add requirements", "添加需求")], addCases), button("primary", t("Measure κ", "测量 κ"), measure)),
    cases.length ? labeller(cases, needed) : card("", empty("label", t("Nothing to label", "没有待标注的需求"),
      t(`Add ${needed} or more real requirements, and label the tables found for each.`, `添加至少 ${needed} 个真实需求，再为每个需求的候选表打标签。`))),
    kappaCards(gate, calibration),
  ];
}
