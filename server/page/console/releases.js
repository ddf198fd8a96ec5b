// What differs between two releases.
import { get, part } from "../core/api.js";
import { select, slot } from "../core/controls.js";
import { h } from "../core/dom.js";
import { badge, card, empty, table } from "../core/parts.js";
import { t } from "../core/words.js";

const shown = (value) => (value == null ? "–" : typeof value === "string" ? value : JSON.stringify(value));

const keyChanges = ({ keys }) => Object.entries(keys).map(([key, [was, now]]) =>
  h("p", h("small", key), " ", h("code.was", shown(was)), " → ", h("code.now", shown(now))));

export function releasesCard({ code, versions }) {
  const title = t("Releases", "发布版本");
  if (versions.length < 2) {
    return card(title, empty("history", versions.length ? t(`Release ${versions[0]} is the only one`, `目前只有版本 ${versions[0]}`) : t("No release yet", "还没有发布"),
      t("With two releases, their differences show here.", "有两个版本之后，这里会显示它们的差异。")));
  }
  const body = slot();
  const compare = () => body.load(async () => {
    const changes = await get(`/semantic/models/${part(code)}/diff`, { before: before.value, after: after.value });
    return changes.length ? table(changes, [t("Node", "节点"), (one) => h("code", one.node)], [t("Change", "变化"), (one) => badge(one.change)], ["", keyChanges])
      : empty("tick", t("No difference", "没有差异"));
  });
  const version = (value, label) => select(versions.map((one) => [one, t("Release ", "版本 ") + one]), { value, "aria-label": label, onchange: compare });
  const [before, after] = [version(versions.at(-2), t("Before", "较早的版本")), version(versions.at(-1), t("After", "较新的版本"))];
  compare();
  return card(title, body, before, "→", after);
}
