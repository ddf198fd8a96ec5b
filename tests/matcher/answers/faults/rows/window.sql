INSERT INTO dws_goods_order_nd VALUES ('茶', 7, 30, dt(1)), ('茶', 6, 29, dt(2));
