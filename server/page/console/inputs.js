// The inputs of a node's form, made from its JSON Schema. They change the node in place, and only where touched.
import { button, choice, field, group, select, textList } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t, term } from "../core/words.js";
import { BY_METRIC_KIND, FIRST, labelOf, POINTS_TO } from "./shapes.js";

const SQL = ["sql", "filter", "where", "on"];
const LONG = [...SQL, "description", "text", "values"];
const CODE = "[\\p{L}_][\\p{L}\\p{N}_]*";
const OF_SOME_KINDS = Object.values(BY_METRIC_KIND).flat();

/** A row for each stored value, with the words that people use for it, and an empty row for the next. */
function enumRows(values = [], set) {
  const element = h(".stack.tight.grow");
  const rows = Array.isArray(values) ? values.map((value) => [value, []]) : Object.entries(values);
  const changed = () => {
    const merged = new Map();
    for (const [value, words] of rows) if (value !== undefined) merged.set(value, [...(merged.get(value) ?? []), ...words]);
    const isList = Array.isArray(values) && rows.every(([, words]) => !words.length);
    set(isList || !merged.size ? [...merged.keys()] : Object.fromEntries(merged));
  };
  const add = (row) => {
    const label = t(`Value ${element.childElementCount + 1}`, `取值 ${element.childElementCount + 1}`);
    const oninput = ({ target }) => {
      row[0] = target.value.trim() || undefined;
      if (row === rows.at(-1)) addEmpty();
      changed();
    };
    element.append(h(".row", h("input", { value: row[0], "aria-label": label, placeholder: t("A stored value", "存储值"), oninput }), "=",
      textList(t(`${label}, word`, `${label} 的叫法`), row[1], (words) => changed((row[1] = words)))));
  };
  const addEmpty = () => add(rows[rows.push([undefined, []]) - 1]);
  rows.forEach(add);
  addEmpty();
  return element;
}

/** Where a list may be absent, which allows any code, an empty one allows none. */
function codeChoices(node, key, known, mayBeAbsent) {
  const onchange = () => {
    const ticked = known.filter((_, at) => boxes[at].control.checked);
    node[key] = [...new Set([...(node[key] ?? []).filter((code) => ticked.includes(code)), ...ticked])];
    if (!ticked.length && !mayBeAbsent) delete node[key];
    show();
  };
  const allowAny = ({ target }) => show(target.checked ? delete node[key] : (node[key] = []));
  const boxes = known.map((code) => choice(code, { onchange }));
  const any = choice(t("Any", "不限"), { onchange: allowAny });
  const none = h("small", t("None is allowed.", "不允许任何一项。"));
  const show = () => {
    known.forEach((code, at) => (boxes[at].control.checked = node[key]?.includes(code)));
    any.control.checked = !node[key];
    none.hidden = node[key]?.length !== 0;
  };
  show();
  return mayBeAbsent ? [any, boxes, none] : boxes;
}

function nested(node, key, shape, context) {
  const element = h(".stack.tight.whole");
  const items = node[key] ?? [];
  const show = (open) => fill(element, h("h3", labelOf(key)),
    items.map((item, at) => h("details", { open: at === open, oninvalid: ({ currentTarget }) => (currentTarget.open = true) },
      h("summary", h("code", item.code ?? item.layer ?? item.date ?? t("New", "新建")), " ", h("small", [item.name, item.role && term(item.role)].filter(Boolean).join(" · "))),
      h(".stack.tight", inputs(item, shape, context), h("div", button("danger", t("Remove", "移除"), () => show(items.splice(at, 1))))))),
    h("div", button("", [icon("plus"), t("Add", "添加")], () => show((node[key] = items).push({}) - 1))));
  return show();
}

function input(node, key, shape, context) {
  const schema = shape.properties[key];
  const { type, items, format, enum: options } = schema.anyOf?.find((one) => one.type !== "null") ?? schema;
  const [label, value, required] = [labelOf(key), node[key], shape.required?.includes(key)];
  const set = (given) => (given.length === 0 || given === false ? delete node[key] : (node[key] = given));
  const typed = () => ({ name: key, required, oninput: ({ target }) => set(target.value) });
  const known = POINTS_TO[key] && [...new Set([...context.codes(POINTS_TO[key]), ...[value ?? []].flat()])];
  if (items?.$ref) return nested(node, key, context.shapes[items.$ref.split("/").at(-1)], context);
  if (key === "values") return h(".whole", group(label, enumRows(value, set)));
  if (type === "boolean") return group(label, choice(label, { checked: value, onchange: ({ target }) => set(target.checked) }));
  if (known && type === "array") return h(".whole", group(label, codeChoices(node, key, known, schema.default === null)));
  if (known || options) {
    const choices = known?.map((code) => [code, code]) ?? options.map((one) => [one, term(one)]);
    return field(label, select([...(schema.default ? [] : [["", "–"]]), ...choices], { value: value ?? schema.default ?? "", ...typed() }));
  }
  if (type === "array") return h(".double", group(label, textList(label, value ?? [], set)));
  if (SQL.includes(key) || key === "text" || key === "description") {
    const rows = Math.min(Math.max(value?.split("\n").length ?? 1, key === "text" ? 4 : 1), 12);
    return field(label, h(`textarea.${SQL.includes(key) ? "sqlish" : ""}`, { rows, value, spellcheck: "false", ...typed() }), "whole");
  }
  const readonly = key === "warehouse" || (key === "code" && context.fixed === node);
  const pattern = key === "code" && schema.pattern && CODE;
  const title = pattern && t("Letters, digits and _, starting with a letter", "字母、数字和下划线，以字母开头");
  return field(label, h("input", { type: format === "date" ? "date" : "text", value: value ?? schema.default, readonly, pattern, title, ...typed() }));
}

/** `context` has the schema's `shapes`, the `codes` of each kind, and the node whose code is `fixed`. */
export function inputs(node, shape, context) {
  const all = Object.keys(shape.properties);
  const isDefinition = all.includes("numerator");
  const applies = (key) => !isDefinition || !OF_SOME_KINDS.includes(key) || BY_METRIC_KIND[node.kind ?? "simple"].includes(key);
  const isLong = (key) => LONG.includes(key) || shape.properties[key].items?.$ref || (POINTS_TO[key] && shape.properties[key].type !== "string");
  const keys = [...new Set([...FIRST.filter((key) => all.includes(key)), ...all.filter((key) => !isLong(key)), ...all])];
  const element = h(".form", {
    onchange: ({ target }) => {
      if (!isDefinition || target.name !== "kind" || target.closest(".form") !== element) return;
      for (const key of keys) if (!applies(key)) delete node[key];
      show().querySelector("[name=kind]").focus();
    },
  });
  const show = () => fill(element, keys.filter((key) => applies(key) || key in node).map((key) => input(node, key, shape, context)));
  return show();
}
