import pytest

CASES = {
    "bare ids join by the table's name, never to each other": (
        """erp_item (id INT PRIMARY KEY COMMENT '主键'); erp_depot (id INT PRIMARY KEY COMMENT '主键');
        erp_stock (id INT PRIMARY KEY COMMENT '主键', item_id INT, depot_id INT, qty INT)""",
        "erp_stock.item_id>erp_item.id erp_stock.depot_id>erp_depot.id",
    ),
    "subjects of several words, and their endings": (
        """ums_member (id INT, member_level_id INT); ums_member_level (id INT); ums_member_tag (id INT);
        ums_member_tag_relation (id INT, member_id INT, tag_id INT)""",
        """ums_member.member_level_id>ums_member_level.id ums_member_tag_relation.member_id>ums_member.id
        ums_member_tag_relation.tag_id>ums_member_tag.id""",
    ),
    "prefixes, roles and abbreviations": (
        """customer (c_customer_sk INT, c_customer_id TEXT, c_current_cdemo_sk INT);
        customer_demographics (cd_demo_sk INT, cd_gender CHAR(1)); promotion (p_promo_sk INT, p_cost INT);
        web_sales (ws_bill_customer_sk INT, ws_promo_sk INT, ws_hdemo_sk INT)""",
        """customer.c_current_cdemo_sk>customer_demographics.cd_demo_sk
        web_sales.ws_bill_customer_sk>customer.c_customer_sk web_sales.ws_promo_sk>promotion.p_promo_sk""",
    ),
    "words that are run together": (
        "nation (n_nationkey INT, n_name TEXT); customer (c_custkey INT, c_nationkey INT)",
        "customer.c_nationkey>nation.n_nationkey",
    ),
    "the comment, where the name fails": (
        """dim_trademark (id STRING COMMENT '编号') COMMENT '品牌维度表';
        dwd_order_inc (id STRING, tm_id STRING COMMENT '品牌id')""",
        "dwd_order_inc.tm_id>dim_trademark.id",
    ),
    "the comment alone": (
        "t_jd (id INT, mc TEXT) COMMENT '酒店表'; t_dd (id INT, jd INT COMMENT '酒店编号')",
        "t_dd.jd>t_jd.id",
    ),
    "totals to date that repeat their dimension's columns": (
        """dim_sku (sku_id INT, sku_name TEXT, brand TEXT);
        dws_sku_pay_td (sku_id INT, sku_name TEXT, brand TEXT, amount INT, dt DATE) COMMENT '历史至今汇总'""",
        "dws_sku_pay_td.sku_id>dim_sku.sku_id",
    ),
    "a standard's code is not the id": (
        "dim_area (id INT) COMMENT '地区表'; ads_x (iso_3166_2 INT COMMENT '国际标准地区编码')",
        "",
    ),
    "pinyin": ("khxx (khbh TEXT, khmc TEXT); ddxx (ddbh TEXT, khbh TEXT)", "ddxx.khbh>khxx.khbh"),
    "a natural key, unless the id is there too": (
        """t_order (id INT, order_no TEXT); t_refund (id INT, order_no TEXT);
        t_order_item (id INT, order_id INT, order_no TEXT)""",
        "t_refund.order_no>t_order.order_no t_order_item.order_id>t_order.id",
    ),
    "no order is found among order lines": (
        "dwd_order_detail_inc (id INT, order_id INT); dwd_pay_inc (id INT, order_id INT)",
        "",
    ),
    "the dimension, and no summary, event, raw copy or backup": (
        """ods.ods_user_full (id INT); dws.dws_user_1d (user_id INT, pay_amount INT, dt STRING);
        dim.dim_user_bak (id INT); dim.dim_user (id INT); dwd.dwd_user_register_inc (user_id INT)""",
        "dws.dws_user_1d.user_id>dim.dim_user.id dwd.dwd_user_register_inc.user_id>dim.dim_user.id",
    ),
    "only the key of a table of rules": (
        """dim_activity (activity_rule_id INT, activity_id INT);
        dwd_order_inc (activity_id INT COMMENT '活动规则id', activity_rule_id INT)""",
        "dwd_order_inc.activity_rule_id>dim_activity.activity_rule_id",
    ),
    "only the lowest level of a hierarchy": (
        "dim_industry (industry3_id INT, industry2_id INT); dwd_loan (industry3_id INT, industry2_id INT)",
        "dwd_loan.industry3_id>dim_industry.industry3_id",
    ),
    "people's roles are guesses": (
        """dim_employee (id INT, type STRING COMMENT '类型：1.风控员 2.信审专家', manager_id INT);
        dwd_deal_inc (salesman_id INT, audit_id INT COMMENT '信审专家ID', partner_id INT)""",
        """dim_employee.manager_id>dim_employee.id? dwd_deal_inc.salesman_id>dim_employee.id?
        dwd_deal_inc.audit_id>dim_employee.id?""",
    ),
    "a parent, whatever else its comment mentions": (
        """pms_category (id INT, parent_id INT COMMENT '上级分类的编号') COMMENT '产品分类';
        pms_attribute_category (id INT) COMMENT '属性分类表'""",
        "pms_category.parent_id>pms_category.id",
    ),
    "a user is not the customer": (
        "stg_shop__customers (customer_id INT); stg_shop__refunds (refund_id INT, user_id INT)",
        "",
    ),
    "a variant is one of products, but a role is not one of users": (
        """product_variant (variant_id INT); order_line (order_line_id INT, variant_id INT);
        roles (role_id INT); user_role (role_id INT, user_id INT)""",
        "order_line.variant_id>product_variant.variant_id user_role.role_id>roles.role_id",
    ),
    "a dictionary's code": (
        "ref_pay_types (pay_type_code TEXT, description TEXT); payments (id INT, pay_type_code TEXT)",
        "payments.pay_type_code>ref_pay_types.pay_type_code",
    ),
    "lines point to their header": (
        "erp_depot (id INT); erp_depot_head (id INT); erp_depot_item (id INT, header_id INT, depot_id INT)",
        "erp_depot_item.header_id>erp_depot_head.id erp_depot_item.depot_id>erp_depot.id",
    ),
    "a name is not an id": ("city (id INT, name TEXT); shops (id INT, city TEXT)", ""),
    "a measure is no key": (
        "dws_pickup_1d (order_count INT PRIMARY KEY, dt DATE); dws_ship_1d (order_count INT, dt DATE)",
        "",
    ),
    "another system's id": ("office (office_id INT, external_office_id INT)", ""),
    "a declared key of two columns is one link": (
        """stock (part_no INT, site_no INT, qty INT, PRIMARY KEY (part_no, site_no));
        pick (a INT, b INT, FOREIGN KEY (a, b) REFERENCES stock (part_no, site_no))""",
        "pick.a,b>stock.part_no,site_no",
    ),
    "two declared roles are two links": (
        "acct (id INT PRIMARY KEY); move (src INT REFERENCES acct (id), dst INT REFERENCES acct (id))",
        "move.src>acct.id move.dst>acct.id",
    ),
    "an unrelated database is out of reach": (
        "crm.users (id INT); dw.users (id INT); shop.orders (id INT, user_id INT); orders (user_id INT)",
        "",
    ),
    "databases that are domains of one warehouse": (
        "user.dim_user_df (user_id INT); trade.dwd_pay_di (user_id INT); railway.dwd_trip_di (user_id INT)",
        "trade.dwd_pay_di.user_id>user.dim_user_df.user_id",
    ),
    "not another source system's table": (
        "stg_crm__account (account_id INT); stg_billing__charge (charge_id INT, account_id INT)",
        "",
    ),
    "levels of a tree of areas, which are no people": (
        "dim_user (id INT); dim_region (id INT, parent_id INT); dwd_order (receiver_city_id INT)",
        "dim_region.parent_id>dim_region.id dwd_order.receiver_city_id>dim_region.id?",
    ),
    "a summary's declared key is for one day, so nothing links to it": (
        """dws_pay_1d (user_id INT, sku_id INT, amount INT, PRIMARY KEY (user_id, sku_id))
        PARTITIONED BY (dt STRING); dwd_pay (user_id INT, sku_id INT)""",
        "",
    ),
    "layers of one warehouse, and not of another": (
        "mall_dim.dim_user (id INT); bank_dim.dim_user (id INT); mall_dwd.dwd_pay (user_id INT)",
        "mall_dwd.dwd_pay.user_id>mall_dim.dim_user.id",
    ),
}


