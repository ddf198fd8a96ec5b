// Calling the server. Every failure becomes an Error with the server's `rule` and `allowed`.
import { h } from "./dom.js";
import { t } from "./words.js";

export const session = { me: null, health: null };
export const may = (right) => session.me.rights.includes(right);

// Tabs share a cookie. The server refuses a tab that was drawn for another user or role, and the tab starts afresh.
const asDrawn = () => (session.me ? { "Assetmatch-Expected-User": encodeURIComponent(`${session.me.role}:${session.me.name}`) } : {});

async function send(method, path, body, { headers = asDrawn(), seconds } = {}) {
  const isJson = body?.constructor === Object;
  const options = { method, body: isJson ? JSON.stringify(body) : body, headers, signal: seconds && AbortSignal.timeout(seconds * 1000) };
  if (isJson) headers["Content-Type"] = "application/json";
  const response = await fetch(`/api${path}`, options).catch(() => {
    dispatchEvent(new Event("unreachable"));
    throw Object.assign(new Error(t("The server cannot be reached. Check that it is running.", "无法连接服务器，请确认服务仍在运行。")), { rule: "unreachable" });
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  if (session.me && (response.status === 401 || error?.rule === "user_changed")) dispatchEvent(new CustomEvent("userchanged", { detail: error?.rule }));
  throw Object.assign(new Error(error?.message ?? `HTTP ${response.status}`), error);
}

// A whole number too long for JavaScript stays as its digits, never rounded.
const exact = (_, value, context) =>
  Number.isInteger(value) && !Number.isSafeInteger(value) && /^-?\d+$/.test(context?.source) ? context.source : value;

export const call = async (...request) => JSON.parse(await (await send(...request)).text(), exact);

export const get = (path, query = {}) =>
  call("GET", `${path}?${new URLSearchParams(Object.entries(query).filter(([, value]) => value != null && value !== ""))}`);

export const post = (path, body = {}) => call("POST", path, body);

export async function download(method, path, body) {
  const response = await send(method, path, body);
  const href = URL.createObjectURL(await response.blob());
  h("a", { href, download: response.headers.get("Content-Disposition").split('"')[1] }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** For a part of a path or of the page's own address. */
export const part = encodeURIComponent;
export const go = (...parts) => (location.hash = link(...parts));
export const link = (...parts) => `#/${parts.map(part).join("/")}`;
export const refresh = () => dispatchEvent(new Event("refresh"));
