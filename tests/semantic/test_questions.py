"""Questions of our own, model-labelled: what each is read as, and those that must be asked about."""

from datetime import date

import pytest

from assetmatch.semantic.questions.reader import read_question
from assetmatch.semantic.questions.windows import find_windows
from assetmatch.semantic.release import open_release
from assetmatch.workspace.errors import Refused

TODAY = date(2025, 5, 14)

# The questions of a line share one reading. Y stands for the window of 1995.
READINGS = """
What were gross sales in 1995? | 1995年的销售总额是多少？ | 請問１９９５年的銷售總額 => gross_sales; Y
Total revenue for 1995 | How much revenue in the year 1995? | 1995年度总收入 | 1995 REVENUE => revenue; Y
Gross sales, quantity and average discount by return flag in 1995 | 1995年按退货标志的销售总额、销量和平均折扣 => gross_sales, quantity, avg_discount; by return_flag; Y
Monthly revenue in 1995 | revenue per month in 1995 | 1995年每个月的收入 | 1995年月度收入 | 1995年按月统计收入 | 1995年各月收入 => revenue; by month; Y
Revenue by month and ship mode in 1995 | 1995年每月各运输方式的收入 | 1995年按月、运输方式拆分的收入 => revenue; by month, ship_mode; Y
Revenue for each supplier region, 1995 | 1995年每个供应商区域的收入 => revenue; by supplier_region; Y
Revenue per order by market segment in 1995 | 1995年各细分市场的单均收入 => revenue_per_order; by market_segment; Y
Air revenue and revenue by ship mode in 1995 | 1995年各运输方式的空运收入和收入 => air_revenue, revenue; by ship_mode; Y
Returned lines in 1995 | 1995年的退货行数 => returned_lines; Y
Order count in 1995 where order status is not F | Order count in 1995, excluding order status F | 1995年订单状态不是 F 的订单数 | 1995年的订单数，不含状态为 F 的订单 | order count in 1995 for orders with status other than F => order_count; Y; where order_status != F
Quantity in 1995 for REG AIR | 1995 quantity shipped by REG AIR | REG AIR quantity in 1995 | 1995年 REG AIR 运输的销量 => quantity; Y; where ship_mode = REG AIR
Revenue in 1995 except mail, rail and truck | 1995年除 MAIL、RAIL 和 TRUCK 以外的收入 | 1995年的收入，MAIL、RAIL、TRUCK 除外 => revenue; Y; where ship_mode not in MAIL, RAIL, TRUCK
Revenue in 1995 from ASIA suppliers to EUROPE customers | Revenue in 1995 for suppliers in Asia and customers in Europe | 1995年亚洲供应商卖给欧洲客户的收入 | 1995年供应商区域为 ASIA 且客户区域为 EUROPE 的收入 | 1995年 ASIA 供应商对 EUROPE 客户的收入 => revenue; Y; where supplier_region = ASIA and where customer_region = EUROPE
Revenue by supplier nation in 1995 for CHINA customers | 1995 revenue by supplier nation for customers in China | 1995年中国客户按供应商国家的收入 => revenue; by supplier_nation; Y; where customer_nation = CHINA
Revenue by customer nation in 1995 for customers in ASIA | 1995年 ASIA 区域客户按客户国家的收入 | revenue by customer nation in 1995 for customer region ASIA => revenue; by customer_nation; Y; where customer_region = ASIA
Revenue by customer nation in 1995, only FRANCE and GERMANY | 1995年各客户国家的收入，只看法国和德国 => revenue; by customer_nation; Y; where customer_nation in FRANCE, GERMANY
Revenue by customer region in 1995, leaving out MIDDLE EAST | 1995年各客户区域的收入，不含 MIDDLE EAST => revenue; by customer_region; Y; where customer_region != MIDDLE EAST
Revenue in 1995 for customers outside ASIA | 1995年非 ASIA 客户的收入 | Revenue in 1995 excluding customers in ASIA => revenue; Y; where customer_region != ASIA
Revenue in 1995 by ship mode, order priority = 5-LOW | revenue by ship mode for 5-LOW priority orders in 1995 => revenue; by ship_mode; Y; where order_priority = 5-LOW
Revenue in 1995 for BUILDING customers excluding MAIL | 1995年 BUILDING 细分市场的收入，不含 MAIL => revenue; Y; where market_segment = BUILDING and where ship_mode != MAIL
Revenue in 1995 for 1-URGENT or 2-HIGH orders of brand Brand#23 | 1995年 1-URGENT 或 2-HIGH 订单中品牌为 Brand#23 的收入 => revenue; Y; where order_priority in 1-URGENT, 2-HIGH and where part_brand = Brand#23
Order count in 1995 for orders with at least one line from a supplier in JAPAN | 1995年含 JAPAN 供应商明细的订单数 | order count in 1995 for orders that contain a line supplied by JAPAN suppliers => order_count; Y; where supplier_nation = JAPAN
Average order value in 1995 for orders with a Brand#12 line | 1995年含 Brand#12 明细的订单的平均订单金额 | 1995 average order value for orders containing Brand#12 parts => avg_order_value; Y; where part_brand = Brand#12
Buyer count in 1995 for returned lines | 1995年有退货明细的下单客户数 | buyer count in 1995 with return flag R => buyer_count; Y; where return_flag = R
Top 3 months by revenue in 1995 | 1995年收入最高的3个月 | the three months with the highest revenue in 1995 | 1995年收入最高的三个月份 => revenue; by month; Y; ordered by revenue desc; first 3
Which supplier nation had the lowest quantity in 1995? | 1995年哪个供应商国家的销量最低 | 1995年销量最低的供应商国家 => quantity; by supplier_nation; Y; ordered by quantity asc; first 1
Revenue by brand in 1995, top 10 | 1995年收入排名前十的品牌 | 1995年收入前10名的零件品牌 | 1995年按收入排名前10的品牌 => revenue; by part_brand; Y; ordered by revenue desc; first 10
Top 2 ship modes by revenue in 1995 for BUILDING customers | 1995年 BUILDING 客户收入最高的2种运输方式 => revenue; by ship_mode; Y; where market_segment = BUILDING; ordered by revenue desc; first 2
Quantity of the bottom 2 market segments by revenue in 1995 | 1995年收入最低的前2个细分市场的销量 => quantity, revenue; by market_segment; Y; ordered by revenue asc; first 2
Revenue by ship mode in 1995, sorted by revenue ascending | 1995年各运输方式的收入，按收入升序排列 | 1995年各运输方式的收入，从低到高 | revenue by ship mode in 1995, lowest first => revenue; by ship_mode; Y; ordered by revenue asc
Yearly revenue in 1995 and 1996 | 1995-1996年每年的收入 | Annual revenue between 1995 and 1996 => revenue; by year; from 1995-01-01 to 1996-12-31
"""