@pytest.mark.parametrize(("tables", "expected"), CASES.values(), ids=CASES)
def test_links(links, tables, expected):
    assert links(tables) == set(expected.split())


def test_the_dimension_is_found_behind_many_tables_that_share_its_word(links):
    crowd = "".join(f"app_topic{chr(97 + n // 26)}{chr(97 + n % 26)}_user (user_id INT);" for n in range(100))
    assert "dwd_pay.user_id>dim_user.id" in links(f"{crowd} dim_user (id INT); dwd_pay (user_id INT)")


def test_past_sql_links_towards_the_key_and_overrules_a_name(links):
    tables = "shops (id INT); sites (id INT, name TEXT); sales (id INT, shop_id INT, amount INT)"
    joins = [[("sites.id", "sales.shop_id")], [("sales.amount", "shops.id")]]
    assert links(tables, joins) == {"sales.shop_id>sites.id"}


def test_past_sql_between_two_summaries_is_no_link(links):
    tables = "dws_a_1d (shop_id INT, amount INT, dt DATE); dws_b_1d (shop_id INT, amount INT, dt DATE)"
    assert links(tables, [[("dws_a_1d.shop_id", "dws_b_1d.shop_id")]]) == set()


def test_a_date_key_is_dated_by_the_calendar(structures):
    found = structures("""date_dim (d_date_sk INT, d_date DATE, d_year INT);
        sales (s_ship_date_sk INT, s_sold_date_sk INT, s_quantity INT)""")
    assert (found["date_dim"].key, found["date_dim"].time) == (("d_date_sk",), "d_date")
    assert found["sales"].time == "s_sold_date_sk"
    assert found["sales"].column("s_ship_date_sk").format == "date_key"
    assert {link.target_columns for link in found["sales"].links} == {("d_date_sk",)}


def test_a_calendars_day_of_the_month_is_not_its_date(structures):
    calendar = structures("dim_date (date_id STRING, day STRING, year STRING)")["dim_date"]
    assert (calendar.time, calendar.column("day").role) == ("date_id", "attribute")


def test_a_date_key_without_a_calendar_is_a_number(structures):
    sales = structures("sales (order_date_key INT, ship_date_sk INT)")["sales"]
    assert [column.format for column in sales.columns] == ["yyyymmdd_number", None]
