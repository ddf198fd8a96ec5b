# What the timed request needs of the TPC-H model: less for the peer to load than assetmatch's own.
models:
  - name: days
    time_spine: {standard_granularity_column: day}
    columns: [{name: day, granularity: day}]
semantic_models:
  - name: lineitem
    model: ref('lines')
    primary_entity: line
    defaults: {agg_time_dimension: ship_date}
    entities: [{name: purchase, type: foreign, expr: l_orderkey}]
    dimensions: [{name: ship_date, type: time, expr: l_shipdate, type_params: {time_granularity: day}}]
    measures: [{name: revenue, agg: sum, expr: l_extendedprice * (1 - l_discount)}]
  - name: orders
    model: ref('heads')
    entities: [{name: purchase, type: primary, expr: o_orderkey}]
    dimensions: [{name: order_priority, type: categorical, expr: o_orderpriority}]
metrics:
  - {name: revenue, label: revenue, type: simple, type_params: {measure: revenue}}
