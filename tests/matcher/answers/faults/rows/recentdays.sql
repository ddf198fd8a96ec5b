-- The shop takes 10 a day.
INSERT INTO ads_shop_stats
SELECT dt(n), days, '东门', 10 * days, days + n + 1 FROM range(1, 8) AS past(n), (VALUES (1), (7), (30)) AS windows(days);
