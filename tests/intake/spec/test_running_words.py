"""Lists, denials, totals and rates as people word them in a message."""

import pytest

from tests.intake.spec.brief import days, formula, items, limits, spec_of


@pytest.mark.parametrize(
    ("text", "columns", "conditions"),
    [
        ("在住的客人（房号、姓名、入住日期）", "房号 | 姓名 | 入住日期", ""),
        ("待审批的报销单【单号、申请人、金额】", "单号 | 申请人 | 金额", ""),
        ("Unassigned jobs (job no / site / priority)", "job no | site | priority", ""),
        ("车牌号，司机，里程——只要货车", "车牌号 | 司机 | 里程", "货车"),
        ("在职教师 姓名 科目 职称 入职日期", "姓名 | 科目 | 职称 | 入职日期", ""),
        ("运单号+收件人+地址，退回的不用给", "运单号 | 收件人 | 地址", "not 退回的"),
        ("字段：卡号、余额，挂失的不要", "卡号 | 余额", "not 挂失的"),
        ("要车架号、车型、入库日期。条件是库龄超过90天", "车架号 | 车型 | 入库日期", "库龄 > 90"),
        ("Tenant, flat, rent amount for every expired lease", "Tenant | flat | rent amount", ""),
        ("Live policies with columns holder, premium, start date", "holder | premium | start date", ""),
        ("Old contracts - contract no, supplier, annual value", "contract no | supplier | annual value", ""),
        (
            "Recall list: vans at Leeds, not inspected. Plate number, make, mileage.",
            "Plate number | make | mileage",
            "= Leeds & not inspected",
        ),
        ("各部门人数、平均工龄、平均工资", "#部门 | 人数 | 平均工龄 | 平均工资", ""),
        ("Per region: revenue, orders", "#region | revenue | orders", ""),
    ],
)
def test_a_list_needs_no_colon(text, columns, conditions):
    spec = spec_of(text)
    assert (items(spec), limits(spec)) == (columns, conditions)


def test_brackets_after_a_grouping_hold_its_values():
    assert items(spec_of("Revenue by type (rent, fees, deposits)")) == "#type | Revenue"


@pytest.mark.parametrize(
    ("text", "window", "conditions"),
    [
        ("门店、销售额、订单数（上个月，不含退款单）", "the last calendar month", "not 退款单"),
        ("Fields: driver, trips, fares (yesterday)", "yesterday", ""),
        ("claim no, claimant, reserve (open claims only)", "", "open claims"),
    ],
)
def test_a_scope_in_brackets_after_a_list_is_the_reports(text, window, conditions):
    spec = spec_of(text)
    assert (days(spec.window), limits(spec)) == (window, conditions)
    assert not any(item.remark or item.window for item in spec.items)


