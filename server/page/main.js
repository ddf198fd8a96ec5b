// Signing in, and showing the view that the address names.
import { healthView } from "./admin/health.js";
import { referenceView } from "./admin/reference.js";
import { usersView } from "./admin/users.js";
import { graphView } from "./console/graph.js";
import { logView } from "./console/log.js";
import { nodesView } from "./console/nodes.js";
import { queryView } from "./console/query.js";
import { reviewView } from "./console/review.js";
import { upstreamView } from "./console/upstream.js";
import { get, link, session } from "./core/api.js";
import { slot } from "./core/controls.js";
import { fill, h } from "./core/dom.js";
import { sayWhyAfresh, signIn } from "./core/identity.js";
import { watchHealth } from "./core/light.js";
import { empty } from "./core/parts.js";
import { shell, signInScreen } from "./core/shell.js";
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

function draw(error) {
  document.documentElement.lang = t("en", "zh-CN");
  fill(app, session.me ? shell(h("main", fill(content)), draw) : signInScreen(draw, error));
  if (!session.me) return;
  watchHealth();
  sayWhyAfresh();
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

// A sign-in link may be another user's, who must find nothing of this one's in memory.
addEventListener("hashchange", () => (location.hash.startsWith("#token=") ? location.reload() : session.me && showView(true)));
addEventListener("refresh", () => showView(false));
start();
