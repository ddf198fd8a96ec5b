// Searching the catalog by hand, and one table's fields.
import { get } from "../core/api.js";
import { button, dialog, select, slot } from "../core/controls.js";
import { h } from "../core/dom.js";
import { card, empty, facts, heading, named, pill, table } from "../core/parts.js";
import { facetValue, t, term } from "../core/words.js";

const A_PAGE = 30;
const TYPING_PAUSE = 200;

export function openTable(id) {
  dialog(id, slot(async () => {
    const found = await get("/catalog/table", { id });
    return [
      h(".row", h("h2", found.title || found.name), found.ordered && pill(t("Ordered", "已订购"), "good"), !found.listed && pill(t("Delisted", "已下架"), "bad")),
      facts([
        [t("About", "概述"), found.description], [t("Notes", "技术口径"), found.notes],
        ...["layer", "period", "domain", "asset_type"].map((facet) => [term(facet), found[facet]]),
      ]),
      card("", table(found.fields,
        [t("Field", "字段"), (field) => h("code", field.name)],
        [t("Title", "名称"), (field) => [field.title, " ", field.primary_key && pill(t("Key", "主键"), "info"), field.partition && pill(t("Partition", "分区"))]],
        [t("Type", "类型"), (field) => h("small", field.type)],
        [t("Description", "说明"), (field) => h("span.soft", field.description || field.values.join(" · "))])),
    ];
  }), "wide");
}

export async function catalogView() {
  const [facets, asked, results] = [await get("/facets"), { q: "" }, slot()];
  const show = (offset = 0) => results.load(async () => {
    const { tables, more } = await get("/catalog", { ...asked, limit: A_PAGE, offset });
    if (!tables.length) return card("", empty("search", t("No table found", "没有找到表"), t("Try other words, or fewer filters.", "换个关键词，或减少筛选条件。")));
    return [
      card("", table(tables,
        [t("Table", "表"), (one) => named(h("button.link", { onclick: () => openTable(one.table) }, one.title), one.table)],
        asked.q.trim() && [t("Matching fields", "命中的字段"), (one) => h(".row", one.fields.map((field) => pill(field.title || field.name, "info")))],
        [term("layer"), (one) => one.layer && pill(one.layer)], [term("period"), (one) => one.period], [term("domain"), (one) => one.domain])),
      h(".row", offset > 0 && button("", t("Previous", "上一页"), () => show(offset - A_PAGE)), more && button("", t("Next", "下一页"), () => show(offset + A_PAGE))),
    ];
  });
  let timer;
  const changed = (key) => ({ target }) => {
    asked[key] = target.value;
    clearTimeout(timer);
    timer = setTimeout(show, TYPING_PAUSE);
  };
  const words = t("Search tables and fields", "搜索表名、字段名");
  show();
  return [
    heading(t("Catalog", "数据目录"), t("Every table that was ingested.", "已导入的全部表。")),
    h(".row", { role: "search" },
      h("input.grow", { type: "search", placeholder: words, "aria-label": words, maxlength: 200, "data-focus": true, oninput: changed("q") }),
      Object.entries(facets).map(([facet, values]) => values.length > 0 &&
        select([["", term(facet)], ...values.map((value) => [value, facetValue(facet, value)])], { "aria-label": term(facet), onchange: changed(facet) }))),
    results,
  ];
}
