"""Each way of wording a request that the binder has a rule for, on the rows in `faults/rows/`."""

from tests.matcher.answers.test_faults import ago, cases
from tests.matcher.answers.warehouse import described, same_rows, whole_sql

ROWS = {
    "works": {
        # A table with no name column is named by its number, which is still a number.
        "机台清单：机台号、车间名称": [("M-1", "总装车间"), ("M-2", "喷涂车间")],
        # Quantities, by name or by unit.
        "需要：车间名称、充电量": [("总装车间", 30), ("喷涂车间", 120)],
        "需要：车间名称、充电度数、电费": [("总装车间", 30, 3), ("喷涂车间", 120, 12)],
        "需要：车间名称、充电天数": [("总装车间", 1), ("喷涂车间", 2)],
        "昨天一共充了多少度电？": [(70,)],
        "需要：工单类型、停机小时数": [("抢修", 14), ("保养", 2)],
        "停机时长超过2小时的工单有多少个": [(2,)],
        "需要：车间名称、电费（万元）": [("总装车间", 0.0003), ("喷涂车间", 0.0012)],
        # A figure for each day or thing is no total.
        "需要：车间名称、日均电费；时间：最近7天": [("总装车间", 3 / 7), ("喷涂车间", 4 / 7)],
        "需要：车间名称、日均电费": [("总装车间", 3), ("喷涂车间", 6)],
        "需要：车间名称、平均每天电费": [("总装车间", 3), ("喷涂车间", 6)],
        "需要：车间名称、每度电费": [("总装车间", 0.1), ("喷涂车间", 0.1)],
        "需要：工单类型、人均费用": [("抢修", 19 / 2), ("保养", 12)],
        # Empty columns.
        "需要：员工姓名、岗位；离职日期为空": [("员工甲", "钳工"), ("员工丙", "电工")],
        "需要：员工姓名、岗位；离职日期不为空": [("员工乙", "钳工")],
        "需要：员工姓名、岗位；排除离职日期为空的": [("员工乙", "钳工")],
        "需要：员工姓名、岗位；离职日期不为空的不要": [("员工甲", "钳工"), ("员工丙", "电工")],
        # A code's remark is not a part of its meaning, and a negation ends at 的.
        "需要：工单类型、费用；作废的工单不算": [("抢修", 3), ("保养", 12)],
        "需要：机台号、工单数；筛选条件：还没完成的保养工单": [("M-2", 1)],
        # Values in passing, and values that are only examples.
        "总装车间的维修费用一共多少": [(3,)],
        "昨天现金、微信这些方式各有多少电费": [("现金", 1), ("微信", 2), ("月结", 4)],
        # A bare name is that of the grouping.
        "维修工单，按维修人：姓名、工单数": [("员工甲", 2), ("员工乙", 1), ("员工丙", 2)],
        "在职员工统计，需要：岗位、人数": [("钳工", 1), ("电工", 1)],
        # Lists with no title, and a grouping in the label of one.
        "车间名称，最近7天充电量，电费": [("总装车间", 30, 3), ("喷涂车间", 40, 4)],
        "维修报表\n时间：最近7天\n按车间给出：工单数、费用": [("总装车间", 2, 3), ("喷涂车间", 2, 20)],
        "需要：工单类型、最近7天费用（按完工时间）": [("抢修", 1), ("保养", 8)],
        "需要：工单类型、完成率": [("抢修", 1 / 3), ("保养", 0.5)],
    },
    "visits": {"需要：会员编号、会员等级": [(1, "金卡")]},
    "cover": {
        "Handler, open claims, repair cost": [
            ("Handler A", 2, 30),
            ("Handler B", 0, 900),
            ("Handler C", 0, 41),
        ],
        "Count of denials by claim source": [("web", 1)],
        "Top 1 garage by repair cost": [("South", 60)],
        "Storm name, claim count, claimed amount": [("Gale", 2, 900)],
        "How many claims were settled in the last 7 days?": [(1,)],
        "How many claims were created in the last 7 days and what were they worth?": [(3, 1100)],
        "Give me a day by day count of new claims over the last 3 days": [(ago(2), 1), (ago(3), 1)],
        "Claims\nGroup by: where the claim came from\nMetrics: repair cost": [("web", 71), ("Phone", 900)],
        "Handlers\nRequest from: Planning\nWho: handlers who still work for us\n"
        "By: team\nShow: number of handlers": [
            ("motor", 1),
            ("home", 1),
        ],
        "Number of claims where claim source is phone": [(1,)],
        "Open claims, fields: claim id, net cost = repair cost - excess amount": [(1, 10), (2, 15)],
        "Claims, fields: claim id, repair cost; closed date is empty": [(1, 10), (2, 20)],
        "Claims, fields: claim id, claim source; exclude claims where closed date is not empty": [(1,), (2,)],
        "Claims, fields: garage name, repair cost per garage": [("North", 11), ("South", 60), (None, 900)],
        "Claims, fields: claim source, repair cost per claim": [("web", 71 / 4), ("Phone", 900)],
        "Claims, fields: claim source, new claims": [("web", 4), ("Phone", 1)],
        "Denied claims, fields: claim id, days to close": [(4, 4)],
        "Claims, fields: claim id, claim source. Filter: repair cost at least 20 and less than 900": [
            (2, "web"),
            (4, "web"),
        ],
    },
}


