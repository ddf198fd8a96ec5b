import pytest


@pytest.fixture
def column(structures):
    return lambda written: structures(f"things (id INT, {written})")["things"].columns[1]


@pytest.mark.parametrize(
    ("written", "format"),
    [
        ("pay_time DATETIME", "timestamp"),
        ("dt STRING", "text"),
        ("ds STRING COMMENT '分区日期 yyyyMMdd'", "yyyymmdd"),
        ("jyrq CHAR(8)", "yyyymmdd"),
        ("occupy_time STRING COMMENT '完成占用时间'", "yyyy-mm-dd"),
        ("second_review_time STRING", "yyyy-mm-dd"),
        ("order_date INT", "yyyymmdd_number"),
        ("stat_month CHAR(6)", "yyyymm"),
        ("add_time INT(11)", "epoch_seconds"),
        ("ts BIGINT COMMENT '时间戳'", "epoch_milliseconds"),
        ("order_date", "date"),
        ("during_time BIGINT COMMENT '持续时间毫秒'", None),
        ("delivery_time_hours INT", None),
        ("opens TIME", None),
        ("month INT", None),
    ],
)
def test_times(column, written, format):
    assert column(written).format == format


@pytest.mark.parametrize(
    ("written", "role", "additivity"),
    [
        ("order_num BIGINT COMMENT '下单件数'", "measure", "all"),
        ("order_num VARCHAR(20) COMMENT '订单号'", "key", None),
        ("order_num INT COMMENT '显示顺序'", "attribute", None),
        ("ticket_number BIGINT", "key", None),
        ("order_count STRING", "measure", "all"),
        ("paid_amount", "measure", "all"),
        ("total_price DECIMAL(9,2)", "measure", "all"),
        ("unit_price DECIMAL(9,2)", "measure", "none"),
        ("bounce_rate DOUBLE", "measure", "none"),
        ("units_in_stock INT", "measure", "not_over_time"),
        ("orders_ytd INT", "measure", "not_over_time"),
        ("status TINYINT", "code", None),
        ("size ENUM('1', '2')", "code", None),
        ("spot POINT", "attribute", None),
        ("birth_year INT", "attribute", None),
        ("created_by BIGINT", "key", None),
        ("_fivetran_synced TIMESTAMP", "technical", None),
    ],
)
def test_roles(column, written, role, additivity):
    found = column(written)
    assert (found.role, found.additivity) == (role, additivity)


@pytest.mark.parametrize(
    ("written", "codes"),
    [
        ("status INT COMMENT '状态：0->待付款；1->待发货'", "0=待付款 1=待发货"),
        ("status INT COMMENT '状态 正常(1),停用(2)'", "1=正常 2=停用"),
        ("status TEXT CHECK (status IN ('new', 'paid'))", "new=new paid=paid"),
        ("status TEXT, CONSTRAINT c CHECK (status IN ('new', 'paid'))", "new=new paid=paid"),
        ("status TEXT, CHECK ((status = ANY (ARRAY['new'::text, 'paid'::text])))", "new=new paid=paid"),
        (
            "status TEXT COMMENT 'Valid values: - open: It is being worked on. - in_transit: On its way.'",
            "open=open in_transit=in_transit",
        ),
        ("via TEXT COMMENT 'Where it began. Valid values include `web`, `pos`.'", "web=web pos=pos"),
        ("pay_type INT COMMENT '支付方式(微信/支付宝)'", ""),
    ],
)
def test_codes(column, written, codes):
    assert [f"{code.stored}={code.meaning}" for code in column(written).codes] == codes.split()


@pytest.mark.parametrize(
    ("written", "true"),
    [
        ("is_new STRING", "1"),
        ("preferred_flag VARCHAR(1)", "Y"),
        ("main INT COMMENT '是否总店：1是 2否'", "1"),
        ("main INT COMMENT '是否有效：0:有效 1:无效'", "0"),
        ("gender CHAR(1)", ""),
    ],
)
def test_a_flags_yes(column, written, true):
    assert column(written).true == true


def test_units_and_stored_spans(column):
    assert column("amount INT COMMENT '金额（分）'").unit == "cents"
    assert column("amount INT COMMENT 'The gross amount of the whole charge, in cents.'").unit == "cents"
    assert column("amount INT COMMENT '最近7天金额'").unit == ""
    assert [column(f"amount_{span} INT").stored_days for span in ("30d", "td", "net")] == [30, 0, None]


def test_the_members_of_a_struct(structures):
    written = "device STRUCT<brand: STRING COMMENT '品牌, 厂商', screen: STRUCT<area: DECIMAL(9,2)>>"
    columns = structures(f"log ({written}, parts ARRAY<STRUCT<a: INT>>)")["log"].columns
    assert [(one.name, *one.member, one.type) for one in columns] == [
        ("device", "nested"),
        ("device", "brand", "text"),
        ("device", "screen", "nested"),
        ("device", "screen", "area", "number"),
        ("parts", "nested"),
    ]
