# The same sales, dated in each way that a warehouse may keep days, with dimensions made from the date.
models:
  - {code: mine, dialect: duckdb, time_zone: UTC, primary: [sales, stock], related: [days, teams, tickets, visits]}

entities:
  - code: sales
    state: published
    table: dated.sales
    time: sold_on
    fields:
      - {code: sold_on}
      - {code: sold_at, type: timestamp}
      - {code: team}
      - {code: buyer}
      - {code: amount}
      - {code: stored_year}
      - {code: bucket}
      - {code: born}
      - {code: fy, type: number, sql: YEAR(sold_on + INTERVAL 6 MONTH)}
      - {code: weekday, type: number, sql: ISODOW(sold_on)}
      - {code: month_number, type: number, sql: MONTH(sold_on)}
      - {code: hour, type: number, sql: HOUR(sold_at)}
      - {code: stamp_year, type: number, sql: YEAR(sold_at + INTERVAL 6 MONTH)}
      - {code: team_year, type: text, sql: "team || CAST(fy AS VARCHAR)"}
  - code: stock
    state: published
    table: dated.sales
    kind: snapshot
    time: dt
    fields:
      - {code: dt, format: yyyymmdd}
      - {code: team}
      - {code: buyer}
      - {code: amount}
      - {code: ym, type: text, sql: "SUBSTRING(dt, 1, 6)"}
  - code: tickets
    state: published
    table: dated.sales
    fields: [{code: sold_on}, {code: amount}]
  - code: visits
    state: published
    table: dated.sales
    time: seen
    fields: [{code: seen, type: instant}, {code: amount}, {code: year, type: number, sql: YEAR(seen)}]
  - code: days
    state: published
    table: dated.days
    kind: dimension
    key: day
    fields: [{code: day}, {code: monday}, {code: term}, {code: is_weekend}]
  - {code: teams, state: published, table: dated.teams, kind: dimension, key: team, fields: [{code: team}]}

joins:
  - {code: sold, state: published, from: sales, to: days, on: sold_on = day}
  - {code: opened, state: published, from: tickets, to: days, on: sold_on = day}
  - {code: seller, state: published, from: sales, to: teams, on: sales.team = teams.team}
  - {code: holder, state: published, from: stock, to: teams, on: stock.team = teams.team}

dimensions:
  - {code: team, state: published, entity: teams, field: team}
  - {code: fy, state: published, entity: sales, field: fy}
  - {code: weekday, state: published, entity: sales, field: weekday}
  - {code: month_number, state: published, entity: sales, field: month_number}
  - {code: sold_on, state: published, entity: sales, field: sold_on}
  - {code: sold_at, state: published, entity: sales, field: sold_at}
  - {code: hour, state: published, entity: sales, field: hour}
  - {code: stamp_year, state: published, entity: sales, field: stamp_year}
  - {code: team_year, state: published, entity: sales, field: team_year}
  - {code: stored_year, state: published, entity: sales, field: stored_year}
  - {code: bucket, state: published, entity: sales, field: bucket}
  - {code: birth_year, state: published, entity: sales, field: born}
  - {code: monday, state: published, entity: days, field: monday}
  - {code: term, state: published, entity: days, field: term}
  - {code: is_weekend, state: published, entity: days, field: is_weekend}
  - {code: ym, state: published, entity: stock, field: ym}
  - {code: visit_year, state: published, entity: visits, field: year}

metrics:
  - {code: revenue, state: published, entity: sales, sql: SUM(amount)}
  - {code: buyers, state: published, entity: sales, sql: COUNT(DISTINCT buyer)}
  - {code: stamped, state: published, entity: sales, sql: SUM(amount), time: sold_at}
  - {code: fees, state: published, entity: tickets, sql: SUM(amount), time: days.day}
  - {code: tips, state: published, entity: visits, sql: SUM(amount)}
  - {code: held, state: published, kind: semi_additive, entity: stock, sql: SUM(amount)}
  - {code: closing, state: published, kind: semi_additive, entity: sales, sql: SUM(amount)}
  - {code: revenue_yoy, state: published, kind: period_over_period, of: revenue, offset: 1 year, output: growth}
  - {code: last_year, state: published, kind: period_over_period, of: revenue, offset: 1 year, output: previous}
  - {code: last_week, state: published, kind: period_over_period, of: buyers, offset: 1 week, output: previous}
  - {code: stamped_before, state: published, kind: period_over_period, of: stamped, offset: 1 year, output: previous}
  - {code: fees_before, state: published, kind: period_over_period, of: fees, offset: 1 year, output: previous}
  - {code: tips_before, state: published, kind: period_over_period, of: tips, offset: 1 year, output: previous}
  - {code: held_before, state: published, kind: period_over_period, of: held, offset: 1 year, output: previous}
  - {code: closed_before, state: published, kind: period_over_period, of: closing, offset: 1 week, output: previous}
  - {code: running, state: published, kind: cumulative, of: revenue}
  - {code: ytd, state: published, kind: cumulative, of: revenue, reset: year}
  - {code: buyers_30d, state: published, kind: cumulative, of: buyers, window: 30 days}
  - {code: ytd_before, state: published, kind: period_over_period, of: ytd, offset: 1 year, output: previous}
