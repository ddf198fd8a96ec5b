import pytest

from assetmatch.api import runs
from assetmatch.workspace.errors import BadInput

ORDERS = "订单，需要：订单号、下单金额"


@pytest.fixture
def resume(shop, prepared, ask):
    def resume(text, *feedbacks):
        result = ask(text)
        for feedback in feedbacks:
            result = runs.resume(shop, result.run, feedback, ready=prepared).results[0]
        return result

    return resume


def names(result):
    return [wanted.name for wanted in result.wanted]


@pytest.mark.parametrize(
    "feedback", ["不要DWD层", "not that table", "这张表不对", "不要 dwd_order_di", "use dw.ods_order_inc"]
)
def test_feedback_moves_the_plan_off_a_table(resume, feedback):
    assert resume(ORDERS).plans[0].tables == ("dw.dwd_order_di",)
    assert resume(ORDERS, feedback).plans[0].tables == ("dw.ods_order_inc",)


@pytest.mark.parametrize(
    "feedback", ["加上门店名称、城市名称", "请再加门店名称，城市名称", "add 门店名称 and 城市名称"]
)
def test_feedback_adds_fields(resume, feedback):
    result = resume(ORDERS, feedback)
    assert names(result) == ["订单号", "下单金额", "门店名称", "城市名称"]
    assert (result.status, result.plans[0].tables) == ("supported", ("dw.dwd_order_di", "dw.dim_store_df"))


def test_a_field_added_to_a_sentence_is_proved_or_missing(resume):
    result = resume("Show the salary of all employees", "add delivery time")
    assert (result.status, result.plans[0].missing) == ("partial", ("delivery time",))


def test_only_the_user_can_drop_a_required_field(resume):
    assert resume(f"{ORDERS}、发货地址").status == "partial"
    assert resume(f"{ORDERS}、发货地址", "去掉发货地址").status == "supported"


def test_a_revision_keeps_earlier_feedback_and_verdicts(resume):
    result = resume(ORDERS, "not that table", "加上用户ID")
    assert result.plans[0].tables == ("dw.ods_order_inc",)
    assert [step.action for step in result.audit].count("feedback") == 2
    assert "dw.dwd_order_di" in result.audit[0].verdict


def test_feedback_that_is_not_understood_is_said_so(resume):
    with pytest.raises(BadInput, match="not understood"):
        resume(ORDERS, "make it pop")
    assert "make it pop" in resume(ORDERS, "不要ODS层, make it pop").degraded[0]
