INSERT INTO erp_item VALUES (1, '螺丝'), (2, '垫片');
INSERT INTO erp_depot VALUES (1, '一号仓'), (2, '二号仓');
INSERT INTO erp_stock VALUES (1, 2, 2, 10), (2, 2, 1, 20), (3, 1, 2, 40);
