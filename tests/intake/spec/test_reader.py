import pytest

from tests.intake.spec.brief import days, formula, items, limits, spec_of

LAST_MONTH = "the last calendar month"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("帮忙统计一下本月各车间的产量和不良率", "#车间 | 产量 | 不良率"),
        ("上周每个校区收了多少学费？", "#校区 | 收学费"),
        ("最近30天各仓库出库了多少件，入库了多少件", "#仓库 | 出库件数 | 入库件数"),
        ("近30天有多少用户下过单？", "下单用户数"),
        ("去年销售额超过100万的经销商有几家", "经销商数"),
        ("过去7天每天的活跃用户数是多少，按平台拆开", "#日期 | #平台 | 活跃用户数"),
        ("昨天支付了多少笔？按支付方式分一下", "#支付方式 | 支付笔数"),
        ("最近一周退款原因都有哪些，各多少单", "#退款原因 | 单数"),
        ("上个月线下门店的销售额，按省份和城市两个维度看", "#省份 | #城市 | 销售额"),
        ("分析会员复购行为，需要用户ID、订单数、支付金额", "用户ID | 订单数 | 支付金额"),
        ("供应商入库日报，要有入库件数、入库次数、供应商名称", "入库件数 | 入库次数 | 供应商名称"),
        ("欠费的租户有哪些，列出租户名称，房号，月租金", "租户名称 | 房号 | 月租金"),
        ("每条产线有多少工人？给产线名称和人数", "#产线名称 | 工人数"),
        ("需要：最近7日各城市支付金额", "#城市 | 支付金额"),
        ("Hi, could you get me the number of new members per gym? Thanks!", "#gym | number of new members"),
        ("How much did each department spend on travel in 2024?", "#department | travel spend amount"),
        ("Tell me the min and max salary in each department", "#department | min salary | max salary"),
        ("I'd like to see each teacher's total hours for last week.", "#teacher | total hours"),
        ("Break last week's parcels down by status.", "#status | parcels"),
        ("Count the open positions in each team", "#team | number of open positions"),
        ("List trips over 50 miles, showing driver, distance and fare.", "driver | distance | fare"),
        ("Failed jobs: job name, why it failed, when started", "job name | failed reason | started date"),
        ("How many loans per branch? Branch name and the count is enough.", "#Branch name | number of loans"),
        ("Delivery report: Channel, Orders by channel", "#Channel | Orders"),
        (
            "How many cases were opened and how many were closed, per team?",
            "#team | number of cases opened | number of cases closed",
        ),
    ],
)
def test_items_are_noun_phrases_and_a_thing_named_twice_is_one(text, expected):
    assert items(spec_of(text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("各科室的门诊量，急诊不算", "not 急诊"),
        ("上月收入，按已结算的账单算", "已结算的账单"),
        ("上月给远山建材有限公司付了多少钱", "= 远山建材有限公司"),
        ("华东大区的回款金额", "大区 = 华东"),
        ("B级供应商名单：名称、电话", "等级 = B"),
        ("五星评价有多少条", "= 5"),
        ("租期12个月及以上的合同：合同号、租户", "租期 >= 12"),
        ("库存为0的商品有哪些", "库存 = 0"),
        ("金额在1000到5000之间的订单有几笔", "金额 between 1000,5000"),
        (
            "指标：订单数\n筛选：渠道=线上，城市为北京或上海，金额≥100",
            "渠道 = 线上 & 城市 = 北京,上海 & 金额 >= 100",
        ),
        ("Revenue by plan. Signed contracts only please.", "Signed contracts"),
        ("How many parcels did we ship to Germany, France or Spain?", "= Germany,France,Spain"),
        ("How many posts are tagged urgent?", "= urgent"),
        ("Staff in Band 4: name, role", "= Band 4"),
        ("Team NPS and SLA: team, score", ""),
        ("Claims over $12,500, still open: claim id, reserve", "Claims > 12500"),
        ("Bookings per hotel, excluding cancellations and no-shows", "not cancellations and no-shows"),
        ("Sales by shop, and leave staff purchases out", "not staff purchases"),
        ("Show all products where the price is below cost", "price < cost"),
        ("Columns: id, total\nCriteria: status in (paid, sent)", "status = paid,sent"),
    ],
)
def test_conditions_are_read_and_are_never_items(text, expected):
    assert limits(spec_of(text)) == expected


