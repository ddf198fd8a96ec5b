"""Requests that once got a wrong answer, run on rows that show the mistake.

The expected rows are worked out from `faults/rows/`.
"""

import re
from datetime import date, timedelta
from pathlib import Path

import pytest
import sqlglot
from sqlglot import exp

from assetmatch.workspace.errors import BadInput
from tests.matcher.answers.warehouse import described, same_rows, whole_sql

FILES = Path(__file__).with_name("faults") / "requests"


def ago(days):
    return date.today() - timedelta(days)


def cases(table):
    """A test for each request, in a table of catalog → request → what is expected."""
    listed = [
        pytest.param(catalog, request, expected, id=f"{catalog}: {getattr(request, 'name', request)}")
        for catalog, requests in table.items()
        for request, expected in requests.items()
    ]
    return pytest.mark.parametrize(("catalog", "asked", "expected"), listed)


BY_SHOP_AND_DAY = [
    (ago(1), "东门", 1, 8),
    (ago(2), "东门", 2, 16),
    (ago(1), "西门", 4, 0),
    (ago(2), "西门", 0, 32),
]
NET_SALES = [(1, 90), (2, 200), (3, 370)]
ORDERS_BY_CHANNEL = [("web", 3), ("collector's fair", 1)]
# The payment of n days ago is 2 ** n, and a week starts on Monday.
THIS_WEEK = [(2 ** (date.today().weekday() + 1) - 1,)]

