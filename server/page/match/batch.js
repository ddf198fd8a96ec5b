// One requirement at a time, with a list of the others if there are any.
import { fill, h } from "../core/dom.js";
import { t, toneOf } from "../core/words.js";

export function batch(items, show, first = 0) {
  if (items.length === 1) return h(".stack", show(items[0]));
  const detail = h(".stack");
  const open = (chosen) => {
    buttons.forEach((button, at) => (button.ariaCurrent = at === chosen ? "true" : null));
    fill(detail, show(items[chosen]));
  };
  const buttons = items.map((item, at) => h("button", { type: "button", title: item.title || item.text, onclick: () => open(at) },
    h(`span.dot.${toneOf(item.status)}`), h("span", item.title || item.text)));
  open(first);
  return h(".batch", h("nav.card", { "aria-label": t("Requirements", "需求列表") }, buttons), detail);
}
