"""A request has the same spec whichever way it comes in."""

from dataclasses import replace

import pytest
from msgspec import structs

from assetmatch.intake.draftfile import read_draft_file, write_draft_file
from assetmatch.intake.spec.reader import read_spec
from assetmatch.workspace.config.inputs import InputSettings
from tests.intake.spec.brief import days, formula, items, limits, spec_of

SHEETS = [
    "报表名称：课时统计\n统计周期：上个月\n维度：教师姓名\n指标：课时数、课时费\n口径：课时费=课时数×单价\n排序：取前5",
    "Tutor hours\nTime frame: last month\nRows: tutor\nValues: lessons, fees\nExclude: trial lessons",
]


@pytest.fixture
def spec(read):
    return lambda name, content: read_spec(read(name, content).requirements[0])


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_text_file_of_labelled_lines_reads_as_the_same_line_does(spec, sheet):
    assert spec("a.txt", sheet) == spec_of(sheet)


def test_a_form_keeps_its_roles_definitions_and_order(spec):
    found = spec("a.xlsx", "-- 需求\n" + SHEETS[0].replace("：", "|"))
    assert (items(found), days(found.window)) == ("#教师姓名 | 课时数 | 课时费", "the last calendar month")
    assert (formula(found.items[2].formula), found.ranking.limit) == ("(课时数 * 单价)", 5)


def test_a_table_keeps_the_roles_of_its_columns(spec):
    found = spec("a.csv", "指标名称|统计维度|统计周期\n支付人数|城市|最近7天\n支付金额|城市|最近7天")
    assert [item.role for item in found.items] == ["measure", "group", "measure"]


def test_a_mock_up_keeps_the_period_in_its_title(spec):
    found = spec("a.xlsx", "-- Sheet1\n2024年6月 商品销售排行\n商品名称|下单件数\n甲|120\n乙|80")
    assert days(found.window) == "2024-06-01 to 2024-06-30"


def test_a_column_of_formulas_defines_the_items(spec):
    found = spec(
        "a.csv",
        "Measure|Description|DAX formula\nIncome|Money we took|Income = SUM(visits[fee])\n"
        "Total Visits|All visits|Total Visits = COUNT(visits[id])\n"
        "Visit % by Source|Share of each|"
        "DIVIDE([Total Visits], CALCULATE([Total Visits], ALL(visits[source])))",
    )
    source, income, total, share = found.items
    assert (formula(income.formula), formula(total.formula)) == ("sum(visits fee)", "count(visits id)")
    assert (source.words, source.role, share.derived, share.of) == (
        "Source",
        "group",
        "share",
        "Total Visits",
    )


def test_a_chat_keeps_all_its_asking_passages(spec):
    found = spec(
        "a.txt",
        "运营 09:01\n在吗？想看下最近30天各支付方式的支付金额和支付人数\n运营 09:02\n再按城市拆一下\n"
        "运营 09:03\n测试订单不算\n我 09:05\n好的",
    )
    assert items(found) == "#支付方式 | #城市 | 支付金额 | 支付人数"
    assert (days(found.window), limits(found)) == ("the 30 whole days before today", "not 测试订单")


@pytest.mark.parametrize(
    "text",
    ["想看下上个月每个技师的上钟次数和点钟率，试工的不算", "上个月技师统计，需要：技师、上钟次数、点钟率"],
)
def test_an_edited_draft_changes_only_what_was_edited(read, tmp_path, text):
    def through_a_file(requirement):
        write_draft_file(tmp_path / "draft.yaml", [requirement])
        return read_spec(read_draft_file(tmp_path / "draft.yaml", InputSettings()).requirements[0])

    requirement = read("a.txt", text).requirements[0]
    before = through_a_file(requirement)
    assert before == read_spec(requirement)
    after = through_a_file(replace(requirement, wanted=requirement.wanted[:2], time_range="昨天"))
    assert after.items == tuple(structs.replace(item, implied=False) for item in before.items[:2])
    assert (limits(after), days(after.window)) == (limits(before), "yesterday")