ROWS = {
    "retail": {
        "分析会员复购行为，需要用户ID、订单数、支付金额": [(1, 4, 30), (2, 1, 7), (3, 1, 0)],
        "需要用户ID、订单数、下单件数": [(1, 4, 18), (2, 1, 9), (3, 1, 2)],
        "门店销售日报：统计日期、门店名称、订单量、订单金额": [
            (ago(1), "东门", 2, 30),
            (ago(1), "西门", 1, 40),
            (ago(2), "东门", 3, 108),
        ],
        "昨天各门店名称的订单量和下单件数": [("东门", 2, 9), ("西门", 1, 6)],
        "供应商入库日报，要有入库件数、入库次数、供应商名称": [(42, 2, "甲厂"), (5, 1, "乙厂")],
        "供应商入库报表，包含供应商名称、入库金额和入库次数": [("甲厂", 420, 2), ("乙厂", 50, 1)],
    },
    "shop": {
        FILES / "chat.txt": [
            ("微信", "北京", 11, 2),
            ("现金", "北京", 16, 1),
            ("现金", "上海", 36, 2),
        ],
        "昨天支付了多少笔？按支付方式分一下": [("微信", 2), ("现金", 1)],
        "昨天有多少人支付？按城市分一下": [("北京", 1), ("上海", 1)],
        "需要：城市、支付金额": [("北京", 27), ("上海", 100)],
        FILES / "sheet.xlsx": [("北京", 2, 11), ("上海", 1, 4)],
        "需要：城市、订单数": [("北京", 3), ("上海", 1)],
        "昨天一共有多少个订单": [(3,)],
        "各品牌交易统计，需要：品牌、订单数、下单人数、退单人数": [("青山", 3, 2, 1), ("白云", 1, 1, 0)],
        "需要：品牌、退单金额、下单最终金额": [("青山", 30, 150), ("白云", 0, 160)],
        "用户日报，需要：日期、新增用户数": [(ago(1), 1), (ago(4), 2)],
        "每天的注册人数": [(ago(1), 1), (ago(4), 2)],
        "需要：日期、加购人数、下单人数、支付人数": [
            (ago(1), 3, 2, 1),
            (ago(2), 0, 1, 0),
            (ago(3), 1, 0, 0),
            *[(ago(days), 0, 0, 1) for days in (7, 8, 30, 31)],
        ],
        "昨天的加购人数、下单人数和支付金额": [(3, 2, 7)],
    },
    "daily": {
        "门店支付报表，需要：门店名称、支付金额；时间范围：最近九十天": [("东门", 63), ("西门", 128)],
        "门店支付报表，需要：门店名称、支付金额；时间范围：近十五天": [("东门", 15)],
    },
    "idjoin": {
        "需要：仓库名称、物料名称、库存数量": [
            ("二号仓", "垫片", 10),
            ("一号仓", "垫片", 20),
            ("二号仓", "螺丝", 40),
        ],
        "各仓库名称的库存数量合计": [("二号仓", 50), ("一号仓", 20)],
    },
    "measurejoin": {
        "需要：日期、门店名称、自提次数、配送次数": BY_SHOP_AND_DAY,
        "需要：日期、自提次数、发单总数": [(ago(1), 5, 13), (ago(2), 2, 50)],
    },
    "histjoin": {
        "需要：日期、门店名称、自提次数、配送次数": BY_SHOP_AND_DAY,
        "最近7天各门店名称的自提金额和配送次数": [("东门", 30, 24), ("西门", 40, 32)],
    },
    "bridge": {
        "需要：部门名称、签约金额": [("华东", 110), ("华北", 40)],
        "昨天每个部门签约了多少金额": [("华东", 90)],
    },
    "recentdays": {
        "需要：门店名称、最近7日支付金额": [("东门", 70)],
        "需要：门店名称、最近30日访客人数": [("东门", 32)],
    },
    "nd": {
        "需要：城市、最近7日支付金额、最近7日支付人数": [("北京", 20, 2), ("上海", 5, 1)],
        "最近30天各城市的支付金额": [("北京", 700), ("上海", 800)],
    },
    "window": {"需要：商品名称、最近30日下单件数": [("茶", 30)]},
    "hosp": {
        "需要：患者姓名、住院费用": [("患者甲", 1200), ("患者乙", 350)],
        "住院费用一共多少": [(1550,)],
    },
    "ledger": {
        "从 t_jyjl_his 取数，字段：交易编号、交易金额": [("H1", 100), ("H2", 200)],
        "用t_jyjl_his表，算一下交易金额合计": [(300,)],
        "最近7天的交易金额合计": [(6,)],
        "昨天的交易记录，字段：交易编号、交易金额": [("N1", 2)],
    },
    "versions": {
        "Sales, fields: country, total sales amount": [("Spain", 300), ("Japan", 400)],
        "How many customers are there in each country?": [("Spain", 1), ("Japan", 1)],
        "Sales, fields: store city, total sales amount": [("Lyon", 500), ("Osaka", 200)],
        "Number of sales by store city": [("Lyon", 2), ("Osaka", 1)],
        "Traffic, fields: site id, unique visitors yesterday": [(1, 5), (2, 9)],
        "Invoices, fields: invoice type, total invoice amount": [("paper", 13), ("online", 2)],
        "Total invoice amount by invoice type in 2024": [("paper", 1), ("online", 2)],
        FILES / "net_sales.csv": NET_SALES,
        FILES / "own_formula.csv": NET_SALES,
        "Sales, fields: sale id, net sales (sales amount, after refunds)": NET_SALES,
        "Sales, fields: sale id, net sales = sales amount - refund amount": NET_SALES,
        "Balances, fields: branch name, total balance": [("North", 30), ("South", 40)],
        "What is the total balance of all accounts?": [(70,)],
    },
    "helpdesk": {
        "Order report: Channel, Total orders": ORDERS_BY_CHANNEL,
        "Ticket report: Ticket source, Total tickets": [("mail", 3), ("phone", 1)],
        "Delivery report: Channel, Orders by channel": ORDERS_BY_CHANNEL,
        "Ticket % by Source": [("mail", 0.75), ("phone", 0.25)],
        "Share of orders by channel": [("web", 0.75), ("collector's fair", 0.25)],
    },
    "payments": {
        "Payments, fields: priority, total amount": [("1", 3), ("3", 16380)],
        "Payments, fields: method, amount": [("card", 7), ("cash", 16376)],
        "Total payment amount this week": THIS_WEEK,
    },
    "dbt": {
        "Payments, fields: payment method, total amount": [("card", 12.5), ("cash", 7)],
        "What is the total amount of payments?": [(19.5,)],
    },
}


@cases(ROWS)
def test_the_sql_gives_the_rows_that_were_asked_for(warehouse, catalog, asked, expected):
    result = warehouse(catalog).ask(asked)
    found = warehouse(catalog).rows(whole_sql(result))
    assert same_rows(found, expected), f"{found}\n{described(result)}"


