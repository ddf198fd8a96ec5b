-- Orphans, NULL groups, ties, empty text, repeated snapshots and versions that meet on one day.
CREATE SCHEMA rep;

CREATE TABLE rep.orders (id INTEGER, user_id INTEGER, channel VARCHAR, status INTEGER, amount DECIMAL(10, 2),
    units INTEGER, placed TIMESTAMP, paid VARCHAR);
INSERT INTO rep.orders VALUES
    (1, 1, 'web', 1, 10, 1, '2024-01-31 23:30:00', '2024-02-01 01:00:00'),
    (2, 1, 'web', 2, 20, 2, '2024-02-01 00:00:00', '20240201'),
    (3, 2, 'app', 1, 30, 2, '2024-02-29 12:00:00', ''),
    (4, 9, NULL, 7, 40, 0, '2024-03-01 00:00:00', NULL),
    (5, NULL, 'app', NULL, NULL, NULL, '2023-02-10 00:00:00', '2023-02-13');

CREATE TABLE rep.refunds (order_id INTEGER, channel VARCHAR, amount INTEGER, reason VARCHAR, day DATE);
INSERT INTO rep.refunds VALUES
    (1, 'web', 1, 'Late', '2024-02-02'), (1, 'web', 2, '50% off', '2024-02-03'),
    (4, NULL, 4, '50 off', '2024-03-02'), (NULL, 'phone', 8, NULL, '2024-03-03');

CREATE TABLE rep.users (id INTEGER, city VARCHAR, first_name VARCHAR, last_name VARCHAR, score VARCHAR, dt VARCHAR);
INSERT INTO rep.users VALUES
    (1, 'Oslo', 'Ann', 'Berg', '1.5', '20240101'), (2, 'Rome', 'Bo', NULL, '', '20240101'),
    (1, 'Bern', 'Ann', 'Berg', '10', '20240102'), (3, 'Bern', 'Cy', NULL, '', '20240102');

-- One history, written in three ways.
CREATE TABLE rep.tiers (user_id INTEGER, tier VARCHAR, first_day VARCHAR, last_day VARCHAR,
    since TIMESTAMP, till TIMESTAMP, from_day DATE, next_day DATE);
INSERT INTO rep.tiers VALUES
    (1, 'old', '2020-01-01', '2024-01-31', '2020-01-01', '2024-02-01', '2020-01-01', '2024-02-01'),
    (1, 'new', '2024-02-01', '9999-99-99', '2024-02-01', NULL, '2024-02-01', NULL),
    (2, 'only', '2020-01-01', '', '2020-01-01', '2999-01-01', '2020-01-01', '9999-12-31'),
    (2, 'coming', '2999-01-01', NULL, '2999-01-01', NULL, '9999-12-31', NULL);

CREATE TABLE rep.calendar (date_key INTEGER, day DATE);
INSERT INTO rep.calendar VALUES
    (1, '2024-01-10'), (2, '2024-01-20'), (3, '2024-02-05'), (4, '2024-02-29'), (5, '2024-03-01');
CREATE TABLE rep.stock (date_key INTEGER, dt VARCHAR, item VARCHAR, units INTEGER);
INSERT INTO rep.stock VALUES
    (1, '2024-01-10', 'a', 1), (2, '2024-01-20', 'a', 2), (2, '2024-01-20', 'b', 4), (3, '2024-02-05', 'a', 8),
    (5, '2024-03-01', 'b', 16), (NULL, '', 'a', 32);

CREATE TABLE rep.bills_2023 (kind VARCHAR, amount INTEGER, dt INTEGER);
INSERT INTO rep.bills_2023 VALUES ('a', 1, 20230101), ('a', 1, 20230101);
CREATE TABLE rep.bills_2024 (dt INTEGER, extra INTEGER, amount INTEGER, kind VARCHAR);
INSERT INTO rep.bills_2024 VALUES (20240101, 0, 4, 'a');

CREATE TABLE rep.Payments (PayId INTEGER, "order" INTEGER, "net value" INTEGER, "金额" INTEGER, note VARCHAR);
INSERT INTO rep.Payments VALUES (1, 2, 3, 4, 'it''s \ ${x}; -- "q" `b` {0}'), (5, 6, 7, 8, 'plain');

-- Every day from long before today to after it, in each format, and a row with no day.
CREATE TABLE rep.days AS
SELECT day AS as_date, moment AS as_timestamp, strftime(moment, '%Y-%m-%d %H:%M:%S') AS as_iso,
    strftime(day, '%Y%m%d') AS as_digits, CAST(strftime(day, '%Y%m%d') AS INTEGER) AS as_number,
    strftime(day, '%Y-%m') AS as_month, strftime(day, '%Y%m') AS as_month_digits,
    CAST(strftime(day, '%Y%m') AS INTEGER) AS as_month_number,
    CAST(epoch(moment) AS BIGINT) AS as_seconds, CAST(epoch(moment) AS BIGINT) * 1000 + 999 AS as_milliseconds
FROM (SELECT CURRENT_DATE - CAST(n AS INTEGER) AS day,
    day + CASE WHEN n % 2 = 0 THEN TIME '23:59:59' ELSE TIME '00:00:00' END AS moment FROM range(-40, 800) AS t(n));
INSERT INTO rep.days VALUES (NULL, NULL, '', '', 0, '', '', 0, NULL, NULL);
