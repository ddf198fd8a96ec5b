"""Sheets of lines whose labels, or whose punctuation, the reader has no list of."""

import pytest

from tests.intake.spec.brief import days, formula, items, limits, spec_of

LAST_MONTH = "the last calendar month"


def sheet(text):
    return spec_of(text.replace(" // ", "\n"))


@pytest.mark.parametrize(
    ("text", "columns", "conditions"),
    [
        (
            "【名称】停车收入 // 【时段】上月 // 【拆分】车场 // 【要的数】停车次数、实收金额",
            "#车场 | 停车次数 | 实收金额",
            "",
        ),
        (
            "[Report] Tolls [Period] last month [By] plaza [Metrics] crossings, fees",
            "#plaza | crossings | fees",
            "",
        ),
        ("Title = Fuel // Window = last month // Group = depot // Metrics = litres", "#depot | litres", ""),
        ("Name | Repairs // Period | last month // Measures | jobs, cost", "jobs | cost", ""),
        ("报表 租金 // 时间 上月 // 维度 楼盘 // 指标 实收租金", "#楼盘 | 实收租金", ""),
        ("时间：上个月；角度：险种；关注：保单件数、保费", "#险种 | 保单件数 | 保费", ""),
        (
            "Lookback: last month // X axis: ward // Y axis: bed days, drug cost",
            "#ward | bed days | drug cost",
            "",
        ),
        (
            "Period: last month // Measure 1: visits // Measure 2: fees // Dimension 1: club",
            "visits | fees | #club",
            "",
        ),
        ("报表：利润 // 期间：上月 // 按事业部 // 收入、成本", "#事业部 | 收入 | 成本", ""),
        ("名称：课时 // 周期：上月 // 每位教练列出：上课节数、学员人数", "#教练 | 上课节数 | 学员人数", ""),
        ("名称：司机排行 // 周期：上月 // 指标：接单数 // 排序：前20名", "#司机 | 接单数", ""),
        (
            "Report: Number of claims // Group by: policy type // Period: last month",
            "#policy type | Number of claims",
            "",
        ),
        (
            "Ask: how many pupils per course? // Span: last month // Filter: full-time only",
            "#course | number of pupils",
            "full-time",
        ),
        ("Metric: visits // Granularity: weekly // Span: last month", "visits | #week", ""),
        (
            "Sent: last month // Carrier: DHL // Status: all // Include: parcel id, recipient name",
            "parcel id | recipient name",
            "Carrier = DHL",
        ),
        (
            "For: Payroll team // Metric: hours // Span: last month // Staff: Agency only",
            "hours",
            "Staff = Agency",
        ),
        (
            "Metric: calls // Queues: all except training // Period: last month // Output: Excel",
            "calls",
            "not training queues",
        ),
        ("Metric: tickets // Priority: P1 // Period: last month", "tickets", "Priority = P1"),
        ("Metric: revenue // Priority: high // Period: last month", "revenue", ""),
    ],
)
def test_a_line_is_read_by_its_value_and_by_what_the_sheet_lacks(text, columns, conditions):
    spec = sheet(text)
    assert (items(spec), limits(spec), days(spec.window)) == (columns, conditions, LAST_MONTH)
    assert not spec.unplaced


def test_a_label_that_names_a_time_says_which_the_window_is_of():
    spec = sheet("出库日期：上个月 // 字段：出库单号、数量")
    assert (days(spec.window), spec.time, limits(spec)) == (LAST_MONTH, "出库", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("From: 2024-01-01 // To: 2024-03-31 // Columns: deal, value", "2024-01-01 to 2024-03-31"),
        ("截止日期：昨天 // 字段：房号、欠费金额", "up to and including yesterday"),
    ],
)
def test_lines_may_give_the_ends_of_the_window(text, expected):
    assert days(sheet(text).window) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("指标：应到人数、实到人数、到课率 // 怎么算：实到人数÷应到人数", "(实到人数 / 应到人数)"),
        ("Metrics: visits, no-shows, no-show rate // Calc: no-shows / visits", "(no-shows / visits)"),
        ("Values: revenue, cost, margin // By: shop // Margin: revenue - cost", "(revenue - cost)"),
    ],
)
def test_a_formula_with_no_left_side_defines_the_one_column_that_it_can(text, expected):
    spec = sheet(text)
    assert [formula(item.formula) for item in spec.items if item.formula] == [expected]
    assert not limits(spec)


def test_a_formula_that_may_define_either_of_two_rates_defines_neither():
    spec = sheet("指标：到课率、完课率 // 算法：实到人数÷应到人数")
    assert not any(item.formula for item in spec.items)


@pytest.mark.parametrize(
    ("note", "remark"),
    [("请假不算缺勤", "不含请假"), ("同一个人只算一次", ""), ("一张假条算一次", "")],
)
def test_a_note_that_defines_limits_no_rows(note, remark):
    spec = sheet(f"维度：班组 // 指标：排班人次、缺勤人次 // 说明：{note}")
    assert ([item.remark for item in spec.items], limits(spec)) == (["", "", remark], "")


def test_a_bullet_with_a_colon_is_a_field_and_its_definition():
    spec = sheet("Fields: // - guest // - nights: departure minus arrival // - room // Thanks, // Sam")
    assert (items(spec), limits(spec)) == ("guest | nights | room", "")
