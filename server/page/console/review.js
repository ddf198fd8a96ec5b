// The gate's lights, approving and publishing.
import { get, link, may, part, post, refresh, session } from "../core/api.js";
import { button, toast } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { badge, card, heading, named, pill, table, tabs } from "../core/parts.js";
import { count, t } from "../core/words.js";
import { basis, definitionKey, pendingCard } from "./changes.js";
import { noModel } from "./nodes.js";
import { releasesCard } from "./releases.js";

// The gate's advice is for the command line; here there is a button.
const withoutCommand = (message) => message.replace(/ Run `assetmatch model approve [^`]*`\./, "");

function lights(problems) {
  const [red, yellow] = ["red", "yellow"].map((light) => problems.filter((one) => one.light === light).length);
  const lamp = (tone, on) => h(`i.${tone}.${on ? "on" : ""}`);
  return [
    h(".lights", { "aria-hidden": "true" }, lamp("bad", red), lamp("warn", yellow), lamp("good", !red)),
    h(".grow", h("h2", red ? t("The gate is red", "门禁红灯，不能发布") : t("Ready to publish", "可以发布")),
      h("small", t(`${red} red, ${yellow} yellow. Red blocks a release; yellow is advice.`, `${red} 个红灯，${yellow} 个黄灯。红灯阻止发布，黄灯只是提醒。`))),
  ];
}

export async function reviewView(chosen) {
  const models = await get("/semantic/models");
  const top = heading(t("Review and publish", "审核与发布"), t("Nobody approves their own edit, and an edit voids its approval.", "不能审核自己的改动；任何改动都会使原有审核失效。"));
  if (!models.length) return [top, noModel()];
  const code = chosen ?? models[0].code;
  const [path, errors] = [`/semantic/models/${part(code)}`, h("div")];
  const { passed, problems, metrics, drafts, version } = await get(`${path}/gate`);
  const model = models.find((one) => one.code === code);
  const approve = (what) => async () => {
    const { approvals } = await post(`${path}/approve`, { ...what, version });
    toast(t("Approved: ", "已审核通过：") + count(approvals.length, "definition", "definitions", "个口径"));
    refresh();
  };
  const publish = button("primary", t("Publish", "发布"), async () => {
    const done = await post(`${path}/publish`);
    toast(t(`Release ${done.version} is published.`, `版本 ${done.version} 已发布。`));
    refresh();
  }, errors);
  publish.disabled = !passed;
  const isWaiting = (one) => one.state === "published" && !one.approved_by;
  const approval = (one) => {
    if (one.approved_by) return pill([icon("tick"), one.approved_by], "good");
    if (!isWaiting(one)) return badge(one.state);
    return may("approve") ? button("", t("Approve", "审核通过"), approve({ metrics: [one.code] }), errors) : pill(t("Awaits approval", "待审核"), "warn");
  };
  return [
    top, tabs(models.map((one) => [one.code, link("review", one.code), one.name]), code),
    h(".card.padded.stack", h(".row", lights(problems),
      may("approve") && drafts.length > 0 && button("", t(`Approve with ${count(drafts.length, "draft", "drafts")}`, `连同 ${drafts.length} 个草稿一起通过`), approve({ drafts: true }), errors),
      may("approve") && problems.some((one) => one.rule === "not_approved") && button("", t("Approve all", "全部审核通过"), approve({}), errors), publish), errors),
    pendingCard(metrics),
    problems.length > 0 && h(".tall", card(t("Lights", "门禁检查"), table(problems,
      ["", (one) => badge(one.light)], [t("Finding", "问题"), (one) => withoutCommand(one.message)], [t("Where", "位置"), (one) => h("code.soft.nowrap", one.where)]))),
    metrics.length > 0 && h(".tall", card(t("Definitions", "指标口径"), table(metrics.toSorted((a, b) => isWaiting(b) - isWaiting(a)),
      [t("Metric", "指标"), (one) => named(one.name, definitionKey(one))], [t("Definition", "口径"), (one) => [h("code", one.definition), basis(one)]], [t("Approval", "审核"), approval]))),
    releasesCard(model, may("administer") || model.owner === session.me.name),
  ];
}
