// Limits on which tables may serve.
import { iconButton, select } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { facetValue, t, term } from "../core/words.js";

export const filterPill = ({ facet, values, exclude, inferred }, remove) => h(`span.pill.${inferred ? "plain" : "info"}`,
  `${term(facet)} ${exclude ? "≠" : "="} ${values.map((value) => facetValue(facet, value)).join(", ")}`,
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
    const onchange = ({ target }) => {
      const [facet, value] = all[target.value];
      const like = requirement.filters.find((one) => one.facet === facet && one.exclude === exclude);
      const values = [...new Set([...(like && !like.inferred ? like.values : []), value])];
      changed(set([...requirement.filters.filter((one) => one !== like), { facet, values, exclude }]));
      target.value = "";
    };
    const options = all.map(([facet, value], at) => [at, `${term(facet)}: ${facetValue(facet, value)}`]);
    return all.length > 0 && select([["", label], ...options], { onchange, "aria-label": label });
  };
  set(requirement.filters);
  return h(".row", adder(false, t("Only…", "只要……")), adder(true, t("Leave out…", "排除……")), shown);
}
