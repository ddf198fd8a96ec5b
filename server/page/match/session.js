// The steps that wait for a task, and the conversation's results.
import { download, get, link, part } from "../core/api.js";
import { button } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { heading, notice } from "../core/parts.js";
import { count, t } from "../core/words.js";
import { batch } from "./batch.js";
import { draftView } from "./draft.js";
import { steps } from "./picker.js";
import { resultView } from "./result.js";
import { taskCard } from "./task.js";

export async function readingView(id) {
  const task = await get(`/tasks/${part(id)}`);
  const ended = ({ state, session_id }) => location.replace(state === "done" ? link("draft", session_id) : link("match"));
  return [
    steps(0),
    heading(t("Reading the files…", "正在读取文件……"), t("You can leave this page. The draft will be in History.", "可以离开此页，草稿会保存在历史记录里。"),
      h("a.button", { href: link("match") }, t("Start again", "重新开始"))),
    taskCard(task, t("Stop", "停止"), ended),
  ];
}

export async function taskView(id) {
  const task = await get(`/tasks/${part(id)}`);
  const ended = ({ session_id }) => location.replace(link("session", session_id));
  return [
    steps(2),
    heading(t("Matching…", "正在匹配……"), t("You can leave this page. The results will be in History.", "可以离开此页，结果会保存在历史记录里。")),
    taskCard(task, t("Stop, and show the best so far", "停止并查看已有结果"), ended),
  ];
}

export async function sessionView(id) {
  const { conversation, results } = await get(`/sessions/${part(id)}`);
  if (!results.length) return draftView(id);
  const body = h(".stack");
  const show = (all, first) => fill(body, batch(all, (result) => [
    all.length > 1 && h("h2", result.title || result.text),
    resultView(id, result, conversation.judged, (next) => {
      show(next.results, all.indexOf(result));
      body.querySelector("form input").focus({ preventScroll: true });
    }),
  ], first));
  const report = (format, label) => conversation.judged &&
    button("", [icon("download"), label], () => download("GET", `/sessions/${part(id)}/report?format=${format}`));
  const isOne = results.length === 1;
  return [
    steps(3),
    heading(isOne ? conversation.title : count(results.length, "", "requirements", "个需求"), results[0].source !== "--text" && isOne && results[0].source,
      h("a.button", { href: link("draft", id) }, t("Edit the draft", "修改草稿")), report("xlsx", "Excel"), report("html", "HTML")),
    conversation.failures.map(({ message }) => notice("bad", message)),
    show(results, 0),
  ];
}
