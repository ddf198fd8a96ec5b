// Pieces that only show something.
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { t, term, toneOf } from "./words.js";

export const heading = (title, about, ...actions) =>
  h("header.heading", h("div", h("h1", { tabindex: -1 }, title), about && h("p", about)), h(".row", actions));

const breakable = (id) => id.split(/(?<=[._])/).map((piece) => [piece, h("wbr")]);

export const card = (title, body, ...actions) => h("section.card", title && h("header", h("h2", title), actions), body);
export const padded = (...children) => h(".padded.stack", children);
export const pill = (text, tone = "plain") => h(`span.pill.${tone}`, text);
export const badge = (value) => pill(term(value), toneOf(value));
export const named = (title, code) => h(".named", h("span", title || code), title && code && title !== code && h("code", breakable(code)));
export const notice = (tone, ...text) => h(`.notice.${tone}`, icon(tone === "good" ? "tick" : "alert"), h("div", text));
export const empty = (picture, title, about, action) => h(".empty", icon(picture), h("b", title), about && h("p", about), action);
export const loading = () => h(".loading", { role: "status", "aria-label": t("Loading", "加载中") }, h("i"), h("i"), h("i"));
export const figure = (value, label, tone = "") => h(`div.${tone}`, h("b", value), h("small", label));

export const facts = (pairs) =>
  h("dl.facts", pairs.filter(([, value]) => value).map(([label, value]) => [h("dt", label), h("dd", value)]));

export function failure(error) {
  const allowed = error.allowed?.length > 0 && h("small", t("Allowed: ", "可选："), error.allowed.slice(0, 30).join(" · "));
  const element = notice("bad", error.message, allowed);
  element.setAttribute("role", "alert");
  return element;
}

/** Each column is its title, a function from a row to the cell's content, and optionally a class. */
export function table(rows, ...columns) {
  const shown = columns.filter(Boolean);
  return h(".scroll", h("table.list",
    h("thead", h("tr", shown.map(([title, , kind = ""]) => h(`th.${kind}`, { scope: "col" }, title)))),
    h("tbody", rows.map((row, at) => h("tr", shown.map(([, cell, kind = ""]) => h(`td.${kind}`, cell(row, at)))))),
  ));
}

export const tabs = (items, current) =>
  h("nav.tabs", items.map(([key, href, ...label]) => h("a", { href, "aria-current": key === current && "page" }, label)));
