// Users, their roles, and tokens.
import { call, get, may, part, post, refresh } from "../core/api.js";
import { button, confirmation, copy, dialog, field, form, submit } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { badge, card, heading, named, notice, pill, table } from "../core/parts.js";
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

/** Choosing changes nothing, since arrow keys choose. The button does. */
function changeRole({ name, role }) {
  const errors = h("div");
  const option = (one) => h("label.check", h("input", { type: "radio", name: "role", value: one, checked: one === role }), h("b", term(one)), h("span.soft", rightsOf(one)));
  const save = () => call("PUT", "/users", { name, role: element.querySelector(":checked").value }).then(refresh);
  const element = dialog(t(`Role of ${name}`, `${name} 的角色`), form("stack", save, errors,
    h(".stack.tight", { role: "radiogroup", "aria-label": t("Role", "角色") }, ROLES.map(option)), errors,
    h("footer.row", submit(t("Change the role", "修改角色")), button("", t("Cancel", "取消"), () => element.close()))));
  element.querySelector(":checked").focus();
}

function actions(user) {
  const { name, state } = user;
  const path = `/users/${part(name)}`;
  const disable = () => confirmation(t(`Disable ${name}?`, `停用 ${name}？`),
    t("All their tokens stop working at once, until you enable them again.", "该用户的所有令牌立即失效，重新启用后恢复。"),
    t("Disable", "停用"), () => post(`${path}/disable`).then(refresh));
  const remove = () => confirmation(t(`Remove ${name}?`, `移除 ${name}？`),
    t("This cannot be undone. All their tokens are revoked, and nobody can have the name again. The log and approvals keep it.", "此操作不可撤销。该用户的所有令牌将被吊销，这个名字不能再次使用；日志和审核记录仍保留该名字。"),
    t("Remove for good", "永久移除"), () => call("DELETE", path).then(refresh));
  return h(".row.end",
    state === "active" && button("", t("New token", "新建令牌"), () => newToken(name)), button("", t("Change role", "改角色"), () => changeRole(user)),
    state === "active" ? button("", t("Disable", "停用"), disable) : button("", t("Enable", "启用"), () => post(`${path}/enable`).then(refresh)),
    button("danger", t("Remove", "移除"), remove));
}

function revoke(id) {
  const send = (confirm) => call("DELETE", `/tokens/${part(id)}?confirm=${confirm}`).then(refresh);
  const warn = (error) => {
    if (error.rule !== "last_admin_token") throw error;
    confirmation(t("No admin could sign in after this", "吊销后将没有管理员能登录"),
      notice("warn", t("This is the admins' last token. Make another first, or a new one can only come from this command on the server: ", "这是管理员的最后一个令牌。请先新建一个，否则只能在服务器上运行："),
        h("code", "assetmatch token create USER --role admin")),
      t("Revoke it anyway", "仍然吊销"), () => send(true));
  };
  confirmation(t("Revoke this token?", "吊销这个令牌？"), t("It stops working at once.", "它会立即失效。"), t("Revoke", "吊销"), () => send(false).catch(warn));
}

function tokenState({ id, user, expires, revoked }, disabled) {
  if (revoked) return pill(t("Revoked", "已吊销"), "bad");
  if (expires && new Date(expires) < new Date()) return pill(t("Expired", "已过期"));
  return h(".row.end", disabled.includes(user) && badge("disabled"), button("danger", t("Revoke", "吊销"), () => revoke(id)));
}

export async function usersView() {
  const isAdmin = may("administer");
  const [users, tokens] = await Promise.all([isAdmin ? get("/users") : [], get("/tokens")]);
  const disabled = users.filter((one) => one.state === "disabled").map((one) => one.name);
  return [
    heading(isAdmin ? t("Users and tokens", "用户与令牌") : t("My tokens", "我的令牌"), t("There are no passwords. A token signs in to the page, REST and MCP.", "没有密码。页面、REST 和 MCP 都用令牌登录。"),
      isAdmin && button("primary", [icon("plus"), t("New user or token", "新建用户或令牌")], () => newToken(""))),
    isAdmin && card(t("Users", "用户"), table(users, [t("User", "用户"), (one) => h("b", one.name)],
      [t("Role", "角色"), (one) => h(".named", h("span", term(one.role)), h("small", rightsOf(one.role)))], [t("State", "状态"), (one) => badge(one.state)], ["", actions])),
    card(t("Tokens", "令牌"), table(tokens, [t("Token", "令牌"), (one) => named(one.label, one.id)], [t("User", "用户"), (one) => one.user],
      [t("Created", "创建时间"), (one) => when(one.created)], [t("Expires", "过期时间"), (one) => (one.expires ? when(one.expires) : t("Never", "永不过期"))],
      ["", (one) => tokenState(one, disabled), "number"])),
  ];
}
