INSERT INTO t_jyjl
SELECT 'N' || n, amount, strftime(ago(n), '%Y%m%d') FROM (VALUES (0, 1), (1, 2), (7, 4), (8, 8)) AS days(n, amount);
INSERT INTO t_jyjl_his VALUES ('H1', 100), ('H2', 200);
