// Text and files for a requirement: typed, chosen, dropped or pasted.
import { session } from "../core/api.js";
import { iconButton } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { t } from "../core/words.js";

/** `given` is `{text, files}`, and is kept up to date. */
export function picker(given, placeholder) {
  const chosen = h("span.row");
  const show = () => fill(chosen, given.files.map((file, at) =>
    h("span.pill.info", file.name, iconButton("cross", t("Remove ", "移除 ") + file.name, () => show(given.files.splice(at, 1))))));
  const add = (files) => show(given.files.push(...files));
  const input = h("input", { type: "file", multiple: true, hidden: true, onchange: () => { add(input.files); input.value = ""; } });
  const text = h("textarea", {
    placeholder, value: given.text, maxlength: 50_000, "data-focus": true, "aria-label": t("Requirement", "需求"),
    oninput: () => (given.text = text.value),
  });
  const dragging = (on) => (event) => {
    event.preventDefault();
    element.classList.toggle("dragging", on);
  };
  const element = h(".ask.stack.tight", {
    ondragover: dragging(true),
    ondragleave: dragging(false),
    ondrop: (event) => {
      dragging(false)(event);
      add(event.dataTransfer.files);
    },
    // Cells copied from a spreadsheet come as text and as a picture; the text is the exact one.
    onpaste: ({ clipboardData }) => clipboardData.getData("text") || add(clipboardData.files),
  }, text, h(".drop",
    h("button", { type: "button", onclick: () => input.click() }, icon("upload"), t("Choose files", "选择文件")),
    t("or drop a workbook, Word or PDF file here, or paste a screenshot", "或把 Excel、Word、PDF 拖到这里，也可以直接粘贴截图"), chosen, input));
  show();
  element.type = (words) => {
    given.text = text.value = words;
    text.focus();
  };
  return element;
}

export function asForm({ text, files }) {
  if (!text.trim() && !files.length) throw new Error(t("Describe the requirement, or add a file.", "请描述需求，或添加文件。"));
  const limit = session.health?.max_upload_bytes ?? Infinity;
  if (files.reduce((sum, file) => sum + file.size, 0) > limit) {
    throw new Error(t(`The files come to more than ${limit / 1e6} MB. Send fewer.`, `文件合计超过 ${limit / 1e6} MB，请分批上传。`));
  }
  const data = new FormData();
  data.set("text", text);
  for (const file of files) data.append("files", file);
  return data;
}

export function steps(current) {
  const names = [t("Describe", "描述需求"), t("Correct the draft", "确认草稿"), t("Match", "匹配评审"), t("Compare plans", "比较方案")];
  return h("ol.steps", names.map((name, at) => h("li", { "aria-current": at === current && "step" }, name)));
}
