// The light in the side bar. It shows what the server last said, or that it did not answer.
import { call, session } from "./api.js";
import { fill, h } from "./dom.js";
import { count, t, term, toneOf } from "./words.js";

const SECONDS_TO_ANSWER = 20;
const EVERY = { usually: 15_000, unsettled: 1500 };
let timer;
let isDown = false;

function show(tone, text) {
  const state = document.querySelector(".side .state");
  if (state) fill(state, h(`span.dot.${tone}`), text);
}

function showDown(text = t("Server unreachable", "无法连接服务器")) {
  isDown = true;
  show("bad", text);
  checkLater();
}

function checkLater() {
  clearTimeout(timer);
  timer = setTimeout(watchHealth, isDown || session.health?.status === "loading" ? EVERY.unsettled : EVERY.usually);
}

export async function showHealth() {
  const health = await call("GET", "/health", undefined, { seconds: SECONDS_TO_ANSWER }).catch((error) => {
    if (error.rule !== "unreachable") showDown(t("Server failing", "服务器故障"));
    throw error;
  });
  [session.health, isDown] = [health, false];
  if (health.warehouses.length) show("bad", t("Warehouse unavailable", "数据仓库不可用"));
  else show(toneOf(health.status), [term(health.status), count(health.tables, "table", "tables", "张表")].join(" · "));
  return health;
}

/** This is also how an idle tab learns that its user was demoted or disabled. */
export async function watchHealth() {
  if (!session.me) return;
  if (!document.hidden) await showHealth().catch(() => {});
  checkLater();
}

addEventListener("unreachable", () => showDown());
addEventListener("focus", watchHealth);
document.addEventListener("visibilitychange", watchHealth);
