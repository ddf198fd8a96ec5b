// Users, their roles, and tokens.
import { call, get, may, part, post, refresh } from "../core/api.js";
import { button, copy, dialog, field, form, select, submit, toast } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { card, heading, named, notice, pill, table } from "../core/parts.js";
import { t, term, when } from "../core/words.js";

const ROLES = ["analyst", "modeller", "reviewer", "admin"];

const rightsOf = (role) => ({
  analyst: t("Matches and queries", "匹配、查询"), modeller: t("Also edits and publishes models", "另可编辑、发布模型"),
  reviewer: t("Also approves, publishes and labels", "另可审核、发布、标注"), admin: t("Everything, and sees every model", "全部权限，可见所有模型"),
})[role];

function issued({ token }) {
  const secret = (label, text) => field(label, h(".row", h("code.secret.grow", text), button("", [icon("copy"), t("Copy", "复制")], () => copy(text))));
  return h(".stack", notice("warn", t("This is shown only once. Only its hash is kept.", "令牌只显示这一次，服务器只保存它的哈希。")),
    secret(t("Token", "令牌"), token), secret(t("Sign-in link", "登录链接"), `${location.origin}/#token=${token}`));
}

function newToken(name) {
  const [user, label] = [h("input", { required: true, maxlength: 64, value: name }), h("input", { maxlength: 300 })];
  const [days, errors, body] = [h("input", { type: "number", min: 1, max: 3650, value: 90 }), h("div"), h("div")];
  const create = async () => {
    fill(body, issued(await post("/tokens", { user: user.value.trim(), label: label.value, days: Number(days.value) || null })));
    body.querySelector("button").focus();
    element.addEventListener("close", refresh);
  };
  const element = dialog(t("New token", "新建令牌"), fill(body, form("stack", create, errors,
    field(t("User (a new one becomes an analyst)", "用户（新用户默认为分析师）"), user), field(t("What it is for", "用途"), label),
    field(t("Days until it expires (empty: never)", "有效天数（留空表示永不过期）"), days), errors, h("footer.row", submit(t("Create", "创建"))))));
}

function roleSelect({ name, role }) {
  const onchange = ({ target }) => call("PUT", "/users", { name, role: target.value }).catch((error) => toast(error.message)).then(refresh);
  return select(ROLES.map((one) => [one, term(one)]), { value: role, "aria-label": t("Role of ", "角色：") + name, onchange });
}

function tokenState({ id, expires, revoked }) {
  if (revoked) return pill(t("Revoked", "已吊销"), "bad");
  if (expires && new Date(expires) < new Date()) return pill(t("Expired", "已过期"));
  const revoke = () => confirm(t("Revoke this token? It stops working at once.", "吊销这个令牌？它会立即失效。")) && call("DELETE", `/tokens/${part(id)}`).then(refresh);
  return button("danger", t("Revoke", "吊销"), revoke);
}

export async function usersView() {
  const isAdmin = may("administer");
  const [users, tokens] = await Promise.all([isAdmin && get("/users"), get("/tokens")]);
  return [
    heading(isAdmin ? t("Users and tokens", "用户与令牌") : t("My tokens", "我的令牌"), t("There are no passwords. A token signs in to the page, REST and MCP.", "没有密码。页面、REST 和 MCP 都用令牌登录。"),
      isAdmin && button("primary", [icon("plus"), t("New user or token", "新建用户或令牌")], () => newToken(""))),
    isAdmin && card(t("Users", "用户"), table(users, [t("User", "用户"), (one) => h("b", one.name)], [t("Role", "角色"), roleSelect],
      [t("May", "权限"), (one) => h("span.soft", rightsOf(one.role))], ["", (one) => button("", t("New token", "新建令牌"), () => newToken(one.name)), "number"])),
    card(t("Tokens", "令牌"), table(tokens, [t("Token", "令牌"), (one) => named(one.label, one.id)], [t("User", "用户"), (one) => one.user],
      [t("Created", "创建时间"), (one) => when(one.created)], [t("Expires", "过期时间"), (one) => (one.expires ? when(one.expires) : t("Never", "永不过期"))], ["", tokenState, "number"])),
  ];
}
