INSERT INTO dws_shop_pickup_1d VALUES (1, '东门', 1, 10, dt(1)), (1, '东门', 2, 20, dt(2)), (2, '西门', 4, 40, dt(1));
INSERT INTO dws_shop_ship_1d VALUES (1, '东门', 8, dt(1)), (1, '东门', 16, dt(2)), (2, '西门', 32, dt(2));
INSERT INTO dws_total_1d VALUES (13, 130, dt(1)), (50, 500, dt(2));
