// The second step: correcting what was read, before anything is retrieved.
import { get, go, link, part, post } from "../core/api.js";
import { field, form, group, iconButton, submit } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { card, facts, heading, notice, padded, table } from "../core/parts.js";
import { count, t } from "../core/words.js";
import { batch } from "./batch.js";
import { filterEditor } from "./filters.js";
import { steps } from "./picker.js";

function fieldEditor(requirement, changed) {
  const { wanted } = requirement;
  const element = h(".draft");
  const edit = (one, key, read) => ({ target }) => changed((one[key] = target[read]));
  const add = () => {
    show(wanted.push({ name: "", required: true }));
    [...element.querySelectorAll("input[type=text]")].at(-1).focus();
  };
  const show = () => fill(element,
    wanted.length > 0 && table(wanted,
      [t("Field", "字段"), (one) => h("input", { type: "text", value: one.name, maxlength: 300, "aria-label": t("Field", "字段"), oninput: edit(one, "name", "value") })],
      [t("Required", "必需"), (one) => h("input", { type: "checkbox", checked: one.required, "aria-label": t("Required", "必需"), onchange: edit(one, "required", "checked") })],
      [t("Meaning", "口径"), (one) => [h("span.soft", one.definition), one.doubt && notice("warn", one.doubt)]],
      [t("Read from", "来源"), (one) => h("small", one.source)],
      ["", (one, at) => iconButton("cross", t("Remove ", "移除 ") + one.name, () => changed(show(wanted.splice(at, 1)))), "number"]),
    h(".padded.row", h("button", { type: "button", onclick: add }, icon("plus"), t("Add a field", "添加字段")),
      !wanted.length && h("small", t("A question needs no list: its fields are found while matching.", "问句不必列出字段，匹配时会自动识别。"))));
  return show();
}

function editor(requirement, facets, changed, isBatch) {
  const key = requirement.isList ? "title" : "text";
  const oninput = ({ target }) => changed((requirement[key] = target.value));
  const words = h(requirement.isList ? "input" : "textarea", { value: requirement[key], oninput });
  const drop = h("input", { type: "checkbox", checked: requirement.drop, onchange: () => changed((requirement.drop = drop.checked)) });
  return [
    card(t("Requirement", "需求"), padded(
      [...requirement.doubts, ...requirement.degraded].map((text) => notice("warn", text)),
      field(requirement.isList ? t("Title", "标题") : t("In words", "需求描述"), words),
      (requirement.time_range || requirement.conditions.length > 0) &&
        facts([[t("Time range", "时间范围"), requirement.time_range], [t("Conditions", "条件"), requirement.conditions.join("; ")]]),
      group(t("Tables that may serve", "候选表范围"), filterEditor(requirement, facets, changed)),
    ), requirement.source !== "--text" && h("small", requirement.source), isBatch && h("label.check", drop, t("Leave out", "不匹配此项"))),
    card(t("Wanted fields", "需要的字段"), fieldEditor(requirement, changed)),
  ];
}

function revision({ id, title, text, isList, wanted, filters, drop, filtersRead }) {
  const fields = wanted.map(({ name, required }) => ({ name, required }));
  return { id, drop, wanted: fields, ...(isList ? { title } : { text }), ...(filters !== filtersRead && { filters }) };
}

export async function draftView(id) {
  const [{ conversation, requirements }, facets] = await Promise.all([get(`/sessions/${part(id)}`), get("/facets").catch(() => ({}))]);
  for (const one of requirements) Object.assign(one, { isList: one.wanted.length > 0, filtersRead: one.filters });
  const [changed, errors] = [new Set(), h("div")];
  const confirm = async () => {
    const task = await post("/confirm", { session_id: id, requirements: [...changed].map(revision), background: true });
    go("task", task.task_id);
  };
  const { skipped, failures } = conversation;
  return [steps(1), form("stack", confirm, errors,
    heading(t("Is this what you meant?", "这样理解对吗？"),
      t("Correct anything before matching.", "匹配之前可以任意修改。") + (requirements.length > 1 ? ` ${count(requirements.length, "", "requirements.", "个需求。")}` : ""),
      h("a.button", { href: link("match") }, t("Start again", "重新开始")), submit(t("Find tables", "开始匹配"))),
    errors, failures.map(({ message }) => notice("bad", message)),
    batch(requirements, (one) => editor(one, facets, () => changed.add(one), requirements.length > 1)),
    skipped.length > 0 && h("details.card.padded", h("summary", count(skipped.length, "part was left out", "parts were left out", "处内容未采用")),
      table(skipped.slice(0, 200), [t("Where", "位置"), (one) => one.where], [t("Why", "原因"), (one) => one.why])))];
}
