// Pieces that do something, with their busy and failed states.
import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { failure, loading } from "./parts.js";
import { t } from "./words.js";

export function toast(text) {
  const element = document.getElementById("toasts").appendChild(h("p", text));
  setTimeout(() => element.remove(), 4000);
}

/** Marks `control` as busy without disabling it, which would lose the keyboard's place. */
async function attempt(control, work, errors) {
  if (control.ariaBusy === "true") return;
  control.ariaBusy = "true";
  errors?.replaceChildren();
  try {
    await work();
  } catch (error) {
    if (errors) fill(errors, failure(error)).scrollIntoView({ block: "nearest" });
    else toast(error.message);
  } finally {
    control.ariaBusy = "false";
  }
}

export function button(kind, label, work, errors) {
  const element = h(`button.${kind}`, { type: "button", onclick: () => attempt(element, work, errors) }, label);
  return element;
}

export const iconButton = (picture, label, onclick) =>
  h("button.quiet", { type: "button", title: label, "aria-label": label, onclick }, icon(picture));

export const submit = (...label) => h("button.primary", { type: "submit" }, label);

/** Ctrl-Enter submits from a text area too. A failure shows in `errors`. */
export function form(kind, work, errors, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    attempt(element.querySelector("[type=submit]") ?? element, work, errors);
  };
  const onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && element.requestSubmit();
  const element = h(`form.${kind}`, { onsubmit, onkeydown }, children);
  return element;
}

export const field = (label, control, kind = "") => h(`label.field.${kind}`, h("span", label), control);
export const group = (label, ...children) =>
  h(".field", { role: "group", "aria-label": label }, h("span", label), h(".row", children));
export const choice = (label, properties, tone = "") => h(`label.choice.${tone}`, h("input", { type: "checkbox", ...properties }), label);

/** Each option is a value and its label. */
export const select = (options, properties = {}) =>
  h("select", properties, options.map(([value, label]) => h("option", { value }, label)));

/** A box for each text, and an empty one for the next, so that no character parts them. Untouched texts stay as they are. */
export function textList(label, given, changed) {
  const [element, texts] = [h(".row.texts"), [...given]];
  const add = (at) => {
    const oninput = () => {
      texts[at] = box.value.trim() || undefined;
      if (box === element.lastChild) add(at + 1);
      changed(texts.filter((text) => text !== undefined));
    };
    const box = h("input", { value: texts[at], "aria-label": `${label} ${at + 1}`, placeholder: at < given.length ? null : t("Add one", "添加一项"), oninput });
    element.append(box);
  };
  for (let at = 0; at <= given.length; at++) add(at);
  return element;
}

/** Asks first. The dialog closes once `work` has ended well, and shows its failure otherwise. */
export function confirmation(title, about, label, work) {
  const errors = h("div");
  const element = dialog(title, h(".stack", about, errors, h("footer.row",
    button("primary", label, () => work().then(() => element.close()), errors), button("", t("Cancel", "取消"), () => element.close()))));
}

export function dialog(title, body, kind = "") {
  const close = iconButton("cross", t("Close", "关闭"), () => element.close());
  const element = h(`dialog.${kind}`, { "aria-label": title, onclose: () => element.remove() },
    h("header", h("h2", title), close), h(".padded", body));
  document.body.appendChild(element).showModal();
  element.querySelector("input:enabled:not([readonly]), textarea:enabled")?.focus();
  return element;
}

/** A place that shows what `load` gives. Of several loads, only the last one to start is shown. */
export function slot(load) {
  const element = h(".stack");
  let latest = 0;
  element.load = async (content) => {
    const mine = ++latest;
    const timer = setTimeout(() => mine === latest && fill(element, loading()), element.firstChild ? 200 : 0);
    const retry = () => h("div", button("", t("Try again", "重试"), () => element.load(content)));
    const shown = await content().catch((error) => [failure(error), !error.allowed?.length && retry()]);
    clearTimeout(timer);
    if (mine === latest) fill(element, shown);
  };
  if (load) element.load(load);
  return element;
}

export async function copy(text) {
  // Over plain HTTP from another machine, a page has no clipboard.
  if (!navigator.clipboard) return toast(t("Select the text, and copy it.", "请选中文本后复制。"));
  await navigator.clipboard.writeText(text);
  toast(t("Copied.", "已复制。"));
}

export const sqlBlock = (sql) => h(".sql", h("pre", { tabindex: 0 }, sql), iconButton("copy", t("Copy", "复制"), () => copy(sql)));
