import pytest

from assetmatch.catalogs.infer import infer
from assetmatch.catalogs.infer.values import find_values
from assetmatch.catalogs.model import Field, Table
from assetmatch.catalogs.readers.comments import split_comment
from assetmatch.workspace.config import Config


def table(id, fields="id amount", **attributes):
    database, _, name = id.rpartition(".")
    return Table(id, name, fields=tuple(map(Field, fields.split())), database=database, **attributes)


def inferred(*tables):
    done = infer(tables, {table.id for table in tables}, Config())
    assert infer(done, {table.id for table in done}, Config()) == done
    return {table.id: table for table in done}


@pytest.mark.parametrize(
    ("id", "layer", "period"),
    [
        ("dws_trade_user_1d", "DWS", "day"),
        ("DWD_ORDER_DI", "DWD", "day"),
        ("dws_order_30d_inc", "DWS", "day"),
        ("ads_sales_mf", "ADS", "month"),
        ("shop_ods.log_hi", "ODS", "hour"),
        ("t_dwd_click_rt", "DWD", "realtime"),
        ("weekly_sales", "", "week"),
        ("dim_month", "DIM", ""),
        ("vitamin_d", "", ""),
        ("ads", "", ""),
        ("google_ads_clicks", "", ""),
        ("google_ads.clicks", "", ""),
    ],
)
def test_layer_and_period_come_from_names(id, layer, period):
    found = inferred(table(id))[id]
    assert (found.layer, found.period) == (layer, period)


def test_a_given_layer_or_period_stands():
    found = inferred(table("dws_a_1d", layer="ADS", period="月"))["dws_a_1d"]
    assert (found.layer, found.period) == ("ADS", "月")


@pytest.mark.parametrize(
    ("comment", "title", "values"),
    [
        ("订单状态：0->待付款；1->待发货", "订单状态", "待付款|待发货"),
        ("状态（0正常 1停用）", "状态", "正常|停用"),
        ("删除标志（0代表存在 2代表删除）", "删除标志", "存在|删除"),
        ("范围 1、商品 2、品类", "范围", "商品|品类"),
        ("结果 -1:失败,1:成功，默认1", "结果", "失败|成功"),
        ("售后 1:7天无理由,2:质量问题(含破损)", "售后", "7天无理由|质量问题(含破损)"),
        ("性别 M-男 F-女", "性别", "男|女"),
        ("菜单类型（M目录 C菜单）", "菜单类型", "目录|菜单"),
        ("渠道 wx:微信,ali:支付宝", "渠道", "微信|支付宝"),
        ("状态：正常(0)，停用(1)", "状态", "正常|停用"),
        ("支付方式(微信/支付宝/银行卡)", "支付方式", "微信|支付宝|银行卡"),
        ("Status: 1 = In process; 2 = Shipped", "Status", "In process|Shipped"),
        ("Order status (open, closed or void)", "Order status", "open|closed|void"),
        ("0-否 1-是", "", "否|是"),
    ],
)
def test_value_lists_in_comments(comment, title, values):
    assert split_comment(comment) == (title, comment)
    [field] = inferred(Table("t", "t", fields=(Field("f", comment),)))["t"].fields
    assert (field.title, "|".join(field.values)) == (title, values)


@pytest.mark.parametrize(
    "comment",
    [
        "近1日和近2日下单数",
        "最近7日/30日金额",
        "满100减20",
        "ISO-3166-2编码",
        "单价(元/件)",
        "格式 2024-01-01 10:00:00",
        "Ages 5-17, or 18-25",
        "营业时间 9:00-18:00",
        "分类 0表示一级分类",
        "地址1和地址2拼接",
    ],
)
def test_other_numbers_are_no_value_list(comment):
    assert find_values(comment) is None


def test_daily_shards_fold_into_one_entry():
    found = inferred(
        table("a.log_20240102", "id ip new"), table("a.log_20240101", "id ip gone"), table("b.log_20240101")
    )
    assert list(found) == ["a.log", "b.log_20240101"]
    assert [field.name for field in found["a.log"].fields] == ["id", "ip", "new", "gone"]
    assert (found["a.log"].period, found["a.log"].shards) == ("day", ("log_20240101", "log_20240102"))


def test_dated_tables_never_replace_the_real_one():
    found = inferred(
        table("pay_20240101", "id amount old"), table("pay", title="真"), table("pay_2024_01_02")
    )
    assert list(found) == ["pay"]
    assert (found["pay"].title, len(found["pay"].fields)) == ("真", 2)
    assert not inferred(found["pay"], table("pay_20240103"))["pay"].is_virtual


@pytest.mark.parametrize(
    "id",
    [
        *("dw.orders_bak", "dw.orders_bak_20240101", "dw.orders_20240101_bak", "dw.orders_20240101"),
        *("dw.orders_copy1", "dw.ORDERS_OLD", "dw.tmp_orders", "dw.tmp_orders_0301", "dw.orders_bak_wang"),
        *("dw.orders__dbt_tmp", "dw.orders备份", "backup.orders", "tmp.orders_bak", "dw.bak_20240101_orders"),
    ],
)
def test_copies_point_to_the_real_table(id):
    found = inferred(table(id), table("dw.orders"))
    assert (found[id].copy_of, found["dw.orders"].copy_of) == ("dw.orders", "")


@pytest.mark.parametrize(
    "other",
    [table("book_copy", "id shelf barcode"), table("book_2023"), table("book_item"), table("tmp_loan")],
)
def test_look_alikes_are_no_copies(other):
    assert not inferred(other, table("book"))[other.id].copy_of


def test_a_value_that_is_a_range_is_not_taken_for_a_time():
    ages = find_values("年龄段（1：18岁以下，2：18-25岁，3：26-35岁，4：36岁以上）")
    assert ages.values == ("18岁以下", "18-25岁", "26-35岁", "36岁以上")
    aging = find_values("账龄（1：30天内，2：31至90天，3：90天以上）")
    assert aging.coded == (("1", "30天内"), ("2", "31至90天"), ("3", "90天以上"))
    assert find_values("营业时间 9:00-12:00 和 14:00-18:00") is None


@pytest.mark.parametrize("endings", ["0 1", "00 01 02", "01 02", "1 2 3 4 5", " ".join(map(str, range(12)))])
def test_numbered_shards_fold_into_one_entry(endings):
    names = tuple(f"pay_{ending}" for ending in endings.split())
    found = inferred(*(table(f"a.{name}", title=f"支付表{name[4:]}") for name in reversed(names)))
    assert [(one.id, one.title, one.period, one.shards) for one in found.values()] == [
        ("a.pay", "支付表", "", names)
    ]


@pytest.mark.parametrize(
    "tables",
    [
        [table(f"category_{n}") for n in (1, 2, 3)],
        [table(f"sales_{n}") for n in (1, 3, 7, 15, 30)],
        [table(f"sales_{n}") for n in range(2019, 2025)],
        [table("form_01"), table("form_02", "id amount reason")],
        [table("form_01", title="入库单"), table("form_02", title="出库单")],
    ],
)
def test_numbered_tables_that_are_no_shards_stay_apart(tables):
    assert list(inferred(*tables)) == [one.id for one in tables]


def test_a_later_numbered_shard_joins_its_entry():
    entry = inferred(table("pay_0"), table("pay_1"))["pay"]
    assert inferred(entry, table("pay_2"))["pay"].shards == ("pay_0", "pay_1", "pay_2")
