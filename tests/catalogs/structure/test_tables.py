import pytest

from assetmatch.catalogs.structure.model import Exclusion, Validity

DAILY = "PARTITIONED BY (dt STRING)"


@pytest.mark.parametrize(
    ("table", "kind", "key", "time", "snapshot"),
    [
        (f"dim_sku_full (id STRING, create_time STRING) {DAILY}", "snapshots", "id", "create_time", "dt"),
        ("dim_code_full (code_id STRING, name STRING)", "entities", "code_id", "", ""),
        (f"dwd_pay_inc (id STRING, date_id STRING, pay_time STRING) {DAILY}", "events", "id", "pay_time", ""),
        (f"dwd_cart_add_inc (user_id STRING) {DAILY}", "events", "", "dt", ""),
        (f"dwd_user_register_inc (user_id STRING) {DAILY}", "events", "", "dt", ""),
        (f"dws_user_pay_1d (user_id INT, pay_amount INT) {DAILY}", "summary", "user_id dt", "dt", ""),
        (f"dws_user_pay_nd (user_id INT, pay_amount_7d INT) {DAILY}", "windows", "user_id", "dt", "dt"),
        ("ads_sales (dt STRING, recent_days INT, pay_amount INT)", "windows", "recent_days", "dt", "dt"),
        ("ads_daily_sales (dt STRING, city STRING, pay_amount INT)", "summary", "city dt", "dt", ""),
        ("ads_open (dt STRING, loan_count INT) COMMENT '在审项目统计'", "snapshots", "", "dt", "dt"),
        ("balances (account_id INT, as_at DATE, balance INT)", "snapshots", "account_id", "as_at", "as_at"),
        ("stock_movements (id INT, sku_id INT, moved_on DATE, quantity INT)", "events", "id", "moved_on", ""),
        (
            "promotions (id INT, name TEXT, start_date DATE, end_date DATE)",
            "entities",
            "id",
            "start_date",
            "",
        ),
        ("coupons (id INT, name TEXT, valid_from DATE, valid_to DATE)", "entities", "id", "", ""),
        ("users (id INT, birthday DATE, updated_at TIMESTAMP, etl_time TIMESTAMP)", "entities", "id", "", ""),
        ("orders (id INT, created_at TIMESTAMP, order_date DATE)", "events", "id", "order_date", ""),
        ("film_actor (film_id INT, actor_id INT)", "bridge", "film_id actor_id", "", ""),
    ],
)
def test_what_a_row_is(structures, table, kind, key, time, snapshot):
    (found,) = structures(table).values()
    assert (found.kind, " ".join(found.key), found.time, found.snapshot) == (kind, key, time, snapshot)


def test_a_zippers_partition_is_no_snapshot(structures):
    (found,) = structures(f"dim_user_zip (id INT, start_date STRING, end_date STRING) {DAILY}").values()
    assert (found.kind, found.validity, found.snapshot) == (
        "versions",
        Validity("start_date", "end_date"),
        "",
    )


def test_a_surrogate_names_one_version(structures):
    (found,) = structures("item (item_sk INT, item_id TEXT, rec_start_date DATE, rec_end_date DATE)").values()
    assert found.key == ("item_sk",) and found.validity.has_version_key


def test_an_accumulating_snapshot_does_not_lie_in_the_partition_of_its_time(structures):
    found = structures(f"""dwd_flow_acc (id INT, create_time STRING, sign_time STRING) {DAILY};
        dwd_flow_inc (id INT, create_time STRING) {DAILY}""")
    assert [(one.kind, one.time, one.partition_is_time) for one in found.values()] == [
        ("milestones", "create_time", False),
        ("events", "create_time", True),
    ]


def test_years_are_siblings(structures):
    found = structures("invoice_2024 (id INT, total INT); invoice_2025 (id INT, total INT); invoice (id INT)")
    assert [one.siblings for one in found.values()] == [("invoice_2025",), ("invoice_2024",), ()]


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        ("is_deleted BOOLEAN", ("deleted", "true")),
        ("deleted_at TIMESTAMP", ("deleted", None)),
        ("del_flag CHAR(1) COMMENT '删除标志（0代表存在 2代表删除）'", ("deleted", "2")),
        ("delete_status INT(1) COMMENT '删除状态：0->未删除；1->已删除'", ("deleted", "1")),
        ("is_del TINYINT COMMENT '0:已删除,1:正常'", ("deleted", "0")),
        ("is_test_order BOOLEAN", ("test", "true")),
        ("can_delete BOOLEAN", None),
        ("is_photo_deleted BOOLEAN", None),
        ("is_test_passed BOOLEAN", None),
    ],
)
def test_rows_that_reports_leave_out(structures, column, expected):
    found = structures(f"orders (id INT, {column})")["orders"].exclusions
    assert found == ((Exclusion(expected[0], column.split()[0], expected[1]),) if expected else ())
