INSERT INTO t_order VALUES (1, 'A1', 10, '快运', 2, 12, ago(1));
INSERT INTO t_stock VALUES ('S1', 5);
INSERT INTO t_loan VALUES (1, '消费贷', 1000, NULL);
