"""Lists of requests, forms, outlines, briefs of charts, and names that differ only in their brackets."""

import zipfile

import pytest

from assetmatch.intake.parser import AutoParser
from assetmatch.intake.spec.reader import read_spec
from tests.intake.spec.brief import items, limits, spec_of


def names(reading):
    """A grouping is marked with #."""
    return [
        " | ".join("#" * (f.role == "group") + f.name for f in one.wanted) for one in reading.requirements
    ]


CHINESE = {
    "即时零售退款分析，需要：退款单号、退款金额、退款时间": "即时零售退款分析",
    "商家违规看板，包含商家名称、商户级别、最近1日违规扣分、最近30日罚款金额": "商家违规看板",
    "请提供供应商入库日报，要有入库件数、入库次数、供应商名称": "供应商入库日报",
    "上个月跨境业务每个城市的订单数是多少": "",
}
ENGLISH = {
    "Please send the supplier dashboard including supplier name and fill rate": "supplier dashboard",
    "Show total revenue and order count by region for last month": "",
    "How many refunds were issued last month by channel?": "",
}


@pytest.mark.parametrize("requests", [CHINESE, ENGLISH], ids=["zh", "en"])
@pytest.mark.parametrize(
    ("name", "top", "row"),
    [
        ("a.xlsx", "序号|需求描述", "{number}|{text}"),
        ("a.csv", "No|Request|Raised by", "{number}|{text}|Finance"),
        ("a.xlsx", "需求描述", "{text}"),
        ("a.txt", "", "{text}"),
        ("a.docx", "# Data requests", "{number}. {text}"),
        ("a.docx", "|#|Request", "|{number}|{text}"),
        ("a.pdf", "", "{number}. {text}"),
    ],
)
def test_each_of_a_list_of_requests_reads_as_when_it_is_typed(read, requests, name, top, row):
    rows = [row.format(number=number, text=text) for number, text in enumerate(requests, start=1)]
    found = read(name, "\n".join([top, *rows])).requirements
    assert [one.title for one in found] == list(requests.values())
    assert [read_spec(one) for one in found] == [spec_of(text) for text in requests]
    assert all(field.source for one in found for field in one.wanted) and all(one.wanted for one in found)


@pytest.mark.parametrize(
    ("name", "layout", "wanted"),
    [
        ("a.csv", "销售额|上个月一共卖了多少钱？\n订单数|上个月一共有多少订单？", ["销售额 | 订单数"]),
        (
            "a.txt",
            "基本信息：姓名、性别、年龄\n交易信息：支付金额、支付时间",
            ["姓名 | 性别 | 年龄 | 支付金额 | 支付时间"],
        ),
        (
            "a.md",
            "Fields: order date, net revenue\n## Open questions\n"
            "- How many days do we hold?\n- What is the total cost?",
            ["order date | net revenue"],
        ),
    ],
)
def test_questions_and_groups_within_one_request_are_no_requests(read, name, layout, wanted):
    assert names(read(name, layout)) == wanted


FORM = (
    "内部用数登记\n经手|{}||单位|物流部\n缘由|{}\n请写明要哪些|{}\n起止|{}\n使用约定|1. 不得外传 2. 到期销毁"
)
STOCK = FORM.format(
    "仓储专员",
    "年底盘点前，需要先挑出积压的存货。",
    "1. 仓库编号 2. 商品条码 3. 账面数量 4. 库龄天数",
    "2025年第四季度",
)
CALLS = FORM.format(
    "质检主管",
    "下月要排一下坐席培训的先后。",
    "（1）坐席工号；\\n（2）接通量；\\n（3）满意度。",
    "最近六个月",
)


@pytest.mark.parametrize(
    "layout", [f"-- 物流部\n{STOCK}\n-- 客服部\n{CALLS}", f"{STOCK}\n\n{CALLS}"], ids=["sheets", "stacked"]
)
def test_each_form_is_a_requirement_whatever_its_keys_are_called(read, layout):
    reading = read("a.xlsx", layout)
    assert names(reading) == ["仓库编号 | 商品条码 | 账面数量 | 库龄天数", "坐席工号 | 接通量 | 满意度"]
    assert [one.time_range for one in reading.requirements] == ["2025年第四季度", "最近六个月"]


