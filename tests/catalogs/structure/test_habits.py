"""Small schemas in the habits of business systems, warehouses and staging layers."""

import pytest

KEY = "id BIGINT PRIMARY KEY"
DAILY = "PARTITIONED BY (pt STRING COMMENT '快照日期yyyyMMdd，T+1产出，保留最近3天')"

LINKS = {
    "each document has its own number": (
        f"""cash_bill ({KEY}, bill_no TEXT COMMENT '单据编号');
        repair ({KEY}, bill_no TEXT COMMENT '单据编号');
        repair_item ({KEY}, bill_no TEXT)""",
        "repair_item.bill_no>repair.bill_no",
    ),
    "a fact that is numbered by an abbreviation or by its title": (
        """dwd_booking_di (bk_no TEXT, fee INT);
        dwd_tour_di (xc_no TEXT COMMENT '行程单号') COMMENT '跟团行程单';
        dwd_refund_di (refund_no TEXT COMMENT '退款单号', bk_no TEXT, xc_no TEXT COMMENT '行程单号',
        by_no TEXT COMMENT '保养单号') COMMENT '退款单'""",
        "dwd_refund_di.bk_no>dwd_booking_di.bk_no dwd_refund_di.xc_no>dwd_tour_di.xc_no",
    ),
    "lines are not numbered by their order": (
        """dwd_sale_di (dd_no TEXT COMMENT '订单号', sku_id INT) COMMENT '订单明细';
        dwd_pay_di (pay_id INT, dd_no TEXT COMMENT '订单号')""",
        "",
    ),
    "roles are of the staff, and not of customers": (
        f"""sys_user ({KEY}); customer ({KEY});
        job ({KEY}, buyer_id INT COMMENT '采购员', driver_id INT, audit_by INT, user_id INT)""",
        """job.buyer_id>sys_user.id? job.driver_id>sys_user.id? job.audit_by>sys_user.id?
        job.user_id>sys_user.id""",
    ),
    "a shopper is a member": (
        f"sys_user ({KEY}); member_user ({KEY}); cart ({KEY}, user_id INT); sys_post ({KEY}, user_id INT)",
        "cart.user_id>member_user.id? sys_post.user_id>sys_user.id",
    ),
    "a description says who, within its own source": (
        """stg_hr__users (user_id INT);
        stg_lms__tutors (tutor_id INT, manager_id INT COMMENT 'The tutor who leads.');
        stg_lms__lessons (lesson_id INT, owner_id INT COMMENT 'The tutor who gives it.', hr_user_id INT)""",
        """stg_lms__tutors.manager_id>stg_lms__tutors.tutor_id?
        stg_lms__lessons.owner_id>stg_lms__tutors.tutor_id?
        stg_lms__lessons.hr_user_id>stg_hr__users.user_id""",
    ),
    "a comment names the table": (
        f"""t_firm ({KEY}); deal ({KEY}, jf INT COMMENT '甲方id，关联t_firm.id',
        agency_id INT COMMENT 'Foreign key to t_firm.')""",
        "deal.jf>t_firm.id deal.agency_id>t_firm.id",
    ),
    "a title that is a table's": (
        f"jsb ({KEY}) COMMENT '教师'; kcb ({KEY}, lecturer_id INT COMMENT '授课教师')",
        "kcb.lecturer_id>jsb.id?",
    ),
    "a guest is referred by a guest": (
        f"users ({KEY}); guests ({KEY}, referred_by INT)",
        "guests.referred_by>guests.id?",
    ),
    "a module that is part of the key's name": (
        "sys_user (name TEXT, sys_user_id TEXT); sys_grant (sys_grant_id TEXT, sys_user_id TEXT, level INT)",
        "sys_grant.sys_user_id>sys_user.sys_user_id",
    ),
    "an author of several types": (
        f"users ({KEY}); note ({KEY}, author_type TEXT, author_id INT)",
        "",
    ),
    "a flattened hierarchy has no row for a parent": (
        "dim_subject (subject_id INT COMMENT '二级学科id', p_subject_id INT COMMENT '一级学科id')",
        "",
    ),
    "a code with its own list": (
        """DimShipType (ShipTypKey INT PRIMARY KEY, ShipTypCd TEXT);
        DimShip (ShipKey INT PRIMARY KEY, OwnTypCd TEXT CHECK (OwnTypCd IN ('OWN', 'HIRED')))""",
        "",
    ),
    "words that only seem to say otherwise": (
        f"""dim_line (line_code TEXT, line_name TEXT); depot ({KEY}) COMMENT '仓库'; shippers ({KEY});
        haul ({KEY}, line_code TEXT, out_depot_id INT, ship_via INT)""",
        "haul.line_code>dim_line.line_code haul.out_depot_id>depot.id haul.ship_via>shippers.id?",
    ),
    "a header's name is not its key": (
        f"account ({KEY}); account_head ({KEY}, account_id INT)",
        "account_head.account_id>account.id",
    ),
    "a source called ads is no layer": (
        """stg_web_ads__campaign (campaign_id INT); stg_web_ads__click (click_id INT, campaign_id INT)""",
        "stg_web_ads__click.campaign_id>stg_web_ads__campaign.campaign_id",
    ),
}


@pytest.mark.parametrize(("tables", "expected"), LINKS.values(), ids=LINKS)
def test_links(links, tables, expected):
    assert links(tables) == set(expected.split())


