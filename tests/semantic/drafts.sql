CREATE TABLE policies (id INT, birth_date DATE, claim_amount INT);
CREATE TABLE insured (id INT, dob DATE, claim_amount INT);
CREATE TABLE claims (id INT, policy_id INT, date_of_birth DATE, claim_date DATE, claim_amount INT);
CREATE TABLE patient_charges (id INT, patient_birth_date DATE, amount INT);
CREATE TABLE repairs (id INT, manufacture_date DATE, cost INT);
CREATE TABLE permits (id INT, permit_expiry_date DATE, fee INT);
CREATE TABLE 保单 (编号 INT, 出生日期 DATE, 理赔金额 INT);
CREATE TABLE drivers (id INT, name VARCHAR, hire_date DATE, birth_date DATE, years_experience INT, rating
  DOUBLE, bonus INT);
CREATE TABLE companies (id INT, name VARCHAR, founded DATE, employees INT);
CREATE TABLE expenses (id INT, created_at TIMESTAMP, amount INT);
CREATE TABLE shipments (id INT, delivered_date DATE, order_date DATE, status VARCHAR);
CREATE TABLE parcels (id INT, arrived_on DATE, booked_on DATE, weight INT);
CREATE TABLE deliveries (id INT, delivery_date DATE, order_date DATE, fee INT);
CREATE TABLE tickets (id INT, resolved_at TIMESTAMP, minutes INT);
CREATE TABLE depots (id INT, capacity INT);
CREATE TABLE orders_daily (order_id INT, amount INT, dt DATE);
CREATE TABLE orders_df (order_id INT, order_date DATE, amount INT, dt VARCHAR);
CREATE TABLE order_snapshot (snapshot_date DATE, order_id INT, order_date DATE, amount INT);
CREATE TABLE orders (order_id INT, order_date DATE, amount INT, dt DATE);
CREATE TABLE order_book (as_of DATE, order_id INT, amount INT);
CREATE TABLE order_copies (order_id INT, order_date DATE, amount INT, load_date DATE);
CREATE TABLE order_history (order_id INT, order_date DATE, amount INT, report_date DATE);
CREATE TABLE payments (payment_id INT, amount INT, dt DATE);
CREATE TABLE store_sales (store_id INT, sale_date DATE, amount INT, visitors INT, daily_visitors INT, uv INT,
  active_users INT, unique_customers INT, page_views INT, stock_level INT, balance INT);
CREATE TABLE site_traffic (day DATE, visitors INT, sessions INT, bounce_rate DOUBLE, 访客数 INT);
CREATE TABLE trips (id INT, trip_date DATE, rating INT, driver_rating INT, ratings INT, nps INT, satisfaction
  INT, experience_years INT, years_of_experience INT, tenure_months INT, seniority INT, age INT, height_cm
  INT, bmi DOUBLE, gpa DOUBLE, latitude DOUBLE, lon DOUBLE, year_built INT, model_year INT, floor INT,
  priority INT, fare INT, distance_km INT, passengers INT, discount DOUBLE, margin DOUBLE, unit_price INT, mpg
  DOUBLE, credit_score INT, 工龄 INT, 满意度 INT, 评分 INT, altitude INT, humidity INT, odometer INT, tax DOUBLE,
  duration INT);
CREATE TABLE store_daily (store_id INT, amount INT, dt DATE);
CREATE TABLE order_payments (order_id INT, amount INT, dt DATE);
CREATE TABLE order_lines (order_id INT, product_id INT, amount INT, dt DATE);
CREATE TABLE daily_balances (account_id INT, balance INT, dt DATE);
CREATE TABLE customers (customer_id INT, signup_date DATE, credit INT, dt DATE);
CREATE TABLE 订单全量 (订单编号 INT, 下单日期 DATE, 金额 INT, 数据日期 DATE);
CREATE TABLE births (id INT, birth_date DATE);
CREATE TABLE refunds (id INT, order_date DATE, refund_date DATE, amount INT);

