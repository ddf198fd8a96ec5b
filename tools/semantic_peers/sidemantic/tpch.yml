# What the timed request needs of the TPC-H model: less for the peer to load than assetmatch's own.
models:
  - name: lineitem
    table: lineitem
    primary_key: [l_orderkey, l_linenumber]
    relationships:
      - {name: orders, type: many_to_one, foreign_key: l_orderkey}
    dimensions:
      - {name: ship_date, type: time, sql: l_shipdate, granularity: day}
    metrics:
      - {name: revenue, agg: sum, sql: l_extendedprice * (1 - l_discount)}
  - name: orders
    table: orders
    primary_key: o_orderkey
    dimensions:
      - {name: order_priority, type: categorical, sql: o_orderpriority}
