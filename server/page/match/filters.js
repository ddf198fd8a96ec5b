// Limits on which tables may serve.
import { iconButton, select } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { facetValue, t, term, valueList } from "../core/words.js";

export const filterPill = ({ facet, values, exclude, inferred }, remove) => h(`span.pill.${inferred ? "plain" : "info"}`,
  `${term(facet)} ${exclude ? "≠" : "="} ${valueList(values.map((value) => facetValue(facet, value)))}`,
  inferred && t(" (inferred)", "（推断）"),
  remove && iconButton("cross", t("Remove the filter", "移除筛选"), remove));

export function filterEditor(requirement, facets, changed) {
  const shown = h("span.row");
  const set = (filters) => {
    requirement.filters = filters;
    fill(shown, filters.map((filter) => filterPill(filter, () => changed(set(filters.filter((one) => one !== filter))))));
  };
  const adder = (exclude, label) => {
    const all = Object.entries(facets).flatMap(([facet, values]) => values.map((value) => [facet, value]));
    const onclick = () => {
      const [facet, value] = all[list.value];
      const like = requirement.filters.find((one) => one.facet === facet && one.exclude === exclude);
      const values = [...new Set([...(like && !like.inferred ? like.values : []), value])];
      changed(set([...requirement.filters.filter((one) => one !== like), { facet, values, exclude }]));
      list.value = "";
      add.hidden = true;
      list.focus();
    };
    const options = all.map(([facet, value], at) => [at, `${term(facet)}: ${facetValue(facet, value)}`]);
    // Arrow keys choose too, so choosing adds nothing yet.
    const list = select([["", label], ...options], { onchange: () => (add.hidden = !list.value), "aria-label": label });
    const add = h("button", { type: "button", hidden: true, onclick }, t("Add the filter", "添加筛选"));
    return all.length > 0 && [list, add];
  };
  set(requirement.filters);
  return h(".row", adder(false, t("Only…", "只要……")), adder(true, t("Leave out…", "排除……")), shown);
}
