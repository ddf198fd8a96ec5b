// The first step: saying what is needed.
import { get, go, link, post } from "../core/api.js";
import { form, submit } from "../core/controls.js";
import { h } from "../core/dom.js";
import { card, heading, padded } from "../core/parts.js";
import { t } from "../core/words.js";
import { conversationTable } from "./history.js";
import { asForm, picker, steps } from "./picker.js";
import { isOver } from "./task.js";

const given = { text: "", files: [] };

const examples = () => t(
  ["Daily store sales: date, store name, order count, order amount", "Refund amount by product category last month"],
  ["门店销售日报：统计日期、门店名称、订单量、订单金额", "上个月各商品类目的退款金额"],
);

// What is read, or fails, within a few seconds needs no view of its own, and a failure leaves the form as it is.
async function read() {
  const data = asForm(given);
  data.set("wait", 5);
  const reply = await post("/parse", data);
  if (reply.error) throw reply.error;
  Object.assign(given, { text: "", files: [] });
  if (isOver(reply)) go("draft", reply.session_id);
  else go("reading", reply.task_id);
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
