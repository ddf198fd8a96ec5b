// The first step: saying what is needed.
import { get, go, link, post } from "../core/api.js";
import { form, submit } from "../core/controls.js";
import { h } from "../core/dom.js";
import { card, heading, padded } from "../core/parts.js";
import { t } from "../core/words.js";
import { conversationTable } from "./history.js";
import { asForm, picker, steps } from "./picker.js";

const given = { text: "", files: [] };

const examples = () => t(
  ["Daily store sales: date, store name, order count, order amount", "Refund amount by product category last month"],
  ["门店销售日报：统计日期、门店名称、订单量、订单金额", "上个月各商品类目的退款金额"],
);

async function read() {
  const { session_id, task_id } = await post("/parse", asForm(given));
  Object.assign(given, { text: "", files: [] });
  if (task_id) go("reading", task_id);
  else go("draft", session_id);
}

export async function askView() {
  const recent = await get("/sessions", { limit: 5 });
  const errors = h("div");
  const input = picker(given, t("Ask in words, or list the fields that you need…", "用一句话描述，或列出需要的字段……"));
  return [
    steps(0),
    heading(t("What data do you need?", "你需要什么数据？"),
      t("See which tables and fields serve it, and why, or that the catalog cannot.", "看看哪些表和字段能支撑这个需求、理由是什么；支撑不了也会明说。")),
    card("", padded(form("stack", read, errors, input, errors, h(".row",
      h(".row.grow", h("small", t("For example", "示例")),
        examples().map((words) => h("button.example", { type: "button", onclick: () => input.type(words) }, words))),
      h("small", "Ctrl ⏎"), submit(t("Read the requirement", "解析需求")))))),
    recent.length > 0 && card(t("Recent", "最近的需求"), conversationTable(recent), h("a", { href: link("history") }, t("All history", "全部记录"))),
  ];
}
