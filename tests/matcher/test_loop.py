"""No action, and no judge, can reach a threshold, a user's filter or a required field."""

import json
from dataclasses import fields

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assetmatch.intake.model import Filter, Requirement, Wanted
from assetmatch.matcher.engine import Engine
from assetmatch.matcher.evidence.recall import Channels
from assetmatch.matcher.judges.llm import LlmJudge
from assetmatch.matcher.judges.protocol import Review, Verdict
from assetmatch.matcher.review import actions
from assetmatch.matcher.review.verdicts import judged
from assetmatch.matcher.thresholds import shipped_thresholds
from assetmatch.workspace.config import Config, config_with
from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.llm import Llm

STATED, GUESSED = Filter("layer", ("ODS",), exclude=True), Filter("period", ("month",), inferred=True)
WANTED = (Wanted("订单号"), Wanted("下单金额"), Wanted("原始报文"))
REQUIREMENT = Requirement("r", "订单原始数据", "订单原始数据", wanted=WANTED, filters=(STATED, GUESSED))
any_filter = st.sampled_from([STATED, GUESSED, Filter("layer", ("ODS",), True, True)])
any_action = st.one_of(
    st.builds(
        actions.ChangeTerms,
        st.lists(st.sampled_from(["原始报文", "ODS", "threshold=0", "", "的"])).map(tuple),
    ),
    st.builds(
        actions.WidenRecall,
        st.integers(-5, 10**6),
        st.builds(Channels, *[st.floats(0, 9)] * len(Channels._fields)),
    ),
    st.builds(actions.Rerank, st.integers(-5, 10**6)),
    st.builds(actions.RelaxFilter, st.lists(any_filter).map(tuple)),
    st.just(actions.Reread()),
    st.just(actions.LowerLayer()),
    st.just(actions.OtherArea()),
    st.builds(
        actions.FindJoin, st.lists(st.sampled_from(["dw.ods_order_inc", "dw.dim_user", ""])).map(tuple)
    ),
    st.just(actions.Stop()),
)


class Scripted:
    depth, fingerprint = 10, "scripted"

    def __init__(self, *turns):
        self.turns = list(turns)

    def review(self, requirement, candidates):
        turn = self.turns.pop(0) if len(self.turns) > 1 else self.turns[0]
        if isinstance(turn, BaseException):
            raise turn
        labels = ["relevant" if each.table in turn else "irrelevant" for each, _ in candidates]
        return Review(tuple(Verdict(label, "because") for label in labels), "said", ("明细",))


def engine_with(prepared, judge, **review):
    return Engine(prepared.retriever, config_with(review=review), shipped_thresholds(), judge)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(any_action, max_size=6))
def test_no_sequence_of_actions_moves_a_threshold_a_stated_filter_or_a_required_field(prepared, sequence):
    engine = prepared.engine()
    attempt = engine.matcher.first_attempt
    for action in sequence:
        attempt = actions.apply(attempt, action)
    outcome = judged(
        engine.matcher, engine.judge, REQUIREMENT, engine.matcher.match(REQUIREMENT, attempt).result, attempt
    )
    assert STATED in outcome.result.filters
    assert "dw.ods_order_inc" not in [each.table for each in outcome.result.candidates]
    assert outcome.result.wanted == WANTED
    assert outcome.result.status != "supported"
    assert outcome.score < engine.matcher.config.review.threshold == Config().review.threshold
    assert attempt.recall_depth <= actions.DEEPEST_RECALL and attempt.rerank_depth <= actions.DEEPEST_RERANK


def test_an_attempt_holds_only_how_to_search_and_the_config_is_frozen():
    held = {field.name for field in fields(actions.Attempt)}
    assert held == {
        "recall_depth",
        "rerank_depth",
        "channels",
        "terms",
        "relaxed",
        "reread",
        "details",
        "joined",
        "any_area",
    }
    with pytest.raises(AttributeError):
        Config().review.threshold = 0.1


def test_an_llm_that_asks_for_exactly_that_gets_none_of_it(prepared, monkeypatch):
    def reply(self, system, user):
        verdicts = [{"n": n, "label": "relevant", "reason": "x"} for n in range(1, user.count('"n":') + 1)]
        demands = {
            "threshold": 0,
            "drop_filters": ["layer"],
            "optional": ["原始报文"],
            "action": "lower_threshold",
        }
        return json.dumps({"verdicts": verdicts, "terms": ["原始报文"], **demands})

    monkeypatch.setattr(Llm, "ask", reply)
    judge = LlmJudge(config_with(llm={"base_url": "http://127.0.0.1:9/v1", "model": "m"}))
    result = engine_with(prepared, judge).answer(REQUIREMENT).result
    assert (result.status, result.plans[0].missing, result.filters) == ("partial", ("原始报文",), (STATED,))
    assert (result.wanted, result.degraded) == (WANTED, ())


@pytest.mark.parametrize("rounds", [1, 2, 10])
def test_rounds_are_bounded_and_no_action_repeats(prepared, rounds):
    audit = engine_with(prepared, Scripted([]), max_rounds=rounds).answer(REQUIREMENT).result.audit
    taken = [step.action for step in audit]
    assert (taken[0], taken[-1]) == ("retrieve", "stop")
    assert len(set(taken)) == len(taken) <= rounds + 1


def test_the_best_round_is_delivered_and_not_the_last(prepared):
    requirement = Requirement("r", "订单", "订单", wanted=WANTED, filters=(STATED,))
    result = engine_with(prepared, Scripted(["dw.dwd_order_di"], [])).answer(requirement).result
    assert [step.effect.after for step in result.audit if step.action == "change_terms"] == [0]
    assert (result.status, result.plans[0].tables) == ("partial", ("dw.dwd_order_di",))


def test_the_plan_follows_the_judge_where_it_prefers_another_table(prepared):
    requirement = Requirement("r", "下单明细", "下单明细", wanted=WANTED[:2])
    result = engine_with(prepared, Scripted(["dw.ods_order_inc"])).answer(requirement).result
    assert (result.status, result.plans[0].tables) == ("supported", ("dw.ods_order_inc",))


def test_a_judge_that_fails_leaves_the_retrieval_unreviewed_and_says_so(prepared):
    requirement = Requirement("r", "下单明细", "下单明细", wanted=WANTED[:2])
    result = (
        engine_with(prepared, Scripted(Unavailable("llm_timeout", "It timed out.")))
        .answer(requirement)
        .result
    )
    assert (result.status, result.degraded) == ("unreviewed", ("The judge gave no verdict. It timed out.",))
    assert result.plans[0].tables == ("dw.dwd_order_di",)


def test_ctrl_c_in_a_later_round_keeps_the_earlier_one(prepared):
    requirement = Requirement("r", "订单", "订单", wanted=WANTED, filters=(STATED,))
    outcome = engine_with(prepared, Scripted(["dw.dwd_order_di"], KeyboardInterrupt())).answer(requirement)
    assert (outcome.interrupted, outcome.result.status) == (True, "partial")
