# yaml-language-server: $schema=schema.json
# A semantic model of the TPC-H benchmark's tables (https://www.tpc.org/tpch/).
domains:
  - {code: wholesale, name: wholesale, aliases: [批发], state: published}

models:
  - code: tpch
    name: TPC-H sales
    description: A wholesaler's orders and shipments, from 1992 to 1998.
    state: published
    domain: wholesale
    owner: sales-analytics
    visibility: public
    default_grain: month
    primary: [lineitem, orders]
    related: [customer, supplier, part, nation, region]

entities:
  - code: lineitem
    name: order line
    aliases: [line, line item, shipment, 明细, 明细行, 订单明细, 订单行, 行]
    state: published
    owner: sales-analytics
    table: main.lineitem
    grain: one line of an order
    key: [l_orderkey, l_linenumber]
    time: l_shipdate
    fields:
      - {code: l_orderkey, role: key}
      - {code: l_linenumber, role: key}
      - {code: l_partkey, role: key}
      - {code: l_suppkey, role: key}
      - {code: l_shipdate, name: ship date, role: time}
      - {code: l_quantity, role: measure}
      - {code: l_extendedprice, name: price before discount, role: measure}
      - {code: l_discount, name: discount, role: measure, description: A fraction from 0 to 1.}
      - {code: l_tax, name: tax rate, role: measure}
      - {code: l_shipmode, role: dimension, values: [AIR, FOB, MAIL, RAIL, REG AIR, SHIP, TRUCK]}
      - {code: l_returnflag, role: dimension, values: {A: [], N: [], R: [returned, 退货, 已退货]}}
  - code: orders
    name: order
    aliases: [订单]
    state: published
    owner: sales-analytics
    table: main.orders
    grain: one order
    key: [o_orderkey]
    time: o_orderdate
    fields:
      - {code: o_orderkey, role: key}
      - {code: o_custkey, role: key}
      - {code: o_orderdate, name: order date, role: time}
      - {code: o_totalprice, name: order price, role: measure}
      - code: o_orderpriority
        role: dimension
        values: [1-URGENT, 2-HIGH, 3-MEDIUM, 4-NOT SPECIFIED, 5-LOW]
      - {code: o_orderstatus, role: dimension, values: [F, O, P]}
  - code: customer
    aliases: [客户]
    state: published
    owner: sales-analytics
    table: main.customer
    kind: dimension
    grain: one customer
    key: [c_custkey]
    fields:
      - {code: c_custkey, role: key}
      - {code: c_nationkey, role: key}
      - {code: c_phone, hidden: true}
      - code: c_mktsegment
        role: dimension
        values: {AUTOMOBILE: [汽车], BUILDING: [建筑], FURNITURE: [家具], HOUSEHOLD: [家居], MACHINERY: [机械]}
  - code: supplier
    aliases: [供应商]
    state: published
    owner: sales-analytics
    table: main.supplier
    kind: dimension
    grain: one supplier
    key: [s_suppkey]
    fields:
      - {code: s_suppkey, role: key}
      - {code: s_nationkey, role: key}
  - code: part
    aliases: [零件]
    state: published
    owner: sales-analytics
    table: main.part
    kind: dimension
    grain: one part
    key: [p_partkey]
    fields:
      - {code: p_partkey, role: key}
      - code: p_brand
        role: dimension
        values: [Brand#11, Brand#12, Brand#13, Brand#14, Brand#15, Brand#21, Brand#22, Brand#23, Brand#24,
          Brand#25, Brand#31, Brand#32, Brand#33, Brand#34, Brand#35, Brand#41, Brand#42, Brand#43, Brand#44,
          Brand#45, Brand#51, Brand#52, Brand#53, Brand#54, Brand#55]
  - code: nation
    aliases: [country, 国家]
    state: published
    owner: sales-analytics
    table: main.nation
    kind: dimension
    grain: one nation
    key: [n_nationkey]
    fields:
      - {code: n_nationkey, role: key}
      - {code: n_regionkey, role: key}
      - code: n_name
        role: dimension
        values: {ALGERIA: [阿尔及利亚], ARGENTINA: [阿根廷], BRAZIL: [巴西], CANADA: [加拿大], CHINA: [中国],
          EGYPT: [埃及], ETHIOPIA: [埃塞俄比亚], FRANCE: [法国], GERMANY: [德国], INDIA: [印度],
          INDONESIA: [印度尼西亚], IRAN: [伊朗], IRAQ: [伊拉克], JAPAN: [日本], JORDAN: [约旦], KENYA: [肯尼亚],
          MOROCCO: [摩洛哥], MOZAMBIQUE: [莫桑比克], PERU: [秘鲁], ROMANIA: [罗马尼亚], RUSSIA: [俄罗斯],
          SAUDI ARABIA: [沙特阿拉伯], UNITED KINGDOM: [英国], UNITED STATES: [美国], VIETNAM: [越南]}
  - code: region
    aliases: [区域]
    state: published
    owner: sales-analytics
    table: main.region
    kind: dimension
    grain: one region
    key: [r_regionkey]
    fields:
      - {code: r_regionkey, role: key}
      - code: r_name
        role: dimension
        values: {AFRICA: [非洲], AMERICA: [美洲], ASIA: [亚洲], EUROPE: [欧洲], MIDDLE EAST: [中东]}

joins:
  - {code: line_order, state: published, from: lineitem, to: orders, on: l_orderkey = o_orderkey}
  - {code: line_part, state: published, from: lineitem, to: part, on: l_partkey = p_partkey}
  - {code: line_supplier, state: published, from: lineitem, to: supplier, on: l_suppkey = s_suppkey}
  - {code: order_customer, state: published, from: orders, to: customer, on: o_custkey = c_custkey}
  # Two ways lead to nation. Each has a role, and a dimension names the one that it means.
  - {code: customer_nation, state: published, from: customer, to: nation, on: c_nationkey = n_nationkey,
     role: customer}
  - {code: supplier_nation, state: published, from: supplier, to: nation, on: s_nationkey = n_nationkey,
     role: supplier}
  - {code: nation_region, state: published, from: nation, to: region, on: n_regionkey = r_regionkey}

dimensions:
  - code: ship_mode
    name: ship mode
    aliases: [运输方式, 运输, shipping mode, shipped by, shipped via]
    state: published
    entity: lineitem
    field: l_shipmode
  - code: return_flag
    name: return flag
    aliases: [退货标志, 退货标记]
    state: published
    entity: lineitem
    field: l_returnflag
  - code: order_priority
    name: order priority
    aliases: [订单优先级, 优先级, priority]
    state: published
    entity: orders
    field: o_orderpriority
  - code: order_status
    name: order status
    aliases: [订单状态, 状态, status]
    state: published
    entity: orders
    field: o_orderstatus
  - code: market_segment
    name: market segment
    aliases: [细分市场, segment, customer segment]
    state: published
    entity: customer
    field: c_mktsegment
  - code: customer_nation
    name: customer nation
    aliases: [客户国家, 客户所在国家, customer country]
    state: published
    entity: nation
    field: n_name
    roles: [customer]
  - code: customer_region
    name: customer region
    aliases: [客户区域, 客户所在区域]
    state: published
    entity: region
    field: r_name
    roles: [customer]
  - code: supplier_nation
    name: supplier nation
    aliases: [供应商国家, 供应商所在国家, supplier country]
    state: published
    entity: nation
    field: n_name
    roles: [supplier]
  - code: supplier_region
    name: supplier region
    aliases: [供应商区域, 供应商所在区域]
    state: published
    entity: region
    field: r_name
    roles: [supplier]
  - code: part_brand
    name: part brand
    aliases: [零件品牌, 品牌, brand]
    state: published
    entity: part
    field: p_brand

metrics:
  - code: revenue
    name: revenue
    aliases: [收入]
    description: After discount and before tax, returned lines included.
    state: published
    owner: sales-analytics
    entity: lineitem
    sql: SUM(l_extendedprice * (1 - l_discount))
    dimensions: &all [ship_mode, return_flag, order_priority, order_status, market_segment, customer_nation,
      customer_region, supplier_nation, supplier_region, part_brand]
  - code: gross_sales
    name: gross sales
    aliases: [销售总额]
    description: Before discount and tax.
    state: published
    owner: sales-analytics
    entity: lineitem
    sql: SUM(l_extendedprice)
    dimensions: *all
  - code: quantity
    name: quantity
    aliases: [销量]
    description: Units shipped.
    state: published
    owner: sales-analytics
    entity: lineitem
    sql: SUM(l_quantity)
    dimensions: *all
  - code: line_count
    name: line count
    aliases: [明细行数, number of lines]
    description: Order lines shipped.
    state: published
    owner: sales-analytics
    entity: lineitem
    sql: COUNT(*)
    dimensions: *all
  - code: avg_discount
    name: average discount
    aliases: [平均折扣]
    description: The plain mean over lines, not weighted by price.
    state: published
    owner: sales-analytics
    entity: lineitem
    sql: AVG(l_discount)
    dimensions: [ship_mode, return_flag, part_brand]
  - code: air_revenue
    name: air revenue
    aliases: [空运收入]
    description: Revenue of lines sent by either air mode.
    state: published
    owner: sales-analytics
    kind: filtered
    of: revenue
    filter: l_shipmode = 'AIR' OR l_shipmode = 'REG AIR'
    dimensions: *all
  - code: returned_lines
    name: returned lines
    aliases: [退货行数]
    description: Lines that came back, dated by when they were shipped.
    state: published
    owner: sales-analytics
    kind: filtered
    of: line_count
    filter: l_returnflag = 'R'
    dimensions: *all
  - code: order_total
    name: order total
    aliases: [订单总额]
    description: The price of orders placed, after discount and with tax.
    state: published
    owner: sales-analytics
    entity: orders
    level: order
    sql: SUM(o_totalprice)
    dimensions: *all
  - code: order_count
    name: order count
    aliases: [订单数, 订单数量, number of orders]
    description: Orders placed.
    state: published
    owner: sales-analytics
    entity: orders
    level: order
    sql: COUNT(DISTINCT o_orderkey)
    dimensions: *all
  - code: buyer_count
    name: buyer count
    aliases: [下单客户数, number of buyers]
    description: Customers who placed an order.
    state: published
    owner: sales-analytics
    entity: orders
    level: order
    sql: COUNT(DISTINCT o_custkey)
    dimensions: *all
  - code: rush_order_count
    name: rush order count
    aliases: [加急订单数, number of rush orders]
    description: Orders of urgent or high priority.
    state: published
    owner: sales-analytics
    entity: orders
    level: order
    sql: COUNT(*)
    filter: o_orderpriority = '1-URGENT' OR o_orderpriority = '2-HIGH'
    dimensions: *all
  - code: avg_order_value
    name: average order value
    aliases: [平均订单金额, AOV]
    description: The mean price of an order.
    state: published
    owner: sales-analytics
    kind: ratio
    numerator: order_total
    denominator: order_count
    dimensions: *all
  - code: return_rate
    name: return rate
    aliases: [退货率]
    description: The share of lines that came back, from 0 to 1.
    state: published
    owner: sales-analytics
    kind: ratio
    numerator: returned_lines
    denominator: line_count
    dimensions: *all
  - code: revenue_per_order
    name: revenue per order
    aliases: [单均收入]
    description: Revenue shipped, over orders placed, in the same days.
    state: published
    owner: sales-analytics
    kind: ratio
    numerator: revenue
    denominator: order_count
    dimensions: *all
  - code: discount_amount
    name: discount amount
    aliases: [折扣金额]
    description: What discounts took off gross sales.
    state: published
    owner: sales-analytics
    kind: derived
    sql: gross_sales - revenue
    dimensions: *all
  - code: discount_rate
    name: discount rate
    aliases: [折扣率]
    description: The share of gross sales given as discount, from 0 to 1.
    state: published
    owner: sales-analytics
    kind: derived
    sql: discount_amount / gross_sales
    dimensions: *all

knowledge:
  - code: last_order
    state: published
    load: always
    about: [entity:orders]
    description: Where the orders end.
    text: The last order was placed on 1998-08-02.
  - code: returns_end
    state: published
    about: [metric:return_rate, metric:returned_lines]
    description: Why the return rate falls to zero in 1995.
    text: TPC-H marks a line as returned only if it was received by 1995-06-17, so later lines never are.