@pytest.mark.parametrize(
    ("name", "layout", "wanted"),
    [
        (
            "a.xlsx",
            "Handled by|Warehouse clerk||Unit|Logistics\nWhy|We need to pick out the slow stock.\n"
            "State what you want|1. Warehouse code 2. Barcode 3. Days in stock\nFrom / to|Q4 2025",
            "Warehouse code | Barcode | Days in stock",
        ),
        (
            "a.docx",
            "|领用|王老师|院系|教务处\n|事由|准备期末教学检查。\n|具体要哪几项|①课程名称 ②任课教师 ③及格率",
            "课程名称 | 任课教师 | 及格率",
        ),
    ],
)
def test_other_forms_with_unknown_keys(read, name, layout, wanted):
    assert names(read(name, layout)) == [wanted]


OUTLINES = {
    "indented.txt": """1. 门店分析
  1.1 门店支付
    «最近 1/7/30 日支付金额»
    «最近 1/7/30 日访客人数»

2. 订单分析
  2.1 订单综合统计
    «最近 1/7/30 日下单数»
    «最近 1/7/30 日下单金额»

3. 区域分析
  3.1 城市分析
    «最近 1/7/30 日各城市下单数»
    «最近 1/7/30 日各城市下单金额»
    «最近 1/7/30 日各城市配送次数»
    «最近 1/7/30 日各城市配送里程»
    «最近 1/7/30 日各城市平均每次配送里程»

4. 骑手分析
  «最近 1/7/30 日各类骑手完成配送次数»
  «最近 1/7/30 日各类骑手完成配送里程»""",
    "flat.docx": "1. 商品主题\n1.1 复购\n«最近7/30日各品牌复购率»\n"
    "1.2 品类\n«最近7日各品类下单数»\n«最近7日各品类下单人数»",
    "headings.md": "## 流量主题\n«最近1日页面跳转次数»\n## 用户主题\n«流失用户数»\n«回流用户数»",
    "english.txt": "1. Order analysis\n  1.1 Order totals\n    «Orders placed in the last 7 days»\n"
    "    «Order value in the last 7 days»\n\n2. Riders\n  «Distance ridden by rider type»",
}


@pytest.mark.parametrize("name", OUTLINES)
def test_an_outline_gives_every_metric_and_no_heading(read, name):
    wanted = [part.partition("»")[0] for part in OUTLINES[name].split("«")[1:]]
    assert " | ".join(names(read(name, OUTLINES[name]))) == " | ".join(wanted)


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("By Car Use (Donut Chart) – why it matters", "#Car Use"),
        ("- By Age Group (Frequency Chart/Histogram) – to see who claims, and how often.", "#Age Group"),
        ("By Education & Marital Status (Matrix Heat Grid)", "#Education | #Marital Status"),
        ("By Gender – pie chart, to see the split", "#Gender"),
        ("Bar chart: by car make", "#car make"),
        ("Regional Analysis by State (Filled Map): To find busy regions.", "#State"),
        ("By Coverage Zone – to compare risk", "#Coverage Zone"),
        ("按城市（柱状图）——看区域差异", "#城市"),
        ("分年龄段（环形图）：定位主力人群", "#年龄段"),
        ("各品类销售额（条形图）——找出主力品类", "各品类销售额"),
    ],
)
def test_a_line_about_a_chart_groups_the_briefs_measures(read, line, wanted):
    measures = "Total Policies – to size the base.\nTotal Claim Amount – to track the cost."
    brief = f"# Claims dashboard\n## KPI's Requirements\n{measures}\n## Chart's Requirements\n{line}"
    reading = read("a.docx", brief)
    assert names(reading) == [f"Total Policies | Total Claim Amount | {wanted}"]
    assert reading.requirements[0].title == "Claims dashboard"
    assert "chart" not in str(read_spec(reading.requirements[0])).lower()


def test_a_table_may_have_rows_about_charts(read):
    layout = (
        "Item|Purpose\nTotal sales|Track revenue\nOrder count|Track volume\nBy Region (Map)|Compare regions"
    )
    assert names(read("a.xlsx", layout)) == ["Total sales | Order count | #Region"]


