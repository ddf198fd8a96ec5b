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
