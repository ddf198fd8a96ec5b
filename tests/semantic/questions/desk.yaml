models: [{code: mine, owner: me, primary: [sales], visibility: public, dialect: duckdb}]
entities:
- code: sales
  table: main.sales
  time: sold_on
  fields:
  - {code: sold_on}
  - {code: team}
  - {code: buyer}
  - {code: amount}
  - {code: minutes}
  - {code: state, values: {Paid: [已支付], Canceled: [cancelled, 已取消]}}
dimensions:
- {code: team, aliases: [团队], entity: sales, field: team}
- {code: state, aliases: [状态], entity: sales, field: state}
metrics:
- {code: revenue, aliases: [收入], entity: sales, sql: SUM(amount)}
- {code: orders, aliases: [订单, 订单数, order count], entity: sales, sql: COUNT(*)}
- {code: buyers, aliases: [买家], entity: sales, sql: COUNT(DISTINCT buyer)}
- {code: refunds, aliases: [退款], kind: filtered, of: revenue, filter: state = 'Canceled'}
- {code: net, kind: derived, sql: revenue - refunds}
- {code: handling_time, aliases: [处理时长], entity: sales, sql: AVG(minutes)}
- {code: wait, aliases: [等待时长], entity: sales, sql: MAX(minutes)}
- {code: minutes, entity: sales, sql: SUM(minutes)}
- {code: effort, entity: sales, sql: SUM(minutes) / COUNT(*)}
- {code: basket, aliases: [客单价], kind: ratio, numerator: revenue, denominator: orders}
- {code: refund_rate, aliases: [退款率], kind: ratio, numerator: refunds, denominator: revenue}
- {code: revenue_yoy, kind: period_over_period, of: revenue, offset: 1 year, output: growth}
- {code: running_revenue, kind: cumulative, of: revenue}
