import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assetmatch.intake.filters import read_filters
from assetmatch.intake.model import Filter
from assetmatch.intake.names import read_name
from assetmatch.intake.sentence import read_sentence


@pytest.mark.parametrize(
    ("text", "title", "names"),
    [
        ("门店日报，需要：日期、门店名称、支付金额", "门店日报", ["日期", "门店名称", "支付金额"]),
        ("Churn report. Fields: plan, seats and churn date", "Churn report", ["plan", "seats", "churn date"]),
        ("库存：仓库、上架及时率和库存总和", "库存", ["仓库", "上架及时率", "库存总和"]),
        ("维度：城市；指标：下单数（去重，不含退款）", "", ["城市", "下单数"]),
    ],
)
def test_a_line_that_lists_fields_gives_them(text, title, names):
    requirement = read_sentence("a", text)
    assert (requirement.text, requirement.title) == (text, title)
    assert [field.name for field in requirement.wanted] == names


def test_limits_on_rows_are_never_fields():
    requirement = read_sentence(
        "a", "字段：门店、毛利（可选）、城市=上海；时间范围：2024年1月至3月；筛选：只看直营"
    )
    assert [(field.name, field.required) for field in requirement.wanted] == [("门店", True), ("毛利", False)]
    assert (requirement.time_range, requirement.conditions) == ("2024年1月至3月", ("城市=上海", "只看直营"))


@pytest.mark.parametrize(
    "text",
    [
        "各城市的订单数、支付金额是多少？",
        "Who directed Alien: Covenant, and when?",
        "哪些公司披露了2020年年报",
        "人民日报的发行量是多少",
        "Show campaigns with no ads",
        "只看华东区域的订单",
        "结算周期：月",
        "How many users have the domain: example.org",
    ],
)
def test_a_question_stays_a_question_and_gets_no_filter(text):
    requirement = read_sentence("a", text)
    assert (requirement.wanted, requirement.filters) == ((), ())


@pytest.mark.parametrize(
    ("text", "expected", "left"),
    [
        ("周期：日", Filter("period", ("day",)), ""),
        ("订单，层级: dws/DWD", Filter("layer", ("DWS", "DWD")), "订单"),
        ("不要ODS层，加上配送时间", Filter("layer", ("ODS",), exclude=True), "加上配送时间"),
        ("don't use ODS tables", Filter("layer", ("ODS",), exclude=True), ""),
        ("only the DWD layer", Filter("layer", ("DWD",)), ""),
        ("优先汇总层", Filter("layer", ("DWS",), inferred=True), ""),
        ("数据域：交易", Filter("domain", ("交易",)), ""),
        ("exclude the marketing domain", Filter("domain", ("marketing",), exclude=True), ""),
        ("门店日报", Filter("period", ("day",), inferred=True), "门店日报"),
        ("门店月报", Filter("period", ("month", "day"), inferred=True), "门店月报"),
        ("门店日报，周期：实时", Filter("period", ("realtime",)), "门店日报"),
    ],
)
def test_a_filter_is_read_and_taken_out_of_the_text(text, expected, left):
    assert read_filters(text) == ([expected], left)


@pytest.mark.parametrize(
    ("text", "name", "definition"),
    [
        ("1. 销售额（元）* – 含税", "销售额", "元; 含税"),
        ("动销ＳＫＵ数①", "动销SKU数", ""),
        ("- **Day-1 retention**: back the next day", "Day-1 retention", "back the next day"),
        ("7日留存率", "7日留存率", ""),
    ],
)
def test_a_name_is_cut_free_of_its_marks(text, name, definition):
    assert (read_name(text).name, read_name(text).definition) == (name, definition)


WORDS = [
    "字段：",
    "Fields: ",
    "订单",
    "a",
    "、",
    ",",
    "（",
    ")",
    "：",
    "不要",
    "ODS",
    "层",
    "周期",
    "日",
    " ",
    "。",
    "1.",
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=2), max_size=14).map("".join))
def test_any_line_keeps_its_text_and_gives_distinct_names(text):
    requirement = read_sentence("a", text)
    names = [field.name for field in requirement.wanted]
    assert requirement.text == text
    assert all(names) and len(names) == len(set(names))


def test_one_long_name_does_not_turn_a_list_into_a_sentence():
    names = ["日期", "门店", "订单数", "区域经理加财务总监复核通过状态下的退款订单申请金额"]
    assert [
        wanted.name for wanted in read_sentence("r", f"退款报表，需要：{'、'.join(names)}").wanted
    ] == names
