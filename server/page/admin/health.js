// Every degradation, and what keeps agents from numbers.
import { get } from "../core/api.js";
import { h } from "../core/dom.js";
import { showHealth } from "../core/light.js";
import { badge, card, figure, heading, notice, padded } from "../core/parts.js";
import { t, term } from "../core/words.js";

export async function healthView() {
  const [health, { blockers, releases }] = await Promise.all([showHealth(), get("/semantic/readiness")]);
  const blocking = [...new Set([...health.warehouses, ...blockers.map((one) => one.message)])];
  const degraded = health.degraded.filter((text) => !blocking.includes(text));
  return [
    heading(t("Status", "运行状态"), `assetmatch ${health.version}`, badge(health.status)),
    card(t("Matching", "资产匹配"), padded(
      h(".figures", figure(health.tables.toLocaleString("en"), t("tables", "张表")), figure(health.gate ? term(health.gate) : "–", t("judge", "评审器")),
        figure(health.judge?.kappa?.toFixed(2) ?? "–", "κ"), figure(String(health.waiting), t("requests waiting", "个请求在排队"))),
      degraded.length ? degraded.map((text) => notice("warn", text)) : notice("good", t("Matching is not degraded.", "资产匹配没有任何降级。")),
    )),
    card(t("Semantic layer", "语义层"), padded(
      h(".figures", Object.entries(releases).map(([code, version]) => figure(code, t("release ", "版本 ") + version))),
      blocking.length ? blocking.map((text) => notice(health.warehouses.includes(text) ? "bad" : "warn", text)) : notice("good", t("Agents can get numbers.", "智能体可以正常取数。")))),
  ];
}
