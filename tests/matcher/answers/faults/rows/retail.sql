-- Orders 3 and 5 are unpaid, and order 2 was paid in two parts.
INSERT INTO trade.dwd_order_di VALUES
  (1, 1, 1, ago(1), 10, 4, 11, dt(1)), (2, 1, 1, ago(1), 20, 5, 22, dt(1)), (3, 1, 2, ago(1), 40, 6, 44, dt(1)),
  (4, 2, 1, ago(2), 7, 9, 8, dt(2)), (5, 3, 1, ago(2), 100, 2, 110, dt(2)), (6, 1, 1, ago(2), 1, 3, 2, dt(2));
INSERT INTO trade.dwd_pay_di VALUES
  (1, 1, 1, 1, ago(1), 10, 4, dt(1)), (2, 1, 1, 2, ago(1), 15, 3, dt(1)), (3, 1, 1, 2, ago(1), 5, 2, dt(1)),
  (4, 2, 1, 4, ago(2), 7, 9, dt(2));
INSERT INTO trade.dws_store_order_1d
SELECT store_id, count(*), sum(order_amt), sum(order_qty), dt FROM trade.dwd_order_di GROUP BY ALL;
INSERT INTO location.dim_store_df VALUES (1, '东门', dt(1)), (2, '西门', dt(1)), (1, '东门', dt(2)), (2, '西门', dt(2));
INSERT INTO product.dim_supplier_df VALUES (1, '甲厂', dt(1)), (2, '乙厂', dt(1)), (1, '甲厂', dt(2)), (2, '乙厂', dt(2));
INSERT INTO fulfilment.dwd_inbound_di VALUES
  (1, 1, ago(1), 30, 300, dt(1)), (2, 1, ago(1), 12, 120, dt(1)), (3, 2, ago(1), 5, 50, dt(1));
INSERT INTO fulfilment.dws_supplier_inbound_1d
SELECT supplier_id, count(*), sum(inbound_qty), sum(inbound_amt), dt FROM fulfilment.dwd_inbound_di GROUP BY ALL;