ITEMS = {
    "retail": {
        "分析会员复购行为，需要用户ID、订单数、支付金额": {"用户ID", "订单数", "支付金额"},
        "需要：门店名称、支付金额（含税）、支付金额（不含税）、支付金额（美元）": {
            "门店名称",
            "支付金额（含税）",
            "支付金额（不含税）",
            "支付金额（美元）",
        },
    },
    "shop": {FILES / "chat.txt": {"支付方式", "城市", "支付金额", "支付人数"}},
    "versions": {
        "Sales, fields: sale id, sales amount (excl. tax), sales amount (USD)": {
            "sale id",
            "sales amount (excl. tax)",
            "sales amount (USD)",
        },
    },
}


@cases(ITEMS)
def test_each_item_is_served_or_is_a_gap_as_the_user_spelled_it(warehouse, catalog, asked, expected):
    result = warehouse(catalog).ask(asked)
    served = [field for plan in result.plans[:1] for field in plan.fields]
    assert {each.wanted for each in (*served, *result.gaps)} == expected, described(result)


def test_a_window_is_no_item(warehouse):
    shop = warehouse("shop")
    result = shop.ask("昨天支付了多少笔？按支付方式分一下")
    assert "dt" not in [field.wanted for field in result.plans[0].fields]
    assert len(shop.rows(whole_sql(result))[0]) == 2


# Each pattern must match the name of a gap.
GAPS = {
    "retail": {"需要：门店名称、支付金额（含税）、支付金额（不含税）、支付金额（美元）": ["不含税", "美元"]},
    "window": {
        FILES / "june.xlsx": ["下单件数|6月"],
        "需要：商品名称、最近15日下单件数": ["下单件数|15日"],
    },
    "recentdays": {"需要：门店名称、最近15日访客人数": ["访客人数|15日"]},
    "versions": {
        "Traffic, fields: site id, unique visitors in the last 7 days": ["unique visitors"],
        "Unique visitors by site id last month": ["unique visitors"],
        "Sales, fields: sale id, sales amount (excl. tax), sales amount (USD)": [r"excl\. tax", "USD"],
    },
    "helpdesk": {"Customer profile: First name, Last name, Birth date": ["Birth date"]},
}


@cases(GAPS)
def test_what_cannot_be_had_is_a_named_gap(warehouse, catalog, asked, expected):
    result = warehouse(catalog).ask(asked)
    assert result.status in ("partial", "unsupported"), described(result)
    for pattern in expected:
        assert any(re.search(pattern, gap.wanted, re.IGNORECASE) for gap in result.gaps), described(result)


def test_a_gap_does_not_move_the_other_items_to_another_subject(warehouse):
    helpdesk = warehouse("helpdesk")
    result = helpdesk.ask("Customer profile: First name, Last name, Birth date")
    assert [gap.wanted for gap in result.gaps] == ["Birth date"], described(result)
    assert same_rows(helpdesk.rows(result.plans[0].sql), [("Buyer", "A"), ("Buyer", "B")]), described(result)


@pytest.mark.parametrize("dialect", ["mysql", "hive"])
def test_this_week_starts_on_monday_in_other_dialects(warehouse, dialect):
    sql = whole_sql(warehouse("payments", dialect).ask("Total payment amount this week"))
    # MySQL's numbered weeks start on Sunday, and Hive truncates only to a month, a quarter or a year.
    assert not re.search(r"\b(YEAR)?WEEK\(|TRUNC\(", sql, re.IGNORECASE), sql
    # MySQL's WEEKDAY is 0 on Monday. DuckDB's is 0 on Sunday, and sqlglot does not translate it.
    (on_duckdb,) = sqlglot.transpile(re.sub(r"WEEKDAY\((\w+)\)", r"(ISODOW(\1) - 1)", sql), dialect, "duckdb")
    assert warehouse("payments").rows(on_duckdb) == THIS_WEEK, sql


def test_hive_gets_no_subquery_in_a_join_condition(warehouse):
    bridge = warehouse("bridge", "hive")
    query = sqlglot.parse_one(whole_sql(bridge.ask("需要：部门名称、签约金额")), "hive")
    conditions = [join.args["on"] for join in query.find_all(exp.Join) if join.args.get("on")]
    assert conditions and not any(condition.find(exp.Select) for condition in conditions), query.sql("hive")
    assert same_rows(bridge.rows(query.sql("duckdb")), [("华东", 110), ("华北", 40)])