def test_satellites_are_one_to_one(structures):
    found = structures("""dim_usr_user (user_id INT, nick TEXT);
        dim_usr_tier_zip (user_id INT, start_dt DATE, end_dt DATE);
        user_scores (user_id INT, visits INT) COMMENT 'One row per user with what is known of them.'""")
    for table in ("dim_usr_tier_zip", "user_scores"):
        assert [(link.target, link.one_to_one) for link in found[table].links] == [("dim_usr_user", True)]


@pytest.mark.parametrize(
    ("table", "kind", "time"),
    [
        (f"dwd_order_df (order_no TEXT, crt_time STRING, amt INT) {DAILY}", "snapshots", "crt_time"),
        (f"dwd_stk_df (shop_id INT, sku_id INT, qty INT) {DAILY}", "snapshots", "pt"),
        (f"stock_lot ({KEY}, sku_id INT, product_date DATE, qty INT)", "entities", "product_date"),
        (f"bx ({KEY}, shop_id INT, bx_date DATE) COMMENT '报修单'", "events", "bx_date"),
        ("donations (donation_id INT, user_id INT, donated_at DATE)", "events", "donated_at"),
        (f"assets ({KEY}, site_id INT, cost INT, bought_on DATE, disposed_on DATE)", "entities", "bought_on"),
        ("FactPointsBal (SnapDateKey INT, UserKey INT, BalQty INT)", "snapshots", "SnapDateKey"),
        ("AggShopMthly (YrMth CHAR(7), ShopKey INT, SaleAmt INT)", "summary", "YrMth"),
        ("ads_shop_mon (shop_id INT, amt INT, mon STRING COMMENT '统计月份yyyyMM')", "summary", "mon"),
        (
            "dim_date (day_str TEXT COMMENT '日期yyyy-MM-dd', ym TEXT COMMENT '年月yyyy-MM', qtr INT)",
            "entities",
            "day_str",
        ),
        (f"sale_order ({KEY}, create_time DATETIME, bill_date DATE)", "events", "bill_date"),
        (f"shift_log ({KEY}, work_date DATE, created_at TIMESTAMP)", "events", "work_date"),
        (f"orders ({KEY}, event_date DATE, created_at TIMESTAMP)", "events", "created_at"),
        (f"dwd_loan (loan_no TEXT, loan_dt STRING, amt INT) {DAILY}", "snapshots", "loan_dt"),
        ("khb (id INT, s_dt DATE COMMENT '开链日期', e_dt DATE COMMENT '闭链日期')", "versions", ""),
        (f"sale_order ({KEY}, refund_date DATE, create_time DATETIME)", "events", "create_time"),
        (
            "FactFault (FaultKey INT, RptDt DATE, ClsdDt DATE COMMENT 'NULL while open')",
            "events",
            "RptDt",
        ),
        (
            """dwd_case_di (id INT, a_time STRING COMMENT '报案时间', b_time STRING COMMENT '立案时间')
            PARTITIONED BY (pt STRING COMMENT '立案日期')""",
            "events",
            "b_time",
        ),
        (
            "dwd_loan_acc (id INT, accept_time DATE, review_time DATE, grant_time DATE, refund_time DATE)",
            "milestones",
            "accept_time",
        ),
    ],
)
def test_kinds_and_times(structures, table, kind, time):
    (found,) = structures(table).values()
    assert (found.kind, found.time) == (kind, time)


@pytest.mark.parametrize(
    ("column", "role", "additivity", "unit"),
    [
        ("handle_min INT", "measure", "all", "minutes"),
        ("xx_min INT COMMENT '排队（分钟）'", "measure", "all", "minutes"),
        ("salary_min INT", "measure", "none", ""),
        ("fee INT COMMENT '手续费，单位使用：分'", "measure", "all", "cents"),
        ("wait INT COMMENT '等待时长(分)'", "measure", "all", "minutes"),
        ("score INT COMMENT '评分(分)'", "measure", "none", ""),
        ("ListPrcAmt MONEY", "measure", "none", ""),
        ("days_allowed INT", "measure", "none", ""),
        ("mrr_delta INT", "measure", "all", ""),
        ("shippriority INT", "code", None, ""),
        ("meal_time VARCHAR(20)", "attribute", None, ""),
    ],
)
def test_numbers(structures, column, role, additivity, unit):
    (found,) = structures(f"things ({column})")["things"].columns
    assert (found.role, found.additivity, found.unit) == (role, additivity, unit)


def test_a_name_may_state_the_stored_days(structures):
    assert structures("t (`最近30日支付金额` INT)")["t"].columns[0].stored_days == 30


@pytest.mark.parametrize(
    ("comment", "is_exclusive"),
    [("失效日期（不含）", True), ("失效日期（含）", False), ("Exclusive.", True), ("失效日期", False)],
)
def test_whether_a_version_holds_on_its_end_day(structures, comment, is_exclusive):
    (found,) = structures(f"user_zip (id INT, start_dt DATE, end_dt DATE COMMENT '{comment}')").values()
    assert found.validity.end_is_exclusive == is_exclusive


def test_a_status_may_mark_deleted_rows(structures):
    found = structures("""a (is_valid INT COMMENT '是否有效 1有效 0已删除');
        b (status INT COMMENT '1正常 -1删除');
        c (action INT COMMENT '1新增 2删除')""")
    assert [[one.stored for one in table.exclusions] for table in found.values()] == [["0"], ["-1"], []]
    assert found["a"].column("is_valid").true == "1"