@pytest.mark.parametrize(
    ("text", "described"),
    [
        ("上个月自助机一共收了多少笔、多少钱", "自助机"),
        ("上月入住的客人里，会员和散客各有多少人", "会员和散客"),
        ("What's the total outstanding on overdue bills, by payer?", "overdue bills"),
    ],
)
def test_words_that_describe_the_rows_hold_for_every_measure(text, described):
    spec = spec_of(text)
    assert described in [one.subject for one in spec.conditions]
    assert not any(described in item.words for item in spec.items)


@pytest.mark.parametrize(
    ("text", "subject", "operator"),
    [
        ("保修截止日早于今天的设备：编号、型号", "保修截止日", "<"),
        ("Loans past their review date as of today: loan id, borrower", "review date", "<"),
        ("Permits (expiry date after today): holder, permit", "expiry date", ">="),
    ],
)
def test_a_time_that_is_compared_with_today_is_no_window(text, subject, operator):
    spec = spec_of(text)
    assert spec.window is None
    assert [(one.subject, one.operator) for one in spec.conditions if one.window] == [(subject, operator)]


@pytest.mark.parametrize(
    "text",
    [
        "哪些学员最近30天一节课都没上过",
        "30天没登录的会员有多少人",
        "Which vendors haven't sent an invoice in the last 30 days?",
        "Lockers where nobody has collected a parcel for 30 days, with the site and size",
    ],
)
def test_an_absence_has_its_own_window(text):
    spec = spec_of(text)
    assert spec.window is None
    assert [days(one.window) for one in spec.conditions if one.window] == ["the 30 whole days before today"]


@pytest.mark.parametrize(
    ("text", "event", "time"),
    [
        ("上个月验收合格的工程：名称、造价", "验收合格", ""),
        ("上个月没发货的订单：单号、客户", "没发货", ""),
        ("上个月各门店销售额", "", ""),
        ("上个月各科室的门诊量，按挂号时间统计", "", "挂号"),
        ("How many lessons did each tutor cancel last month?", "cancelled", ""),
        ("Metrics: fees\nPeriod: permits renewed last month, by date of issue", "renewed", "issue"),
    ],
)
def test_the_event_holds_only_what_happened_in_the_window(text, event, time):
    spec = spec_of(text)
    assert (days(spec.window), spec.event, spec.time) == (LAST_MONTH, event, time)


@pytest.mark.parametrize(
    ("text", "columns", "ranking"),
    [
        ("每个城市销量前三的商品是什么", "#城市 | #商品 | 销量", ("销量", True, 3, "城市")),
        ("上个月投诉最少的三个网点", "#网点 | 投诉数", ("投诉数", False, 3, "")),
        ("哪个渠道的失败率最高", "#渠道 | 失败率", ("失败率", True, 1, "")),
        (
            "维度：大区、门店\n指标：销售额\n排名：每个大区取前3",
            "#大区 | #门店 | 销售额",
            ("", True, 3, "大区"),
        ),
        ("Which city had the most signups?", "#city | number of signups", ("number of signups", True, 1, "")),
        ("Bottom 10 agents by CSAT", "#agents | CSAT", ("CSAT", False, 10, "")),
        ("Show me sales by region, highest first", "#region | sales", ("", True, None, "")),
        (
            "Top 3 dishes in each venue by units sold",
            "#venue | #dishes | units sold",
            ("units sold", True, 3, "venue"),
        ),
    ],
)
def test_a_ranking_groups_by_what_it_ranks(text, columns, ranking):
    spec = spec_of(text)
    assert items(spec) == columns
    assert (spec.ranking.by, spec.ranking.descending, spec.ranking.limit, spec.ranking.within) == ranking


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        (
            "Values: total minutes, paid minutes\nDefinitions: minutes = seconds / 60",
            ["(seconds / 60)", "(paid seconds / 60)"],
        ),
        (
            "指标：结余、结余率\n口径说明：结余=收入-支出；支出=人工+物料；结余率=结余/收入",
            ["(收入 - (人工 + 物料))", "(结余 / 收入)"],
        ),
        ("算一下上个月的续费率，就是续费人数除以到期人数", ["(续费人数 / 到期人数)"]),
        (
            "Sales, fields: country, net sales = sales amount - refund amount",
            ["(sales amount - refund amount)"],
        ),
    ],
)
def test_a_definition_reaches_every_item_that_uses_its_term(text, formulas):
    spec = spec_of(text)
    assert [formula(item.formula) for item in spec.items if item.formula] == formulas
    assert not spec.unplaced


