CREATE SCHEMA shop;
CREATE TABLE shop.regions (id INTEGER, name VARCHAR);
INSERT INTO shop.regions VALUES (1, 'north'), (2, 'south');

CREATE TABLE shop.customers (id INTEGER, region_id INTEGER, tier VARCHAR, phone VARCHAR, joined DATE);
INSERT INTO shop.customers VALUES
  (1, 1, 'gold', '555-0101', '2024-01-05'), (2, 2, NULL, '555-0102', '2024-01-06'),
  (3, 9, 'it''s \ ${x} %s', '555-0103', '2024-02-07'), (4, 1, '=1+1', '555-0104', '2024-02-08');

-- Order 5's customer is unknown, order 6 has none, and order 4 has no lines.
CREATE TABLE shop.orders (
  id INTEGER, customer_id INTEGER, ship_region_id INTEGER, channel VARCHAR, total INTEGER, placed TIMESTAMP);
INSERT INTO shop.orders VALUES
  (1, 1, 2, 'web', 100, '2024-01-01 00:00:00'), (2, 1, 1, 'app', 50, '2024-01-31 23:59:59.5'),
  (3, 2, 1, NULL, 30, '2024-02-01 00:00:00'), (4, 3, 2, 'web', 0, '2024-02-04 12:00:00'),
  (5, 77, 1, 'store', 7, '2024-02-05 08:00:00'), (6, NULL, NULL, 'app', 3, '2024-03-31 10:00:00'),
  (7, 1, 1, 'app', 1000, '2023-02-28 09:00:00'), (8, 2, 1, 'web', 10, '2023-03-01 09:00:00');

CREATE TABLE shop.items (order_id INTEGER, colour VARCHAR, size INTEGER, units INTEGER, shipped DATE);
INSERT INTO shop.items VALUES
  (1, 'red', 1, 1, '2024-01-02'), (1, 'red', 2, 2, '2024-01-02'), (1, 'blue', 1, 4, '2024-02-02'),
  (2, 'blue', 2, 8, '2024-02-02'), (3, NULL, 1, 16, '2024-02-03'), (5, 'red', 1, 32, '2024-02-06'),
  (99, 'red', 1, 64, '2024-02-06');

-- In New York, clocks went forward on 10 March 2024 and back on 3 November.
CREATE TABLE shop.visits (customer_id INTEGER, seen TIMESTAMPTZ);
INSERT INTO shop.visits VALUES
  (1, '2024-03-10 04:59:59+00'), (1, '2024-03-10 05:00:00+00'), (2, '2024-03-11 03:59:59+00'),
  (2, '2024-03-11 04:00:00+00'), (1, '2024-11-03 04:00:00+00'), (1, '2024-11-04 04:30:00+00'),
  (NULL, '2024-11-04 05:00:00+00');

-- Account 2 was closed before January's last snapshot.
CREATE TABLE shop.balances (account INTEGER, customer_id INTEGER, amount DECIMAL(10, 2), dt VARCHAR);
INSERT INTO shop.balances VALUES
  (1, 1, 10.5, '20240130'), (2, 2, 5, '20240130'), (1, 1, 20.25, '20240131'), (1, 1, 40, '20240215');

CREATE TABLE shop.daily (day_number INTEGER, channel VARCHAR, total INTEGER);
INSERT INTO shop.daily VALUES (20240101, 'web', 100), (20240131, 'app', 50);