@cases(ROWS)
def test_the_sql_gives_the_rows_that_were_asked_for(warehouse, catalog, asked, expected):
    result = warehouse(catalog).ask(asked)
    found = warehouse(catalog).rows(whole_sql(result))
    assert same_rows(found, expected), f"{found}\n{described(result)}"


GAPS = {
    "works": {
        "需要：工单类型、平均排队时长": ["平均排队时长"],
        "需要：车间名称、首次电费": ["首次电费"],
        "需要：车间名称、是否有电费": ["是否有电费"],
        "需要：车间名称、最大充电次数": ["最大充电次数"],
        # With no days to compare, both sides would be the same total.
        "需要：车间名称、电费、电费同比": ["电费同比"],
        "需要：车间名称、电费、去年同期电费": ["去年同期电费"],
    },
    "visits": {"需要：城市、最近天数": ["最近天数"]},
    "cover": {
        "Claims, fields: claim source, tickets sold": ["tickets sold"],
        "Claims, fields: claim source, latest repair cost": ["latest repair cost"],
        "Claims, fields: claim source, opening repair cost": ["opening repair cost"],
        "Claims, fields: claim source, median repair cost": ["median repair cost"],
        "Claims, fields: created date, running total of repair cost": ["running total of repair cost"],
    },
}


@cases(GAPS)
def test_a_number_that_no_total_gives_is_a_gap(warehouse, catalog, asked, expected):
    result = warehouse(catalog).ask(asked)
    assert [gap.wanted for gap in result.gaps] == expected, described(result)


FOR_EACH = {
    "cover": {
        "Claims, fields: claim source, repair cost each": ["repair cost each"],
        "Claims, fields: claim source, each repair cost": ["each repair cost"],
        "Claims, fields: claim source, repair cost on every claim": ["repair cost on every claim"],
        "Claims, fields: garage name, repair cost per garage": [],
        "Claims, fields: claim id, repair cost each": [],
    },
    "works": {"需要：车间名称、电费每个": ["电费每个"]},
}


@cases(FOR_EACH)
def test_a_total_for_a_name_that_says_each_is_an_assumption(warehouse, catalog, asked, expected):
    result = warehouse(catalog).ask(asked)
    of_each = [one for one in result.plans[0].assumptions if "for each one" in one.text or "逐个" in one.text]
    assert [one.about for one in of_each] == expected, described(result)
    assert result.status == "likely" or not expected


def test_the_words_that_open_a_list_of_codes_are_no_title(warehouse):
    result = warehouse("cover").ask("Number of denied claims by claim source, only open claims")
    assert "claim_status" in result.reading and "One of" not in result.reading


def test_unused_words_that_stand_together_are_named_once(warehouse):
    result = warehouse("works").ask("节能减排，需要：车间名称、电费")
    assert result.spec.unplaced == ("节能减排",), described(result)


UNTESTED = {
    "visits": {
        "Which universities have more than 100,000 students?": "100,000",
        "最近7天各城市的销售金额，只要到店人数合计超过100的": "到店人数合计超过100",
    }
}


@cases(UNTESTED)
def test_a_condition_with_no_number_to_test_is_a_gap(warehouse, catalog, asked, expected):
    result = warehouse(catalog).ask(asked)
    assert any(expected in gap.wanted for gap in result.gaps), described(result)
    assert "> 100" not in result.plans[0].sql


def test_a_condition_on_each_days_stored_total_is_an_assumption(warehouse):
    result = warehouse("visits").ask("需要：城市、最近7天销售金额；到店人数超过100人")
    assert result.status == "likely", described(result)
    assert [one.about for one in result.plans[0].assumptions] == ["到店人数超过100人"]


def test_a_total_that_cannot_be_added_up_sends_the_loop_to_the_details(warehouse):
    result = warehouse("visits").ask("需要：城市、最近7天到店人数")
    assert [step.action for step in result.audit][:2] == ["retrieve", "lower_layer"], described(result)
    assert [(gap.wanted, gap.in_catalog) for gap in result.gaps] == [("最近7天到店人数", True)]


def test_a_listed_column_is_sought_in_other_areas_and_through_joins_before_it_is_a_gap(warehouse):
    result = warehouse("areas").ask("Tickets, fields: ticket id, ticket price, seat, wheelchair ramp")
    assert [step.action for step in result.audit] == ["retrieve", "other_area", "find_join", "stop"]
    assert [gap.wanted for gap in result.gaps] == ["wheelchair ramp"]
    assert warehouse("areas").rows(result.plans[0].sql) == [(1, 30, "A1")]


def test_rows_are_ordered_by_a_time(warehouse):
    result = warehouse("works").ask("需要：员工姓名、入职日期；按入职日期从晚到早排序")
    assert [row[0] for row in warehouse("works").rows(whole_sql(result))] == ["员工丙", "员工乙", "员工甲"]


NOT_PLAIN = {
    "works": {"需要：车间名称、新增充电桩数": "新增充电桩数"},
    "cover": {"Claims, fields: claim source, repair cost %": "repair cost %"},
}


@cases(NOT_PLAIN)
def test_a_name_that_says_more_than_a_total_is_not_proved_by_one(warehouse, catalog, asked, expected):
    result = warehouse(catalog).ask(asked)
    doubted = [one.about for one in result.plans[0].assumptions]
    assert expected in (*doubted, *(gap.wanted for gap in result.gaps)), described(result)
