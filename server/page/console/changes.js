// Changed keys of nodes, and what waits for a reviewer.
import { h } from "../core/dom.js";
import { badge, card, table } from "../core/parts.js";
import { t } from "../core/words.js";

function shown(value) {
  if (value == null) return "–";
  if (typeof value !== "object") return String(value);
  return Array.isArray(value) ? `[${value.map(shown).join(", ")}]` : `{${Object.entries(value).map(([key, one]) => `${key}: ${shown(one)}`).join(", ")}}`;
}

const keyChanges = ({ keys, change }) => Object.entries(keys).map(([key, [was, now]]) =>
  h("p", h("small", key), " ", change !== "added" && [h("code.was", shown(was)), " → "], h("code.now", shown(now))));

export const definitionKey = ({ code, layer }) => (layer ? `${code}@${layer.toLowerCase()}` : code);

export const changesTable = (changes, ...more) => table(changes,
  [t("Node", "节点"), (one) => h("code", one.node)], [t("Change", "变化"), (one) => badge(one.change)], ["", keyChanges], ...more);

const byWhom = () => [t("By", "修改人"), (one) => one.by.join(", ") || (one.change !== "removed" && h("span.soft", t("In the files", "直接改了文件")))];

/** Each change once, with the definitions that it reaches. Of a new definition, only its own text. */
export function pendingCard(definitions) {
  const found = new Map();
  for (const one of definitions) {
    const key = definitionKey(one);
    for (const change of one.changes.filter((each) => one.last_approval || each.node === `metric:${key}`)) {
      const id = JSON.stringify(change);
      found.set(id, { ...change, reaches: [...(found.get(id)?.reaches ?? []), key] });
    }
  }
  return found.size > 0 && h(".tall", card(t("Changed since the last approval", "上次审核之后的改动"),
    changesTable([...found.values()], byWhom(), [t("Reaches", "影响的口径"), (one) => h("span.soft.clamp", one.reaches.join(", "))])));
}

/** For a definition that was never approved: the fields, joins and metrics under it. */
export const basis = (one) => !one.last_approval && one.changes.length > 0 &&
  h("details", h("summary", h("small", t("All that it depends on", "它依赖的全部内容"))), changesTable(one.changes, byWhom()));
