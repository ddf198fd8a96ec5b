// The nodes of each kind, as they are written.
import { get, go, link, may, post } from "../core/api.js";
import { button, dialog, field, form, submit } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { badge, card, empty, heading, named, notice, table, tabs } from "../core/parts.js";
import { t } from "../core/words.js";
import { openNode } from "./editor.js";
import { kinds } from "./shapes.js";

function draftFromTables() {
  const code = h("input", { required: true, maxlength: 60 });
  const [tables, errors] = [h("textarea", { required: true, rows: 4, placeholder: "trade.dwd_order_di" }), h("div")];
  const save = async () => go("review", (await post("/semantic/drafts", { code: code.value, tables: tables.value.trim().split(/\s*\n\s*/) })).model);
  dialog(t("Draft a model from tables", "从表起草模型"), form("stack", save, errors,
    field(t("Code", "编码"), code), field(t("Catalog tables, one a line", "目录中的表，每行一个"), tables), errors, h("footer.row", submit(t("Draft the model", "起草模型")))));
}

export const noModel = () => card("", empty("layers", t("No model yet", "还没有语义模型"),
  t("Draft one from catalog tables, or from a plan that you have accepted.", "可以从目录中的表起草，也可以从采纳的方案起草。"),
  may("edit") && button("primary", t("Draft from tables", "从表起草"), draftFromTables)));

export async function nodesView(kind = "model") {
  const { nodes, problems } = await get("/semantic/nodes");
  const [, name, plural] = kinds().get(kind) ?? kinds().get((kind = "model"));
  const ofKind = (wanted) => nodes.filter((one) => one.kind === wanted);
  const list = h("div");
  const show = (words) => {
    const found = ofKind(kind).filter((one) => JSON.stringify(one.node).toLowerCase().includes(words.toLowerCase()));
    if (!found.length && !words && kind === "model") return fill(list, noModel());
    return fill(list, card("", !found.length ? empty("search", t("Nothing here", "没有内容")) : table(found,
      [t("Name", "名称"), (one) => named(button("link", one.node.name || one.code, () => openNode(nodes, kind, one)), ![undefined, one.code].includes(one.node.name) && one.code)],
      [t("Definition", "定义"), (one) => h(["model", "domain", "note"].includes(kind) ? "span.clamp" : "code.clamp", one.summary || one.node.text)],
      kind === "model" ? [t("Visibility", "可见性"), (one) => badge(one.node.visibility ?? "restricted")]
        : kind !== "domain" && [t("Models", "所属模型"), (one) => one.models.join(", ") || "–"],
      [t("Owner", "负责人"), (one) => h("span.soft.nowrap", one.node.owner ?? "–")],
      [t("State", "状态"), (one) => badge(one.node.state ?? "draft")])));
  };
  const filter = t(`Filter ${plural.toLowerCase()}`, `筛选${plural}`);
  return [
    heading(t("Modelling", "语义建模"), t("The forms write the YAML under models/. Agents see only what is released.", "表单直接写入 models/ 下的 YAML；智能体只能看到已发布的版本。"),
      h("input", { type: "search", placeholder: filter, "aria-label": filter, oninput: ({ target }) => show(target.value) }),
      may("edit") && [kind === "model" && button("", t("Draft from tables", "从表起草"), draftFromTables),
        button("primary", [icon("plus"), t(`New ${name}`, `新建${name}`)], () => openNode(nodes, kind))]),
    problems.map((one) => notice("bad", `${one.where}: ${one.message}`)),
    tabs([...kinds()].map(([key, [, , label]]) => [key, link("nodes", key), label, " ", h("small", ofKind(key).length)]), kind),
    show(""),
  ];
}
