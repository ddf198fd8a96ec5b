import { get, link } from "../core/api.js";
import { h } from "../core/dom.js";
import { badge, card, empty, heading, pill, table } from "../core/parts.js";
import { t, term, toneOf, when } from "../core/words.js";

const A_PAGE = 50;

function outcome({ statuses }) {
  if (!statuses) return badge("draft");
  const counts = Object.entries(statuses);
  const isOne = counts.length === 1 && counts[0][1] === 1;
  return h(".row", counts.map(([status, number]) => pill(term(status) + (isOne ? "" : ` ${number}`), toneOf(status))));
}

export const conversationTable = (conversations) => table(conversations,
  [t("Requirement", "需求"), (one) => h("a", { href: link(one.run ? "session" : "draft", one.session_id) }, one.title)],
  [t("Outcome", "结论"), outcome],
  [t("Updated", "更新时间"), (one) => h("span.soft.nowrap", when(one.updated)), "number"]);

export async function historyView(from = 0) {
  const offset = Number(from);
  const found = await get("/sessions", { limit: A_PAGE + 1, offset });
  const start = h("a.button.primary", { href: link("match") }, t("New match", "新建匹配"));
  return [
    heading(t("History", "历史记录"), t("Your conversations. Nobody else sees them here.", "你的对话记录，其他用户看不到。")),
    card("", found.length ? conversationTable(found.slice(0, A_PAGE))
      : empty("history", t("Nothing yet", "还没有记录"), t("Each requirement that you match is kept here.", "匹配过的需求都会保存在这里。"), start)),
    h(".row",
      offset > 0 && h("a.button", { href: link("history", Math.max(offset - A_PAGE, 0)) }, t("Newer", "上一页")),
      found.length > A_PAGE && h("a.button", { href: link("history", offset + A_PAGE) }, t("Older", "下一页"))),
  ];
}
