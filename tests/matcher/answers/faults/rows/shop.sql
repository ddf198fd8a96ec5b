INSERT INTO dim_goods_full VALUES
  (1, '茶', '青山', dt(1)), (2, '杯', '青山', dt(1)), (3, '壶', '白云', dt(1)),
  (1, '茶', '青山', dt(2)), (2, '杯', '青山', dt(2)), (3, '壶', '白云', dt(2));
-- Order 100 has two lines.
INSERT INTO dwd_order_detail_inc VALUES
  (1, 100, 1, 1, '北京', 10, dt(1)), (2, 100, 1, 2, '北京', 20, dt(1)), (3, 101, 1, 1, '北京', 40, dt(1)),
  (4, 102, 2, 1, '上海', 80, dt(1)), (5, 103, 3, 3, '北京', 160, dt(2));
INSERT INTO dwd_order_refund_inc VALUES (1, 100, 1, 1, 10, dt(1)), (2, 100, 1, 2, 20, dt(1));
-- The days are on both sides of the edges of 7 and of 30 days.
INSERT INTO dwd_pay_inc VALUES
  (1, 1, '北京', '微信', 1, dt(1)), (2, 1, '北京', '微信', 2, dt(1)), (3, 1, '上海', '现金', 4, dt(1)),
  (4, 3, '北京', '微信', 8, dt(7)), (5, 4, '北京', '现金', 16, dt(8)), (6, 5, '上海', '现金', 32, dt(30)),
  (7, 6, '上海', '微信', 64, dt(31));
INSERT INTO dwd_cart_add_inc VALUES
  (1, 1, 1, dt(1)), (2, 1, 2, dt(1)), (3, 2, 1, dt(1)), (4, 7, 1, dt(1)), (5, 8, 3, dt(3));
INSERT INTO dwd_user_register_inc VALUES
  (7, dt(1) || ' 09:00:00', dt(1)), (8, dt(4) || ' 10:00:00', dt(4)), (9, dt(4) || ' 23:59:59', dt(4));