TO_ASK_ABOUT = """
Average revenue in 1995 | 1995年日均收入 | 1995年平均每月收入 | average monthly revenue in 1995 | net revenue in 1995
Revenue growth in 1995 | 1995年收入同比 | Share of revenue by ship mode in 1995 | 1995年各运输方式的收入占比
Revenue in 1995 vs 1996 | Revenue in 1995 and 1996 | 1995年和1997年每年的收入 | Revenue in the last quarter of 1995
Revenue before 1995 | Revenue from 1995 | Revenue until 1995 | Revenue to 1995 | Revenue by 1995 | Revenue not in 1995
1995年以前的收入 | 1995年前的收入 | 1995年后的收入 | 1995年底的收入 | 1995年前3个月的收入 | 1996年3个季度的收入
Revenue in March | 第一季度的收入 | Revenue | Revenue on 03/04/1995 | Revenue on 1995-02-30 | Revenue in FY1995
Revenue in 1995 excluding March | Revenue in 1995 on weekends | Revenue over 1000 in 1995 | Revenue in 1995 for 5
Revenue by customer in 1995 | Quantity per order in 1995 | Revenue by nation in 1995 | 1995年各区域的收入
Top 5 customers by revenue in 1995 | Revenue and orders in 1995 for AIR | 1995年 AIR 的收入和订单 | orders in 1995
Revenue in 1995 for CHINA | Revenue in 1995 for CHINA orders | 1995年亚洲的收入 | Revenue in 1995 for F
Revenue in 1995 from FRANCE to GERMANY | Revenue in 1995 for Brand#11 to Brand#15 | Revenue in 1995 for Brand#1
Revenue in 1995 for AIR or BUILDING customers | 1995年 AIR 或 1-URGENT 的收入 | Revenue or quantity in 1995
Revenue in 1995 excluding MAIL and 1-URGENT | Revenue in 1995 excluding returned AIR lines | 1995年不含 MAIL 以外的收入
Revenue for AIR and quantity for MAIL in 1995 | Revenue and MAIL quantity in 1995 | Order total revenue in 1995
Revenue by ship mode and order total in 1995 | Monthly revenue and yearly quantity in 1995 | Revenue by order count in 1995
AIR revenue in 1995 | air quantity in 1995 | non-air revenue in 1995 | 1995年空运的销量 | Rush order total in 1995
Order total in 1995 for orders without an AIR line | 1995年不含 AIR 明细的订单总额 | Order total in 1995 for orders with only AIR lines
Order total in 1995 for orders with AIR and RAIL lines | Order count in 1995 for orders with both AIR and RAIL lines
Order total in 1995 for orders with a returned line and an AIR line | Order total in 1995 for orders with two AIR lines
Revenue in 1995 for orders with a line shipped by AIR | 1995年含 AIR 明细的订单的收入 | Revenue in 1995 for customers with 1-URGENT orders
Revenue in 1995 for BUILDING customers with AIR lines | 1995年购买 Brand#34 的客户的收入 | Order total shipped in 1995
Top 3 brands by revenue in each customer region in 1995 | Monthly revenue of the top 3 brands in 1995 | Top brands by revenue in 1995
Highest monthly revenue in 1995 | Revenue and quantity of the top 3 brands in 1995 | 1995年收入和销量最高的3个品牌
1995年 AIR 和 MAIL 的收入分别是多少 | Revenue by AIR and MAIL in 1995 | Monthly revenue and total revenue in 1995
Revenue in 1995 for suppliers in ASIA and EUROPE customers | Revenue in 1995 by supplier nation and customer nation limited to FRANCE
Revenue minus discount amount in 1995 | Revenue / quantity in 1995 | Revenue - discount amount in 1995 | Revenue to quantity in 1995
How many ship modes had revenue in 1995 | 1995年有多少客户有 AIR 收入 | Which customers had MAIL revenue in 1995
Revenue in 1995 for ship mode | Revenue of 1995 orders | 1995年订单的收入 | Revenue for orders placed in 1995 | Revenue for 1-URGENT orders placed in 1995
"""

