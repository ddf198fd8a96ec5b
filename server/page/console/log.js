// The query log, a page at a time.
import { get, link } from "../core/api.js";
import { button, field, select, slot } from "../core/controls.js";
import { h } from "../core/dom.js";
import { badge, card, empty, heading, pill, table, tabs } from "../core/parts.js";
import { count, t, term, valueList, when } from "../core/words.js";
import { ranking } from "./answer.js";

const PAGE = 50;
const TYPING_PAUSE = 250;

// An intent is logged as JSON with every key, and the empty ones only get in the way.
function brief({ call, request }) {
  if (call !== "intent") return request;
  try {
    const intent = JSON.parse(request);
    const { metrics, dimensions, filters, start, end, grain } = intent;
    const where = filters.map((one) => `${one.dimension} ${one.op} ${valueList(one.values)}`);
    return [metrics.join(", "), [grain, ...dimensions].filter(Boolean).join(", "), start && `${start} – ${end}`, ...where, intent.order_by && ranking(intent)].filter(Boolean).join(" · ");
  } catch {
    return request; // A malformed one is shown as it was sent.
  }
}

const outcome = (one) => (["ok", "explained"].includes(one.outcome) ? badge(one.outcome) : pill(one.outcome, "bad"));

const entryTable = (entries) => table(entries,
  [t("When", "时间"), (one) => h("span.soft", when(one.at)), "nowrap"], [t("User", "用户"), (one) => one.principal, "nowrap"],
  [t("Call", "方式"), (one) => term(one.call), "nowrap"], [t("Model", "模型"), (one) => `${one.model} ${one.release}`, "nowrap"],
  [t("Request", "请求"), (one) => h("span.clamp", { title: one.sql || one.request }, brief(one))], [t("Outcome", "结果"), outcome],
  [t("Rows", "行数"), (one) => one.rows, "number"], ["ms", (one) => one.milliseconds, "number"]);

function extent({ total, selected }, offset, shown) {
  const range = `${(offset + 1).toLocaleString("en")}–${(offset + shown).toLocaleString("en")}`;
  const calls = count(selected, "call", "calls", "次调用");
  const all = selected < total ? t(`, of ${total.toLocaleString("en")} in all`, `（全部 ${total.toLocaleString("en")} 次）`) : "";
  return (shown ? t(`${range} of ${calls}`, `第 ${range} 条，共 ${calls}`) : calls) + all;
}

export async function logView(which = "all") {
  const selection = { zero_hits: which === "missed" };
  const { total, users, models, calls, outcomes } = await get("/semantic/log/summary");
  const [body, notice] = [slot(), h("span.grow.soft", { role: "status" })];
  let [offset, latest, timer] = [0, 0];
  const show = (from) => body.load(async () => {
    const mine = ++latest;
    const [summary, entries] = await Promise.all([get("/semantic/log/summary", selection), get("/semantic/log", { ...selection, limit: PAGE, offset: from })]);
    if (mine === latest) {
      offset = from;
      notice.textContent = extent(summary, offset, entries.length);
      [newer.disabled, older.disabled] = [offset === 0, offset + PAGE >= summary.selected];
    }
    return card("", entries.length ? entryTable(entries) : empty("list", total ? t("No call matches", "没有符合条件的调用") : t("Nothing is logged yet", "还没有日志")));
  });
  const newer = button("", t("Newer", "较新"), () => show(offset - PAGE));
  const older = button("", t("Older", "较早"), () => show(offset + PAGE));
  const bound = (key) => ({
    oninput: ({ target }) => {
      selection[key] = target.value;
      clearTimeout(timer);
      timer = setTimeout(() => show(0), TYPING_PAUSE);
    },
  });
  const oneOf = (label, key, values, name = String) => field(label, select([["", t("Any", "不限")], ...values.map((one) => [one, name(one)])], bound(key)));
  await show(0);
  return [
    heading(t("Query log", "查询日志"), t("Every query and search, refused ones too. It holds no rows.", "记录每次查询和搜索，包括被拒绝的；不保存结果数据。")),
    tabs([["all", link("log"), t("All", "全部")], ["missed", link("log", "missed"), t("Words that no model has", "模型未覆盖的说法")]], which),
    h(".row.low.selection",
      oneOf(t("User", "用户"), "user", users), oneOf(t("Model", "模型"), "model", models),
      oneOf(t("Call", "方式"), "call", calls, term), oneOf(t("Outcome", "结果"), "outcome", outcomes, term),
      field(t("From (UTC)", "开始日期（UTC）"), h("input", { type: "date", max: "9999-12-31", ...bound("since") })),
      field(t("To (UTC)", "结束日期（UTC）"), h("input", { type: "date", max: "9999-12-31", ...bound("until") })),
      field(t("Request contains", "请求包含"), h("input", { type: "search", maxlength: 2000, ...bound("text") }), "grow")),
    h(".row", notice, newer, older), body,
  ];
}
