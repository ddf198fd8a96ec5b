// One requirement's answer, and what the user can do about it.
import { go, may, post } from "../core/api.js";
import { button, dialog, field, form, submit, toast } from "../core/controls.js";
import { fill, h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { badge, card, empty, notice, pill } from "../core/parts.js";
import { t } from "../core/words.js";
import { assumptionsCard, candidatesCard, gapsCard, metricsCard, planDetails, roundsCard } from "./evidence.js";
import { filterPill } from "./filters.js";
import { coverageGrid, gridLegend, planName } from "./grid.js";

const readAs = ({ reading }) => reading && h("p.reading", h("small", t("Read as", "理解为")), reading);

function leftOut({ spec, plans }) {
  if (!spec) {
    return plans.length > 0 && notice("warn", t(
      "An earlier version stored this answer. It matched the fields only, so its SQL lacks the request's conditions. Match it again to have the whole request read.",
      "该结果由旧版本保存：当时只匹配了字段，SQL 不含需求中的条件。重新匹配即可完整解读需求。"));
  }
  return spec.unplaced?.length > 0 && notice("warn", h("b", t("Words not used: ", "未用上的表述："), spec.unplaced.join(t(", ", "、"))),
    h("p", t("The SQL leaves this out. If it matters, say it another way, or name the field.", "SQL 中没有体现。如果它影响结果，请换一种说法，或写明字段。")));
}

function standing({ status, provisional, judge, filters }) {
  const kappa = judge?.kappa != null && `κ ${judge.kappa.toFixed(2)}`;
  const caveat = status === "unreviewed"
    ? t("No calibrated judge has reviewed this: it is plain retrieval.", "没有已校准的评审器参与，这只是检索结果。")
    : provisional && t("The judge was calibrated on other data, so check this answer yourself.", "评审器尚未在本目录上校准，请人工核对。");
  const meaning = status === "likely"
    && h("span", t("The plan is whole, and rests on the listed assumptions. Confirm them.", "方案完整，但依赖所列的假设，请确认后再用。"));
  return h(".row.standing", badge(status), meaning, provisional && badge("provisional"), kappa && pill(t("Judge ", "评审器 ") + kappa),
    filters.map((filter) => filterPill(filter)), h("small", caveat));
}

function draftModel(session_id, id) {
  const [code, errors] = [h("input", { required: true, maxlength: 60, placeholder: "store_sales" }), h("div")];
  const save = async () => go("review", (await post("/semantic/drafts", { code: code.value, session_id, id })).model);
  dialog(t("Draft a model from the best plan", "用最佳方案起草语义模型"),
    form("stack", save, errors, field(t("Code", "编码"), code), errors, h("footer.row", submit(t("Draft the model", "起草模型")))));
}

/** `revised` is called with the conversation's new results. */
export function resultView(session_id, result, canRevise, revised) {
  const { id, plans } = result;
  const [assumed, details, decisions, errors] = [h(".assumed"), h("div"), h(".row"), h("div")];
  const decide = (verdict, tables, done) => async () => {
    revised(await post("/feedback", { session_id, id, verdict, tables }));
    toast(done);
  };
  const choose = (at) => {
    // Every plan may share a dimension table, so a rejection is of the tables that only this one has.
    const own = plans[at].tables.filter((table) => !plans.every((plan) => plan.tables.includes(table)));
    fill(assumed, assumptionsCard(plans[at], at));
    fill(details, planDetails(plans[at], at));
    fill(decisions,
      button("primary", [icon("tick"), t("Accept ", "采纳") + planName(at).toLowerCase()],
        decide("accept", plans[at].tables, t("Accepted. It will improve later matches.", "已采纳，会用于改进以后的匹配。")), errors),
      button("", [icon("cross"), t("Reject", "不采纳")],
        decide("reject", own.length ? own : plans[at].tables.slice(0, 1), t("Rejected, and matched again.", "已排除，并重新匹配。")), errors));
  };
  const words = h("input.grow", {
    required: true, maxlength: 2000, "aria-label": t("Follow up", "追问"),
    placeholder: t("Follow up: add delivery time, not the ODS layer…", "继续追问：加上发货时间、不要ODS层……"),
  });
  const followUp = async () => revised(await post("/agent/resume", new URLSearchParams({ session_id, id, feedback: words.value })));
  return [
    readAs(result), standing(result), leftOut(result),
    result.degraded.map((text) => notice("warn", text)),
    plans.length ? card(t("Coverage", "字段覆盖"), coverageGrid(result, choose), gridLegend())
      : card("", empty("search", t("The catalog cannot serve this", "现有目录无法支撑这个需求"),
        t("No near match is offered as a plan. What was searched, and why it falls short, is below.", "不会拿相近的表充当方案。下面列出了检索内容和不满足的原因。"))),
    assumed,
    canRevise && h(".card.padded.stack.tight", h(".row", plans.length > 0 && decisions,
      form("row.grow", followUp, errors, words, h("button", { type: "submit" }, t("Send", "发送"))),
      plans.length > 0 && may("edit") && button("", [icon("layers"), t("Draft a model", "起草模型")], () => draftModel(session_id, id))), errors),
    metricsCard(result), gapsCard(result), details,
    h(".halves", roundsCard(result), candidatesCard(result)),
  ];
}
