// Upstream changes, and the query log.
import { get, link } from "../core/api.js";
import { h } from "../core/dom.js";
import { badge, card, empty, heading, named, pill, table, tabs } from "../core/parts.js";
import { t, term, when } from "../core/words.js";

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

// An intent is logged as JSON with every key, and the empty ones only get in the way.
function brief({ call, request }) {
  if (call !== "intent" || !request.endsWith("}")) return request;
  const { metrics, dimensions, filters, start, end, grain } = JSON.parse(request);
  const where = filters.map((one) => `${one.dimension} ${one.op} ${one.values.join(", ")}`);
  return [metrics.join(", "), [grain, ...dimensions].filter(Boolean).join(", "), start && `${start} – ${end}`, ...where].filter(Boolean).join(" · ");
}

export async function logView(which = "all") {
  const entries = await get("/semantic/log", { zero_hits: which === "missed", limit: 200 });
  const outcome = (one) => (["ok", "explained"].includes(one.outcome) ? badge(one.outcome) : pill(one.outcome, "bad"));
  return [
    heading(t("Query log", "查询日志"), t("Every query and search, refused ones too. It holds no rows.", "记录每次查询和搜索，包括被拒绝的；不保存结果数据。")),
    tabs([["all", link("log"), t("All", "全部")], ["missed", link("log", "missed"), t("Words that no model has", "模型未覆盖的说法")]], which),
    card("", entries.length ? table(entries,
      [t("When", "时间"), (one) => h("span.soft", when(one.at)), "nowrap"], [t("User", "用户"), (one) => one.principal, "nowrap"],
      [t("Call", "方式"), (one) => term(one.call), "nowrap"], [t("Model", "模型"), (one) => `${one.model} ${one.release}`, "nowrap"],
      [t("Request", "请求"), (one) => h("span.clamp", { title: one.sql }, brief(one))], [t("Outcome", "结果"), outcome],
      [t("Rows", "行数"), (one) => one.rows, "number"], ["ms", (one) => one.milliseconds, "number"],
    ) : empty("list", t("Nothing is logged yet", "还没有日志"))),
  ];
}