@pytest.mark.parametrize(
    ("given", "wanted"),
    [
        ("客单价|客单价（会员）", "客单价 | 客单价（会员）"),
        ("订单数【线上】|订单数【线下】", "订单数（线上） | 订单数（线下）"),
        ("Orders|Orders [web]|Orders (store)", "Orders | Orders (web) | Orders (store)"),
        (
            "Revenue (as billed to our trade buyers)|Revenue (as paid by our trade buyers)",
            "Revenue (as billed to our trade buyers) | Revenue (as paid by our trade buyers)",
        ),
        ("支付金额|支付金额（元）|支付金额（可选）|订单数", "支付金额 | 订单数"),
    ],
)
def test_names_that_differ_only_in_their_brackets_are_separate_fields(read, given, wanted):
    listed = given.split("|")
    readings = [
        read("a.txt", "Fields:\n" + "\n".join(f"- {name}" for name in listed)),
        read("a.txt", "Fields: " + ", ".join(listed)),
        read("a.xlsx", "Field|Notes\n" + "\n".join(f"{name}|Ask finance" for name in listed)),
    ]
    assert [names(reading) for reading in readings] == [[wanted]] * 3
    assert all(len(read_spec(one.requirements[0]).items) == wanted.count("|") + 1 for one in readings)


@pytest.mark.parametrize("target", ["word/document2.xml", "/word/Main Part.xml"])
def test_a_word_files_main_part_is_the_one_that_it_links_to(workspace, document, tmp_path, target):
    original = zipfile.ZipFile(document("a.docx", "# Weekly sales\n- Order date\n- Net revenue"))
    with zipfile.ZipFile(tmp_path / "b.docx", "w") as copy:
        for name in original.namelist():
            content = original.read(name).replace(b'"word/document.xml', f'"{target}'.encode())
            copy.writestr(name.replace("document.xml", target.rpartition("/")[2]), content)
    reading = AutoParser(workspace).parse(tmp_path / "b.docx")
    assert (reading.requirements[0].title, names(reading)) == ("Weekly sales", ["Order date | Net revenue"])


@pytest.mark.parametrize(
    "title",
    ["门店日报<草稿", "门店销售<草稿>", "销售 > 门店日报", "门店销售 <- 财务", "Sales <draft> figures"],
)
def test_an_angle_bracket_in_a_title_is_no_condition(title):
    spec = spec_of(f"{title}，需要：门店、销售额")
    assert (items(spec), limits(spec)) == ("门店 | 销售额", "")


def test_two_comparisons_are_no_pair_of_brackets():
    assert limits(spec_of("实付<应付且成本>售价的订单，需要：订单号、实付")) == "实付 < 应付 & 成本 > 售价"


def test_tags_and_colour_codes_that_were_pasted_in_are_no_part_of_a_list():
    for text in ("<b>门店日报，需要：门店、销售额</b>", "\x1b[32m门店日报，需要：门店、销售额\x1b[0m"):
        assert spec_of(text) == spec_of("门店日报，需要：门店、销售额")


@pytest.mark.parametrize(
    "layout",
    [STOCK.replace("\n", "\n\n"), STOCK.replace("\n请", "\n\n请"), STOCK.replace("天数", "天数|写全称")],
    ids=["spaced", "one gap", "with a hint"],
)
def test_a_form_may_have_blank_rows_and_hints(read, layout):
    assert names(read("a.xlsx", layout)) == ["仓库编号 | 商品条码 | 账面数量 | 库龄天数"]


@pytest.mark.parametrize("at", range(3))
def test_a_row_of_requests_may_lack_its_number(read, at):
    texts = list(CHINESE)[:3]
    rows = [f"{'' if number == at else number + 1}|{text}" for number, text in enumerate(texts)]
    found = read("a.csv", "\n".join(["序号|需求描述", *rows])).requirements
    assert [one.title for one in found] == [CHINESE[text] for text in texts]


@pytest.mark.parametrize(("name", "top"), [("a.txt", ""), ("a.csv", "序号|需求描述\n1|")])
def test_a_single_request_reads_as_when_it_is_typed(read, name, top):
    text = "导出上个月跨境的取消订单记录，要取消单号、取消件数和取消发起方"
    reading = read(name, top + text)
    assert names(reading) == ["取消单号 | 取消件数 | 取消发起方"]
    assert read_spec(reading.requirements[0]) == spec_of(text)


def test_a_label_over_a_list_of_requests_holds_for_each_and_a_deadline_for_none(read):
    texts = [
        *list(CHINESE)[::2],
        "请提供门店销售月报，要有门店名称、销售额",
        "会员看板，需要：会员数、复购率",
    ]
    reading = read("a.txt", "\n".join(["时间范围：上个月", *texts, "请于25日前反馈。"]))
    assert [one.time_range for one in reading.requirements] == ["上个月"] * 4
    assert [one.where for one in reading.skipped] == ["line 6"]