CREATE TEMP TABLE days AS SELECT DATE '2024-01-01' + n::INT AS dt, n FROM range(3) t(n);
INSERT INTO orders_daily SELECT 1, 100, dt FROM days;
INSERT INTO orders_df SELECT 1, '2024-01-01', 100, strftime(dt, '%Y%m%d') FROM days;
INSERT INTO order_snapshot SELECT dt, 1, '2024-01-01', 100 FROM days;
INSERT INTO orders SELECT 1, '2024-01-01', 100, dt FROM days;
INSERT INTO order_book SELECT dt, 1, 100 FROM days;
INSERT INTO order_copies SELECT 1, '2024-01-01', 100, dt FROM days;
INSERT INTO order_history SELECT 1, '2024-01-01', 100, dt FROM days;
INSERT INTO order_lines SELECT 1, product, 50, dt FROM days, range(2) t(product);
INSERT INTO daily_balances SELECT 1, 100, dt FROM days;
INSERT INTO customers SELECT 1, '2020-01-01', 100, dt FROM days;
INSERT INTO 订单全量 SELECT 1, '2024-01-01', 100, dt FROM days;
INSERT INTO payments SELECT n, 100, dt FROM days;
INSERT INTO order_payments SELECT n, 100, dt FROM days;
INSERT INTO store_daily SELECT 1, 100, dt FROM days;

INSERT INTO policies VALUES (1, '1995-01-01', 10), (2, '1980-01-01', 90);
INSERT INTO depots VALUES (1, 5);
INSERT INTO drivers VALUES (1, 'A', '2024-01-01', '1990-01-01', 3, 4.5, 7), (2, 'B', '2020-01-01',
  '1990-01-01', 3, 4, 1);
INSERT INTO shipments VALUES (1, '2024-01-03', '2024-01-01', 'Delivered'), (2, NULL, '2024-01-01',
  'Cancelled');
INSERT INTO parcels VALUES (1, '2024-01-03', '2024-01-01', 2), (2, NULL, '2024-01-01', 3);
INSERT INTO deliveries VALUES (1, '2024-01-03', '2024-01-01', 1), (2, NULL, '2024-01-01', 1);
INSERT INTO tickets VALUES (1, '2024-01-03', 1), (2, NULL, 1);
INSERT INTO refunds VALUES (1, '2023-01-03', '2024-01-01', 1);
INSERT INTO trips (id, trip_date, discount, margin, tax) VALUES (1, '2024-01-01', 0.1, 0.3, 2.5);

CREATE TABLE account_balances AS SELECT 202401 + m::INT AS yyyymm, k AS account_id, 100 AS balance FROM range(12)
  t(m), range(3) r(k);
CREATE TABLE 月末余额 AS SELECT '2024-0' || m AS 月份, k AS 账号, 100 AS 余额 FROM range(1, 4) t(m), range(3) r(k);
CREATE TABLE wallets AS SELECT 'P' || m AS tag, k AS wallet_id, 100 AS balance FROM range(3) t(m), range(3) r(k);
CREATE TABLE loan_tape AS SELECT 202401 + m::INT AS yyyymm, k AS loan_id, 100 AS amount FROM range(3) t(m),
  range(3) r(k);
CREATE TABLE shop_months AS SELECT 202401 + m::INT AS yyyymm, 1 AS shop_id, 100 AS revenue, 7 AS units FROM
  range(3) t(m);
CREATE TABLE 贷款日表 AS SELECT dt AS 统计日期, k AS 借据号, 100 - n AS 剩余本金 FROM days, range(3) r(k);
CREATE TABLE monthly_inventory (month_end DATE, warehouse_id INT, units INT);
INSERT INTO monthly_inventory VALUES ('2024-01-31', 1, 100), ('2024-02-29', 1, 110);
CREATE TABLE plans_daily AS SELECT dt AS report_date, k AS plan_id, 5 + n AS active_subscriptions FROM days, range(2) r(k);
CREATE TABLE gym_daily AS SELECT dt, 1 AS gym_id, 4 AS new_members FROM days;
CREATE TABLE numbered_balances AS SELECT 3 * m + k AS id, 202401 + m::INT AS yyyymm, k AS account_id, 100 AS
  balance FROM range(3) t(m), range(3) r(k);
CREATE TABLE purses AS SELECT 'Q' || m AS tag, 'A' || k AS holder, 100 AS balance FROM range(3) t(m), range(3) r(k);
CREATE TABLE tank_dips AS SELECT n AS id, dt AS dip_date, 1 AS tank_id, 900 - 300 * n AS litres FROM days;
CREATE TABLE cashbook AS SELECT dt, 1 AS account_id, 10 * k + n AS balance FROM days, range(2) r(k);
CREATE TABLE wallet_snapshot AS SELECT dt, 1 AS wallet_id, 100 AS balance, 10 AS deposit_amount FROM days;

