import pytest

from assetmatch.api import runs
from assetmatch.workspace.errors import BadInput
from tests.intake.spec.brief import days, items, limits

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
    assert resume(f"{ORDERS}、保修期限").status == "partial"
    assert resume(f"{ORDERS}、保修期限", "去掉保修期限").status == "supported"


def test_a_revision_keeps_earlier_feedback_and_verdicts(resume):
    result = resume(ORDERS, "not that table", "加上用户ID")
    assert result.plans[0].tables == ("dw.ods_order_inc",)
    assert [step.action for step in result.audit].count("feedback") == 2
    assert "dw.dwd_order_di" in result.audit[0].verdict


def test_feedback_that_is_not_understood_is_said_so(resume):
    with pytest.raises(BadInput, match="not understood"):
        resume(ORDERS, "make it pop")
    assert "make it pop" in resume(ORDERS, "不要ODS层, make it pop").degraded[0]


CHAT = "最近7天下单金额最高的5个门店，测试订单不算"


@pytest.mark.parametrize(
    ("feedback", "changed"),
    [
        ("只要上个月的", {"window": "the last calendar month"}),
        ("时间改成昨天", {"window": "yesterday"}),
        ("取前10", {"limit": 10}),
        ("top 3", {"limit": 3}),
        ("only orders over $1,000", {"limits": "not 测试订单 & orders > 1000"}),
        ("不要已取消的", {"limits": "not 测试订单 & not 已取消的"}),
        ("按品牌汇总", {"items": "#品牌 | 下单金额"}),
        ("再按品牌拆一下", {"items": "#门店 | #品牌 | 下单金额"}),
        ("加上订单数", {"items": "#门店 | 下单金额 | 订单数"}),
        ("加上订单数，去掉门店", {"items": "下单金额 | 订单数"}),
    ],
)
def test_feedback_changes_one_part_of_a_chat_and_keeps_the_rest(resume, feedback, changed):
    def parts(spec):
        shape = {"items": items(spec), "limit": spec.ranking.limit}
        return shape | {"window": days(spec.window), "limits": limits(spec)}

    assert parts(resume(CHAT, feedback).spec) == parts(resume(CHAT).spec) | changed


def test_the_latest_window_holds(resume):
    spec = resume(f"去年{ORDERS}", "只要上个月的", "改成昨天").spec
    assert (days(spec.window), spec.doubts) == ("yesterday", ())


@pytest.mark.parametrize(
    "feedback", ["加上门店名称 <谢谢", "add <门店名称>", "<b>加上门店名称</b>", "加上门店名称<"]
)
def test_a_stray_angle_bracket_is_no_condition(resume, feedback):
    result = resume(ORDERS, feedback)
    assert (names(result), limits(result.spec)) == (["订单号", "下单金额", "门店名称"], "")


@pytest.mark.parametrize("feedback", ["<script>alert(x)</script>", "looks < good"])
def test_words_around_a_stray_angle_bracket_are_not_understood(resume, feedback):
    with pytest.raises(BadInput, match="not understood"):
        resume(ORDERS, feedback)


@pytest.mark.parametrize("feedback", ["下单金额<100", "下单金额 < 退款金额"])
def test_a_sign_beside_a_number_or_a_column_compares(resume, feedback):
    assert resume(ORDERS, feedback).spec.conditions[-1].operator == "<"


@pytest.mark.parametrize("date", ["2025年13月", "2025-02-30", "2025年第5季度"])
def test_a_date_that_is_not_in_the_calendar_is_called_invalid(ask, date):
    result = ask(f"{date}订单，需要：订单号、下单金额")
    assert result.status != "supported" and f"“{date}”不是有效的日期" in str(result)
