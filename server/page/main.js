// Signing in, and showing the view that the address names.
import { healthView } from "./admin/health.js";
import { referenceView } from "./admin/reference.js";
import { usersView } from "./admin/users.js";
import { graphView } from "./console/graph.js";
import { logView, upstreamView } from "./console/lists.js";
import { nodesView } from "./console/nodes.js";
import { queryView } from "./console/query.js";
import { reviewView } from "./console/review.js";
import { get, link, session } from "./core/api.js";
import { slot } from "./core/controls.js";
import { fill, h } from "./core/dom.js";
import { empty } from "./core/parts.js";
import { shell, showHealth, signIn, signInScreen } from "./core/shell.js";
import { t } from "./core/words.js";
import { askView } from "./match/ask.js";
import { catalogView } from "./match/catalog.js";
import { draftView } from "./match/draft.js";
import { historyView } from "./match/history.js";
import { labellingView } from "./match/labelling.js";
import { readingView, sessionView, taskView } from "./match/session.js";

const VIEWS = new Map(Object.entries({
  match: askView, reading: readingView, draft: draftView, task: taskView, session: sessionView, history: historyView,
  catalog: catalogView, labelling: labellingView, query: queryView, nodes: nodesView, graph: graphView,
  review: reviewView, upstream: upstreamView, log: logView, users: usersView, api: referenceView, health: healthView,
}));
const UNDER_MATCH = ["reading", "draft", "task", "session"];
const HEALTH_EVERY = 15_000;
const app = document.getElementById("app");
const content = slot();

const notFound = async () =>
  empty("search", t("There is no such page", "页面不存在"), "", h("a.button", { href: link("match") }, t("New match", "新建匹配")));

async function showView(arrived) {
  const [name, ...rest] = (location.hash.slice(2) || "match").split("/");
  const current = UNDER_MATCH.includes(name) ? "match" : name;
  for (const open of document.querySelectorAll("dialog")) open.close();
  for (const item of app.querySelectorAll("[data-view]")) item.ariaCurrent = item.dataset.view === current ? "page" : null;
  await content.load(async () => (VIEWS.get(name) ?? notFound)(...rest.map(decodeURIComponent)));
  document.title = [content.querySelector("h1")?.textContent, "assetmatch"].filter(Boolean).join(" · ");
  if (arrived) scrollTo(0, 0);
  (content.querySelector("[data-focus]") ?? content.querySelector("h1"))?.focus({ preventScroll: true });
}

let healthTimer;

async function checkHealth() {
  if (!document.hidden) await showHealth().catch(() => {});
  clearTimeout(healthTimer);
  healthTimer = setTimeout(checkHealth, session.health?.status === "loading" ? 1500 : HEALTH_EVERY);
}

function draw(error) {
  document.documentElement.lang = t("en", "zh-CN");
  fill(app, session.me ? shell(h("main", fill(content)), draw) : signInScreen(draw, error));
  if (!session.me) return;
  checkHealth();
  showView(true);
}

async function start() {
  const token = location.hash.match(/^#token=(.*)/)?.[1];
  // The token must not stay in the address bar or the history.
  if (token) history.replaceState(null, "", "/");
  try {
    if (token) await signIn(token);
    else session.me = await get("/me");
    draw();
  } catch (error) {
    draw((token || error.rule !== "unauthenticated") && error);
  }
}

addEventListener("hashchange", () => (location.hash.startsWith("#token=") ? start() : session.me && showView(true)));
addEventListener("refresh", () => showView(false));
// A reload leaves nothing of one user's in memory for the next.
addEventListener("signedout", () => location.reload());
start();
