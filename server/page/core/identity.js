// Who is signed in. When that changes, here or in another tab, the page starts afresh.
import { call, session } from "./api.js";
import { toast } from "./controls.js";
import { t } from "./words.js";

const SECONDS_TO_SIGN_OUT = 10;
const otherTabs = new BroadcastChannel("identity");

/** A new load leaves nothing of one user's or role's for the next: no content, typed text or address. */
export function startAfresh(rule) {
  if (rule === "user_changed") sessionStorage.setItem("changed", "yes");
  session.me = null;
  document.body.replaceChildren();
  history.replaceState(null, "", "/");
  location.reload();
}

export function sayWhyAfresh() {
  if (!sessionStorage.getItem("changed")) return;
  sessionStorage.removeItem("changed");
  toast(t("The signed-in user or their role changed, so this page started afresh.", "登录用户或其角色已变更，页面已重新加载。"));
}

export async function signIn(token) {
  if (!/^[\w-]+$/.test(token)) throw new Error(t("That is not a token. It begins with am_.", "这不是令牌。令牌以 am_ 开头。"));
  session.me = await call("POST", "/sign-in", undefined, { headers: { Authorization: `Bearer ${token}` } });
  otherTabs.postMessage(session.me);
}

/** Whoever the cookie is for. Only the server can drop it, so this fails while the server is down. */
export async function signOut() {
  await call("POST", "/sign-out", undefined, { headers: {}, seconds: SECONDS_TO_SIGN_OUT }).catch((error) => {
    if (error.rule !== "unauthenticated") throw error;
  });
  otherTabs.postMessage(null);
  startAfresh();
}

otherTabs.onmessage = ({ data: now }) => {
  if (now?.name === session.me?.name && now?.role === session.me?.role) return;
  if (session.me) startAfresh(now && "user_changed");
  else location.reload();
};
addEventListener("userchanged", ({ detail }) => startAfresh(detail));
