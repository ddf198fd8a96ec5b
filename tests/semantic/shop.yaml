models:
  - code: shop
    owner: olga
    grants: [gus]
    time_zone: America/New_York
    dialect: duckdb
    primary: [orders, items, visits, balances]
    related: [customers, regions, daily]

entities:
  - code: regions
    state: published
    table: shop.regions
    kind: dimension
    key: id
    fields: [{code: id}, {code: name}]
  - code: customers
    state: published
    table: shop.customers
    kind: dimension
    key: id
    time: joined
    fields: [{code: id}, {code: region_id}, {code: tier}, {code: joined}, {code: phone, hidden: true}]
  - code: orders
    state: published
    table: shop.orders
    key: id
    time: placed
    fields:
      - {code: id}
      - {code: customer_id}
      - {code: ship_region_id}
      - {code: channel, values: [web, app, store]}
      - {code: amount, column: total}
      - {code: placed, type: timestamp}
      - {code: band, sql: "CASE WHEN amount >= 50 THEN 'big' ELSE 'small' END"}
  - code: items
    state: published
    table: shop.items
    time: shipped
    fields: [{code: order_id}, {code: colour}, {code: size}, {code: units}, {code: shipped}]
  - code: visits
    state: published
    table: shop.visits
    time: seen
    fields: [{code: customer_id}, {code: seen}]
  - code: balances
    state: published
    table: shop.balances
    kind: snapshot
    key: [account, dt]
    time: dt
    fields: [{code: account}, {code: customer_id}, {code: amount}, {code: dt, format: yyyymmdd}]
  - code: daily
    state: published
    table: shop.daily
    kind: summary
    time: day_number
    fields: [{code: day_number, format: yyyymmdd}, {code: total}]

joins:
  - {code: home, state: published, from: customers, to: regions, on: region_id = regions.id, role: home}
  - {code: buyer, state: published, from: orders, to: customers, on: customer_id = customers.id}
  - {code: destination, state: published, from: orders, to: regions, on: ship_region_id = regions.id, role: destination}
  - {code: order_items, state: published, from: orders, to: items, on: id = order_id, cardinality: one_to_many}
  - {code: visitor, state: published, from: visits, to: customers, on: customer_id = id}
  - {code: holder, state: published, from: balances, to: customers, on: customer_id = id}

dimensions:
  - {code: channel, state: published, entity: orders, field: channel}
  - {code: band, state: published, entity: orders, field: band}
  - {code: tier, state: published, entity: customers, field: tier}
  - {code: home, state: published, entity: regions, field: name, roles: [home], aliases: [region]}
  - {code: destination, state: published, entity: regions, field: name, roles: [destination], aliases: [region]}
  - {code: colour, state: published, entity: items, field: colour}
  - {code: size, state: published, entity: items, field: size}

metrics:
  - code: sales
    state: published
    aliases: [销售额]
    entity: orders
    sql: SUM(amount)
    level: order
    layer: dwd
    secondary: [{layer: dws, entity: daily, sql: SUM(total)}]
  - {code: order_count, state: published, entity: orders, sql: COUNT(*)}
  - {code: buyers, state: published, entity: orders, sql: COUNT(DISTINCT customer_id)}
  - {code: mean_order, state: published, entity: orders, sql: AVG(amount)}
  - {code: largest, state: published, entity: orders, sql: MAX(amount)}
  - {code: online_sales, state: published, kind: filtered, of: sales, filter: channel = 'web' OR channel = 'app'}
  - {code: gold_orders, state: published, entity: orders, sql: COUNT(*), filter: customers.tier = 'gold'}
  - {code: units, state: published, entity: items, sql: SUM(units)}
  - {code: item_count, state: published, entity: items, sql: COUNT(*)}
  - {code: ordered_units, state: published, entity: items, sql: SUM(units), time: orders.placed}
  - {code: units_per_item, state: published, entity: items, sql: SUM(units) / COUNT(*)}
  - {code: visit_count, state: published, entity: visits, sql: COUNT(*)}
  - {code: customer_count, state: published, entity: customers, sql: COUNT(*)}
  - {code: orders_per_sale, state: published, kind: ratio, numerator: order_count, denominator: sales}
  - {code: sales_per_unit, state: published, kind: derived, sql: sales / units}
  - {code: sales_ytd, state: published, kind: cumulative, of: sales, reset: year}
  - {code: sales_ever, state: published, kind: cumulative, of: sales}
  - {code: buyers_7d, state: published, kind: cumulative, of: buyers, window: 7 days}
  - {code: sales_last_year, state: published, kind: period_over_period, of: sales, offset: 1 year, output: previous}
  - {code: sales_growth, state: published, kind: period_over_period, of: sales, offset: 1 month, output: growth}
  - {code: ytd_change, state: published, kind: period_over_period, of: sales_ytd, offset: 1 year, output: difference}
  - {code: balance, state: published, kind: semi_additive, entity: balances, sql: SUM(amount)}
  - {code: opening, state: published, kind: semi_additive, entity: balances, sql: SUM(amount), at: first}
  - {code: last_known, state: published, kind: semi_additive, entity: balances, sql: SUM(amount), per: [account]}
  - {code: web_sales, state: published, kind: sql, entity: orders,
     sql: SELECT SUM(o.amount) FROM orders o WHERE o.channel = 'web'}
  - {code: net_sales, state: published, entity: orders, sql: SUM(amount),
     breaks: [{date: 2024-02-01, note: tax left out}]}
  - {code: net_growth, state: published, kind: period_over_period, of: net_sales, offset: 1 month, output: growth}
  - code: repeat_buyers
    state: published
    kind: sql
    entity: orders
    sql: |
      WITH counts AS (
        SELECT customer_id, COUNT(*) AS n FROM orders WHERE placed >= :start AND placed < :until GROUP BY 1)
      SELECT c.tier, COUNT(*) AS buyers FROM counts JOIN customers c ON c.id = customer_id WHERE n > 1 GROUP BY 1

knowledge:
  - {code: currency, state: published, load: always, about: [metric:sales], text: Amounts are in dollars.}
  - {code: history, state: published, about: [entity:orders], description: Warehouse migration, text: Moved in 2022.}
  - {code: gossip, load: never, about: [metric:sales], text: Not for agents.}