def test_postgres_gets_no_quotes_on_names_that_were_declared_without(warehouse):
    payments = warehouse("payments", "postgres")
    sql = whole_sql(payments.ask("Payments, fields: method, total amount"))
    assert not re.search(r'"(Payments|Method|Amount)"', sql), sql
    assert same_rows(payments.rows(sql), [("card", 7), ("cash", 16376)])


# The pattern must match words that the answer puts to the user.
BAD_INPUT = {
    "shop": {
        "？？？": "？",
        "阿巴阿巴咕噜咕噜": "阿巴|咕噜",
        "需要：城市、支付金额；时间范围：昨天；时间范围：最近30天": "昨天|最近30天",
        "各城市的支付金额，只看北京，不要北京": "北京",
        "各城市的支付金额，只要支付金额大于100且小于50的": "100|50",
        "各城市的支付金额，时间范围：2025年6月1日到2025年3月1日": "6月1日|3月1日",
        "各城市的支付金额，时间范围：2025年2月30日": "2月30日",
        "需要：城市、支付金额，只要黑金会员的": "黑金",
        "各城市的支付金额，剔除刷单": "刷单",
        "各城市的跨境支付金额": "跨境",
    },
    "helpdesk": {
        "asdf qwer zxcv": "asdf",
        "Number of orders by channel, order total over 100 and under 50": "100|50",
        "Number of orders by channel, for wholesale accounts only": "wholesale",
        "Number of fraudulent orders by channel": "fraudulent",
        "Number of orders by channel last month": "last.*month",
    },
}


@cases(BAD_INPUT)
def test_a_request_that_cannot_be_taken_whole_is_not_supported_and_says_which_words(
    warehouse, catalog, asked, expected
):
    result = warehouse(catalog).ask(asked)
    named = [gap.wanted for gap in result.gaps]
    named += [assumption.about for plan in result.plans[:1] for assumption in plan.assumptions]
    named += result.spec.unplaced
    assert result.status != "supported", described(result)
    assert any(re.search(expected, words) for words in named), f"{named}\n{described(result)}"


def test_a_blank_request_is_refused(warehouse):
    with pytest.raises(BadInput):
        warehouse("shop").ask(" \n ")


# Whether the catalog has each gap. Nothing joins the tables that these requests mix.
IN_CATALOG = {
    "words": {
        "订单报表，需要：订单编号、发货快递公司、业务线": {"业务线": True},
        "订单报表，需要：订单编号、发货快递公司、当前库存数量、司机血型": {
            "当前库存数量": True,
            "司机血型": False,
        },
    },
    "daily": {"门店支付报表，需要：门店名称、支付金额、性别": {"性别": True}},
    "helpdesk": {"Order list: Order id, Channel, Ticket source": {"Ticket source": True}},
}


@cases(IN_CATALOG)
def test_a_field_that_cannot_be_joined_is_not_called_absent(warehouse, catalog, asked, expected):
    result = warehouse(catalog).ask(asked)
    assert result.status == "partial", described(result)
    assert {gap.wanted: gap.in_catalog for gap in result.gaps} == expected, described(result)
    assert warehouse(catalog).rows(result.plans[0].sql)


QUOTES = {
    "helpdesk": {
        'Number of orders where channel is "collector\'s fair"': [(1,)],
        "Number of orders where channel is \"web' OR '1'='1\"": [(0,)],
        'Number of orders where channel is "web\'; DROP TABLE orders; --"': [(0,)],
        'Order report: Channel, Number of "orders"': ORDERS_BY_CHANNEL,
    },
    "shop": {"支付金额合计，支付方式不等于“微'信”": [(127,)]},
}


@cases(QUOTES)
def test_quotes_in_a_request_stay_text_in_the_sql(warehouse, catalog, asked, expected):
    result = warehouse(catalog).ask(asked)
    found = warehouse(catalog).rows(whole_sql(result))
    assert same_rows(found, expected), f"{found}\n{described(result)}"
