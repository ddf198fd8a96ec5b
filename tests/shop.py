"""A small warehouse, written out so that a test's expected answer can be read off it."""

TABLES = """
dw.dwd_order_di 下单明细表 DWD 日 交易: order_id* 订单号, user_id 用户ID, store_id 门店ID, sku_id 商品ID,
  order_amt# 下单金额, sku_num# 下单件数, receiver_addr 收货地址, order_time@ 下单时间, dt 统计日期
dw.ods_order_inc 订单原始表 ODS 日 交易: id* 订单号, user_id 用户ID, store_id 门店ID, total# 下单金额,
  raw_json 原始报文, dt 统计日期
dw.dwd_refund_di 退款明细表 DWD 日 交易: refund_id* 退款单号, order_id 订单号, store_id 门店ID,
  refund_amt# 退款金额, refund_reason 退款原因, refund_time@ 退款时间, dt 统计日期
dw.dws_store_visit_1d 门店粒度客流最近1日汇总表 DWS 日 位置: store_id* 门店ID, visit_cnt_1d# 最近1日进店次数,
  visitor_cnt_1d# 最近1日进店人数, dt* 统计日期
dw.dws_coupon_1w 优惠券核销周汇总表 DWS 周 营销: coupon_id* 优惠券ID, coupon_name 优惠券名称,
  used_cnt# 核销次数, discount_amt# 优惠金额
dw.dim_store_df 门店维度表 DIM 日 位置: store_id* 门店ID, store_name 门店名称, city_name 城市名称,
  open_date@ 开业日期, dt 统计日期
dw.dim_user 用户维度表 DIM 日 用户: user_id* 用户ID, user_name 用户姓名, gender 性别, register_time@ 注册时间
dw.dim_sku 商品维度表 DIM 日 商品: sku_id* 商品ID, sku_name 商品名称, brand_name 品牌名称, price# 商品价格
dw.dim_campaign 活动维度表 DIM 日 营销: campaign_id* 活动ID, campaign_name 活动名称, start_time@ 开始时间
dw.dim_security 证券信息表 DIM 日 财务: secu_code* 证券代码, secu_abbr 证券简称
hr.employees employees - - -: emp_id* id, full_name name, salary# salary, hire_date@ hired,
  dept_id>hr.departments.dept_id dept
hr.departments departments - - -: dept_id* id, dept_name name, budget# budget
"""
_TYPES = {"#": "decimal", "@": "timestamp"}


def _field(text, titled):
    name, title = text.split()
    name, _, references = name.partition(">")
    return {
        "name": name.rstrip("*#@"),
        "title": title if titled else "",
        "type": _TYPES.get(name[-1], "varchar"),
        "primary_key": name.endswith("*"),
        "references": references or None,
    }


def tables():
    for line in TABLES.replace("\n  ", " ").strip().splitlines():
        about, fields = line.split(": ")
        id, title, layer, period, domain = (part.strip("-") for part in about.split())
        database, name = id.split(".")
        yield {
            **{"id": id, "database": database, "name": name, "title": title},
            **{"layer": layer, "period": period, "domain": domain},
            "fields": [_field(field, bool(layer)) for field in fields.split(", ")],
        }


def gold():
    """Over fifty different report lines, each with the one table that has its fields."""
    found = []
    for table in tables():
        names = [field["title"] for field in table["fields"] if field["name"] != "dt"]
        if table["layer"] in ("DWD", "DWS", "DIM"):
            pairs = [(a, b) for a in names for b in names if a < b]
            for pair in pairs[:14]:
                text = f"{table['title'][:-1]}，需要：{'、'.join(pair)}"
                found.append({"id": f"g{len(found)}", "text": text, "tables": [table["id"]]})
    return found