def test_a_time_basis_goes_to_the_items_that_it_names():
    spec = spec_of("指标：放款金额、还款金额\n口径：放款按到账时间统计，还款按扣款时间统计")
    assert ([item.time for item in spec.items], spec.time) == (["到账", "扣款"], "")


def test_a_change_with_nothing_to_compare_is_a_plain_column():
    assert spec_of("Price edits last month: item, change in price").items[1].derived is None
    assert spec_of("Rent last month vs the month before: site, rent, change").items[2].derived == "difference"


def test_remarks_tell_items_of_one_name_apart():
    spec = spec_of("需要：支付金额（含税）、支付金额（不含税）、支付金额（美元）")
    assert [(item.name, item.remark) for item in spec.items] == [
        (f"支付金额（{remark}）", remark) for remark in ("含税", "不含税", "美元")
    ]


def test_each_of_several_windows_makes_an_item():
    assert len({item.window for item in spec_of("需要：最近1/7/30日支付金额").items}) == 3


def test_a_named_table_is_no_part_of_the_subject():
    spec = spec_of("从 t_jyjl_his 取数，字段：交易编号、交易金额")
    assert (spec.tables, spec.subject) == (("t_jyjl_his",), ())


@pytest.mark.parametrize(
    ("text", "chatter"),
    [
        ("各班级的平均分，下午开会要用", ("下午开会要用",)),
        (
            "Hello, revenue by site please, so that we can plan the rota",
            ("Hello", "so that we can plan the rota"),
        ),
        ("We want to see member names and emails", ()),
        ("老板要看退货的订单", ()),
    ],
)
def test_chatter_never_holds_the_request(text, chatter):
    assert spec_of(text).chatter == chatter


def test_what_cannot_be_done_is_unplaced():
    assert spec_of("Revenue by site. Round to 2 decimal places.").unplaced == ("Round to 2 decimal places",)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Revenue last month. Use the last 7 days.", "two_windows"),
        ("报表名称：去年销售\n统计周期：最近7天\n指标：销售额", "two_windows"),
        ("Top 5 and bottom 5 stores by revenue", "two_rankings"),
        ("销售额前10和后10的门店", "two_rankings"),
    ],
)
def test_a_request_that_contradicts_itself_is_doubted(text, why):
    assert [doubt.why for doubt in spec_of(text).doubts] == [why]


@pytest.mark.parametrize(
    "labels",
    [
        ("Title", "Time frame", "Rows", "Values", "Only", "Sort"),
        ("Report name", "Date range", "Split by", "KPIs", "Criteria", "Order by"),
        ("标题", "数据范围", "分组维度", "统计指标", "过滤条件", "排序方式"),
    ],
)
def test_the_usual_spellings_of_labels_mean_the_same(labels):
    bodies = ("Fees", "last month", "site", "fees", "paid permits", "fees descending")
    if not labels[0].isascii():
        bodies = ("收费", "上个月", "站点", "收费额", "已缴费的", "收费额降序")
    spec = spec_of("\n".join(f"{label}: {body}" for label, body in zip(labels, bodies, strict=True)))
    assert (items(spec), limits(spec)) == (f"#{bodies[2]} | {bodies[3]}", bodies[4])
    assert (days(spec.window), spec.ranking.by, spec.subject) == (LAST_MONTH, bodies[3], (bodies[0],))