CREATE TABLE deals AS SELECT n AS deal_id, CASE WHEN n > 0 THEN dt END AS won_date, 100 AS amount FROM days;
CREATE TABLE 退款单 AS SELECT n AS 退款单号, CASE WHEN n > 0 THEN dt END AS 到账日期, 100 AS 退款金额 FROM days;
CREATE TABLE rebates AS SELECT n AS rebate_id, CASE WHEN n > 0 THEN dt END AS rebate_date, 100 AS amount FROM days;
CREATE TABLE castings AS SELECT n AS id, CASE WHEN n > 0 THEN dt END AS fettled_on, 100 AS cost FROM days;
CREATE TABLE batches (batch_id INT, best_before_date DATE, quantity INT);
CREATE TABLE 药品批次 (批号 INT, 效期 DATE, 数量 INT);
CREATE TABLE reagents AS SELECT n AS id, DATE '2090-01-01' + n::INT AS retest_date, 100 AS quantity FROM days;

CREATE TABLE subs_daily (report_date DATE, plan_id INT, revenue INT, arr INT, active_subscriptions INT,
  open_tickets INT, backlog INT, aum INT, seats INT, market_cap INT, order_count INT, stuck_orders INT,
  collateral_amount INT, active_minutes INT);
CREATE TABLE 门店日报 (统计日期 DATE, 门店编号 INT, 销售额 INT, 订单数 INT, 退款金额 INT, 会员总数 INT, 坪效 INT, 好评度 INT,
  积压订单数 INT, 质押金额 INT);
CREATE TABLE dws_city_delivery_1d (city_id INT, delivery_cnt_1d INT, delivery_courier_cnt_1d INT, dt DATE);
CREATE TABLE quotes (trade_date DATE, ticker VARCHAR, high DOUBLE, low DOUBLE, nav DOUBLE, pe DOUBLE);
CREATE TABLE loans (loan_id INT, loan_date DATE, principal INT, apr DOUBLE, fico INT, fx DOUBLE, severity INT,
  running_total INT, meter_reading INT, amount_after INT, fee_usd INT);
CREATE TABLE brews (brew_id INT, brew_date DATE, volume_litres INT, malt_cost INT, abv DOUBLE, ibu INT, gravity
  DOUBLE, mash_minutes INT);
CREATE TABLE hive_daily (dt DATE, hive_id INT, feed_cost INT, brood_frames INT, bee_count INT, weight_kg INT);
CREATE TABLE 塘口日报 (统计日期 DATE, 塘口编号 INT, 饲料成本 INT, 存塘数量 INT, 溶氧 DOUBLE, 水位 DOUBLE);
CREATE TABLE silo_daily AS SELECT DATE '2024-01-01' + d::INT AS dt, k AS silo_id, 900 * k - d AS quantity,
  10 + d * 37 % 50 AS amount FROM range(9) t(d), range(1, 3) r(k);
CREATE TABLE meter_logs AS SELECT 2 * d + k AS id, DATE '2024-01-01' + d::INT AS log_date, k AS meter_id,
  5000 * k + 9 * d AS kwh, 30 AS fee FROM range(9) t(d), range(1, 3) r(k);
CREATE TABLE sale_lines (order_id INT, line_no INT, order_date DATE, quantity INT, amount INT, order_total INT,
  freight INT, total_quantity INT);
INSERT INTO sale_lines VALUES (1, 1, '2024-01-01', 1, 20, 50, 5, 2), (1, 2, '2024-01-01', 1, 30, 50, 5, 2),
  (2, 1, '2024-01-02', 2, 10, 70, 8, 4), (2, 2, '2024-01-02', 2, 60, 70, 8, 4);
CREATE TABLE 订单明细 (订单号 INT, 商品编号 INT, 下单日期 DATE, 金额 INT, 订单金额 INT);
CREATE TABLE rent_payments AS SELECT 2 * n + k AS id, k AS lease_id, dt AS payment_date, 500 * k AS amount,
  6000 * k AS lease_amount FROM days, range(1, 3) r(k);