def test_brackets_that_say_how_an_amount_is_worked_out_stay_with_it():
    assert spec_of("字段：门店、销售额（不含税）").items[-1].remark == "不含税"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("上月销售额，内部单别算", "not 内部单"),
        ("除了总部以外各部门的人数", "not 总部"),
        ("Suppliers not in France: name, city", "not = France"),
        ("Users who haven't turned on SSO: name, email", "not SSO enabled"),
        ("How many accounts have alerts switched off?", "not alerts enabled"),
        ("How many accounts have alerts switched on?", "alerts enabled"),
        ("关闭了短信提醒的客户有多少", "not 短信提醒"),
        ("Payments other than refunds: id, amount", "not refunds"),
        ("过了还款日的借据：借据号、本金", "还款日 < today"),
    ],
)
def test_a_denial_is_kept_with_what_it_denies(text, expected):
    assert limits(spec_of(text)) == expected


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("How many bookings did we take, confirmed or not?", "confirmed or not"),
        ("Revenue by region including cancelled orders", "including cancelled orders"),
        ("各处理人的工单数，挂起的也算在里面", "挂起的也算在里面"),
    ],
)
def test_rows_that_count_too_are_no_condition(text, kept):
    spec = spec_of(text)
    assert (spec.kept, limits(spec)) == ((kept,), "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Which couriers earned over £900 altogether?", "couriers earned in total > 900"),
        ("Which donors gave more than $50 across their gifts?", "donors gave in total > 50"),
        ("Members whose purchases add up to more than $300", "purchases in total > 300"),
        ("哪些学员的缴费加起来不到1000元", "缴费合计 < 1000"),
    ],
)
def test_a_comparison_on_totals_says_so_in_one_way(text, expected):
    assert limits(spec_of(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("What's the sum of all the open bills?", "total bills amount"),
        ("Could you count last week's complaints for each site?", "#site | number of complaints"),
        (
            "How many parcels went out, and how many of those were returned?",
            "number of parcels | number of parcels that returned",
        ),
        ("Rank the depots by number of trips", "#depots | number of trips"),
        ("Which three pupils complained the most?", "#pupils | number of times complained"),
        ("When was the last visit from each member?", "#member | last visit date"),
        ("Compare export volume last month with the month before", "export volume"),
        ("退学的都是什么原因，各多少人", "#原因 | 人数"),
        ("每个班有多少学生，其中住校的有几人", "#班 | 学生数 | 住校的人数"),
        ("有多少台电梯设备处于停用状态", "电梯设备数"),
        ("上周食堂每种菜各消耗了多少", "#菜 | 消耗数量"),
        ("去年赚得最多的3个主播，各赚了多少", "#主播 | 赚金额"),
        ("上周平均每天多少单", "平均每天单数"),
        ("收了多少物业费，按小区分", "#小区 | 收物业费"),
        ("这个月谁的提成最高", "#姓名 | 提成"),
    ],
)
def test_a_question_gives_its_columns_and_no_stated_limit(text, expected):
    spec = spec_of(text)
    assert (items(spec), limits(spec)) == (expected, "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("指标：水费、电费、两者之和", "(水费 + 电费)"),
        ("Metrics: labour cost, parts cost, total of both", "(labour cost + parts cost)"),
        ("指标：预算金额、实际支出、差额", "(预算金额 - 实际支出)"),
        ("实收金额低于应收金额的账单：账单号、实收金额、应收金额、差多少", "(应收金额 - 实收金额)"),
        ("Metrics: calls, answered calls, % answered", "(answered calls / calls)"),
        ("Metrics: fees billed, fees waived, net (billed minus waived)", "(fees billed - fees waived)"),
        ("What % of claims were rejected last year?", "(number of claims that rejected / number of claims)"),
        ("上个月退货的订单占多少", "(退货的订单数 / 订单数)"),
        ("Lapse rate by plan. That's lapsed policies over all policies.", "(lapsed policies / all policies)"),
    ],
)
def test_a_column_may_imply_its_formula(text, expected):
    spec = spec_of(text)
    assert (formula(spec.items[-1].formula), spec.items[-1].derived, spec.event) == (expected, None, "")


def test_a_share_of_all_groups_is_no_rate_within_one():
    share = spec_of("字段：品牌、销售额、占全部销售额的比例").items[-1]
    assert (share.derived, share.formula) == ("share", None)


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ("李主任好，帮我瞅一眼昨天的门诊量呗，谢啦", "门诊量"),
        ("I'm drafting a newsletter. What's the average donation? Need it for the AGM.", "average donation"),
        ("Hi Sam, can you send the total weight per carrier? Many thanks, Jo", "#carrier | total weight"),
    ],
)
def test_pleasantries_are_neither_columns_nor_limits(text, columns):
    spec = spec_of(text)
    assert (items(spec), spec.conditions) == (columns, ())


@pytest.mark.parametrize(
    ("text", "has_window"),
    [("Leases that expire next month", True), ("下周到期的保单", True), ("各门店的销量，下周要用", False)],
)
def test_a_period_ahead_is_a_window_only_for_what_falls_due(text, has_window):
    assert bool(spec_of(text).window) == has_window


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("小米，查一下上个月销量", "小米"),
        ("I'm looking at returns. What's the total by store?", "returns"),
        ("北京、上海、广州的销售额", "北京"),
    ],
)
def test_words_that_say_which_rows_are_neither_chatter_nor_columns(text, word):
    spec = spec_of(text)
    assert any(word in one.text for one in spec.conditions)
    assert word not in items(spec)


@pytest.mark.parametrize(
    "text", ["Players with an overall rating above 80", "Orders over $100 across all stores"]
)
def test_a_comparison_on_each_row_is_not_taken_for_one_on_totals(text):
    assert "in total" not in limits(spec_of(text))


def test_beside_another_window_the_one_in_brackets_is_the_last_names_own():
    spec = spec_of("上个月的商品报表，需要：商品名称、销售额、销量（昨天）")
    assert (days(spec.window), days(spec.items[-1].window)) == ("the last calendar month", "yesterday")
