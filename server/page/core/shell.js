// The side bar, and the sign-in screen.
import { link, may, session } from "./api.js";
import { button, dialog, field, form, iconButton, submit } from "./controls.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";
import { signIn, signOut } from "./identity.js";
import { failure, notice } from "./parts.js";
import { switchLanguage, t, term } from "./words.js";

const sections = () => [
  [t("Matching", "资产匹配"), [
    ["match", "match", t("New match", "新建匹配"), "use"],
    ["history", "history", t("History", "历史记录"), "use"],
    ["catalog", "catalog", t("Catalog", "数据目录"), "use"],
    ["labelling", "label", t("Labelling", "标注与校准"), "label"],
  ]],
  [t("Semantic layer", "语义层"), [
    ["query", "chart", t("Query", "指标查询"), "use"],
    ["nodes", "layers", t("Modelling", "语义建模"), "inspect"],
    ["graph", "graph", t("Join graph", "关系图"), "inspect"],
    ["review", "shield", t("Review and publish", "审核与发布"), "inspect"],
    ["upstream", "upstream", t("Upstream changes", "上游变更"), "inspect"],
    ["log", "list", t("Query log", "查询日志"), "use"],
  ]],
  [t("Access", "接入"), [
    ["users", "user", may("administer") ? t("Users and tokens", "用户与令牌") : t("My tokens", "我的令牌"), "use"],
    ["api", "code", t("REST and MCP", "REST 与 MCP"), "use"],
  ]],
];

const brand = () => [h("img", { src: "/page/icon.svg", alt: "", width: 28, height: 28 }), "assetmatch"];

function languageButton(redraw) {
  const onclick = () => {
    switchLanguage();
    redraw();
  };
  return h("button.quiet", { type: "button", lang: t("zh", "en"), onclick }, t("中文", "EN"));
}

const leave = () => signOut().catch((error) => {
  const errors = h("div", failure(error));
  dialog(t("You are still signed in", "尚未退出登录"), h(".stack", errors,
    notice("warn", t("Only the server can end a sign-in. To leave without it, delete this site's cookies in the browser.", "只有服务器才能结束登录。如需立即离开，请在浏览器中删除本站的 Cookie。")),
    h("footer.row", button("primary", t("Try again", "重试"), signOut, errors))));
});

export function shell(main, redraw) {
  const item = ([name, picture, label, right]) => may(right) && h("a", { href: link(name), "data-view": name }, icon(picture), label);
  return h(".shell",
    h("button.skip", { onclick: () => main.querySelector("h1")?.focus() }, t("Skip to the content", "跳到正文")),
    h("aside.side",
      h("a.brand", { href: link("match") }, brand()),
      h("nav", sections().map(([title, items]) => [h("h2", title), items.map(item)])),
      h("footer",
        h("a.state", { href: link("health") }, t("Status", "运行状态")),
        h(".who", h("p", session.me.name, h("small", term(session.me.role))), languageButton(redraw),
          iconButton("leave", t("Sign out", "退出登录"), leave)))),
    main);
}

export function signInScreen(redraw, error) {
  const token = h("input", { type: "password", required: true, autocomplete: "off", placeholder: "am_…" });
  const errors = h("div", error && failure(error));
  queueMicrotask(() => token.focus());
  return h(".gate-screen", form("stack", () => signIn(token.value.trim().split("token=").pop()).then(redraw), errors,
    h(".row", h("h1.brand.grow", brand()), languageButton(redraw)),
    h("p.soft", t("Find the tables that serve a requirement, and get numbers with their definitions.", "找到能支撑需求的表，取到带口径的数。")),
    field(t("Token", "访问令牌"), token), errors, submit(t("Sign in", "登录")),
    h("small", t("No token? Ask an admin, or run ", "还没有令牌？请联系管理员，或运行 "), h("code", "assetmatch token create USER"))));
}
