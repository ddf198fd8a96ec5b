// A task's progress, until it is over.
import { get, part, post } from "../core/api.js";
import { button } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { card, failure, padded } from "../core/parts.js";
import { t } from "../core/words.js";
import { roundList } from "./evidence.js";

const stageName = ({ state, progress }) => (state === "queued" ? t("Waiting for its turn", "排队中") : new Map([
  ["Starting", t("Loading the index", "正在加载索引")],
  ["Reading requirements", t("Reading the files", "正在读取文件")],
  ["Matching", t("Retrieving and reviewing", "正在检索与评审")],
]).get(progress.stage) ?? progress.stage);

export const isOver = ({ state }) => state !== "queued" && state !== "running";

/** `ended` is called unless the task fails, or the user has gone elsewhere. */
export function taskCard(task, stopLabel, ended) {
  const [body, path] = [h(".stack.tight", { role: "status" }), `/tasks/${part(task.task_id)}`];
  const stop = button("", stopLabel, () => post(`${path}/cancel`));
  const element = card("", padded(body, h("div", stop)));
  const follow = async () => {
    while (!isOver(task)) {
      const { done, total, requirement, rounds } = task.progress;
      fill(body, h(".row", h("b.grow", stageName(task)), total > 1 && h("small", `${done} / ${total}`)), h("progress", { max: total || 1, value: done }),
        rounds.length > 0 && [h("p.soft.clamp", requirement), h(".live", roundList(rounds))]);
      task = await get(path, { wait: 0.5 });
      if (!element.isConnected) return;
    }
    if (task.error) throw task.error;
    ended(task);
  };
  follow().catch((error) => fill(element, padded(failure(error))));
  return element;
}