WINDOWS = """
2025Q1 | Q1 2025 | the first quarter of 2025 | 2025年第一季度 | 2025年1季度 | 今年Q1 | last quarter | 上个季度 => 2025-01-01 2025-03-31
上个月 | last month | April 2025 | 2025-04 | 2025年4月份 | 今年四月 | Apr, 2025 => 2025-04-01 2025-04-30
最近7天 | the last 7 days | past seven days | 近七天 | from May 7 to 13, 2025 | 2025年5月7日到13日 => 2025-05-07 2025-05-13
H2 2024 | the second half of last year | 去年下半年 | from Q3 to Q4 2024 | 2024年第三季度至第四季度 => 2024-07-01 2024-12-31
between November 2023 and February 2024 | 2023年11月至2024年2月 | 2023/11/1 ~ 2024/2/29 | 20231101-20240229 => 2023-11-01 2024-02-29
February 29, 2024 | 29th of February 2024 | 2024年2月29号 | 2024.2.29 => 2024-02-29 2024-02-29
year to date | YTD | 今年以来 | since January 2025 | 2025年1月至今 | from 2025-01-01 to today => 2025-01-01 2025-05-14
last week | 上周 => 2025-05-05 2025-05-11
前年 | 2023 | 2023年全年 => 2023-01-01 2023-12-31
"""


def cases(table):
    for line in table.strip().splitlines():
        texts, _, expected = line.partition(" => ")
        yield from ((text, expected) for text in texts.split(" | "))


@pytest.fixture(scope="module")
def read(tpch):
    released = open_release(tpch.workspace, "tpch")
    return lambda text: read_question(released.release, released.fragments("duckdb"), text, TODAY)


@pytest.mark.parametrize(("question", "reading"), list(cases(READINGS)))
def test_a_question_is_read(read, question, reading):
    assert str(read(question)) == reading.replace("; Y", "; from 1995-01-01 to 1995-12-31")


@pytest.mark.parametrize("question", [text for text, _ in cases(TO_ASK_ABOUT)])
def test_a_doubt_is_asked_about_and_never_guessed(read, tpch, question):
    with pytest.raises(Refused):
        tpch.run({key: getattr(read(question), key) for key in ("metrics", "start", "end")}, explain=True)


@pytest.mark.parametrize(("text", "days"), list(cases(WINDOWS)))
def test_a_window_is_read_whole(text, days):
    [window] = find_windows(text, TODAY)
    assert (f"{window.start} {window.end}", window.at, window.until) == (days, 0, len(text))


def test_the_refusal_names_the_words_and_what_would_fit(read):
    with pytest.raises(Refused, match="'DRONE'") as refusal:
        read("Revenue in 1995 for ship mode DRONE")
    assert refusal.value.rule == "unplaced_words" and "TRUCK" in refusal.value.allowed
    with pytest.raises(Refused, match="'销售渠道'") as refusal:
        read("1995年各销售渠道的收入")
    assert "ship_mode" in refusal.value.allowed


def test_a_value_with_no_enum_goes_in_quotes(local_shop):
    released = open_release(local_shop.workspace, "shop")
    intent = read_question(
        released.release, released.fragments("duckdb"), "2024年 tier 为“黃金 2023”的销售额"
    )
    assert str(intent) == "sales; from 2024-01-01 to 2024-12-31; where tier = 黃金 2023"
