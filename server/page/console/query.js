// The query panel: a question in words, or an intent built by hand.
import { get, link, part, post } from "../core/api.js";
import { form, slot, submit } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { card, empty, failure, heading, notice, pill, tabs } from "../core/parts.js";
import { t } from "../core/words.js";
import { answerView } from "./answer.js";
import { builder } from "./builder.js";

export async function queryView(chosen) {
  const models = (await get("/semantic/models")).filter((one) => one.versions.length);
  const top = (...beside) => heading(t("Query", "指标查询"), t("Numbers by approved definitions, each with its statement.", "按审核过的口径取数，每个结果都附带口径说明。"), beside);
  if (!models.length) {
    const reasons = (await get("/semantic/readiness")).blockers.filter((one) => one.rule !== "nothing_published");
    if (reasons.length) return [top(), reasons.map((one) => notice("bad", one.message))];
    return [top(), card("", empty("chart", t("No model is released", "还没有已发布的模型"), t("Once a model that you may see is published, you can query it here.", "有权查看的模型发布之后，就可以在这里查询。")))];
  }
  const model = chosen ?? models[0].code;
  const release = await get(`/semantic/models/${part(model)}`);
  const [result, built] = [slot(), h("div")];
  const manual = h("details.padded", { open: true }, h("summary", t("Or choose metrics and dimensions", "或者手动选择指标和维度")), built);
  const run = (asked) => result.load(async () => {
    try {
      const answer = await post("/semantic/query", { model, ...asked });
      if (asked.question) fill(built, builder(release, answer.intent, run));
      if (asked.question) manual.open = false;
      return answerView(answer);
    } catch (error) {
      return failure(error);
    }
  });
  fill(built, builder(release, {}, run));
  fill(result, empty("chart", t("Your numbers will show here", "结果会显示在这里"), t("A request needs a metric and, unless the metric has no date, a time window.", "一次查询需要至少一个指标；指标带日期时还需要时间范围。")));
  const [metric, dimension] = [release.indicators[0], release.dimensions[0]].map((node) => node && t(node.name, node.aliases?.[0] ?? node.name) || node?.code);
  const question = h("input.grow", {
    required: true, maxlength: 2000, "data-focus": true, "aria-label": t("Question", "问题"),
    placeholder: metric && dimension && t(`Ask, as in: ${metric} by ${dimension} last month`, `直接提问，例如：上个月各${dimension}的${metric}`),
  });
  return [
    top(pill(`${release.model.name} · ${t("release", "版本")} ${release.model.version}`, "info")),
    models.length > 1 && tabs(models.map((one) => [one.code, link("query", one.code), one.name]), model),
    h(".card.asking", form("padded.row", () => run({ question: question.value }), null, question, submit(t("Ask", "提问"))), manual),
    result,
  ];
}
