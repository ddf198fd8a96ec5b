// Upstream changes.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { badge, card, empty, heading, named, table } from "../core/parts.js";
import { t } from "../core/words.js";

export async function upstreamView() {
  const changes = await get("/semantic/upstream");
  const codes = (key) => (one) => h("span.clamp", { title: one[key].join(", ") }, one[key].join(", ") || "–");
  return [
    heading(t("Upstream changes", "上游变更"), t("What changed in the catalog, and what it reaches. High impact breaks a release.", "目录发生了什么变化，波及哪些内容。高影响会破坏已发布的版本。")),
    card("", changes.length ? table(changes,
      [t("Impact", "影响"), (one) => badge(one.level)],
      [t("Change", "变化"), (one) => named(one.change, [one.table, one.column].filter(Boolean).join("."))],
      [t("Entities", "实体"), codes("entities")], [t("Metrics", "指标"), codes("metrics")],
      [t("Dimensions", "维度"), codes("dimensions")], [t("Releases", "版本"), codes("releases")],
    ) : empty("tick", t("No change reaches a model", "没有波及模型的变更"), t("This is checked again after each ingest.", "每次导入目录后都会重新检查。"))),
  ];
}
