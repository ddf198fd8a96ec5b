// What differs between two releases, and withdrawing one.
import { get, part, post, refresh } from "../core/api.js";
import { button, confirmation, field, select, slot, toast } from "../core/controls.js";
import { h } from "../core/dom.js";
import { card, empty } from "../core/parts.js";
import { t } from "../core/words.js";
import { changesTable } from "./changes.js";

const versionChoice = (versions, properties) => select(versions.map((one) => [one, t("Release ", "版本 ") + one]), properties);

function withdraw(code, versions) {
  const [version, reason] = [versionChoice(versions, { value: versions[0] }), h("input", { maxlength: 1000 })];
  confirmation(t("Withdraw a release", "撤回版本"), [
    h("p", t("Nobody is served from it again. A query that names no release gets the latest that is left.", "撤回后任何人都不能再查询该版本；未指定版本的查询使用剩下的最新版本。")),
    field(t("Release", "版本"), version), field(t("Reason", "原因"), reason),
  ], t("Withdraw", "撤回"), async () => {
    await post(`/semantic/models/${part(code)}/withdraw`, { version: version.value, reason: reason.value });
    refresh(toast(t(`Release ${version.value} is withdrawn.`, `版本 ${version.value} 已撤回。`)));
  });
}

export function releasesCard({ code, versions }, isOwner) {
  const title = t("Releases", "发布版本");
  const withdrawing = isOwner && versions.length > 0 && button("", t("Withdraw…", "撤回…"), () => withdraw(code, versions));
  if (versions.length < 2) {
    return card(title, empty("history", versions.length ? t(`Release ${versions[0]} is the only one`, `目前只有版本 ${versions[0]}`) : t("No release", "没有发布的版本"),
      t("With two releases, their differences show here.", "有两个版本之后，这里会显示它们的差异。")), withdrawing);
  }
  const body = slot();
  const compare = () => body.load(async () => {
    const changes = await get(`/semantic/models/${part(code)}/diff`, { before: before.value, after: after.value });
    return changes.length ? changesTable(changes) : empty("tick", t("No difference", "没有差异"));
  });
  const version = (value, label) => versionChoice(versions, { value, "aria-label": label, onchange: compare });
  const [before, after] = [version(versions.at(-2), t("Before", "较早的版本")), version(versions.at(-1), t("After", "较新的版本"))];
  compare();
  return card(title, body, before, "→", after, withdrawing);
}
