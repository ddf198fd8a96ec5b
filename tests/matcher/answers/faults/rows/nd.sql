-- User 3 paid in the last 30 days, but not in the last 7.
INSERT INTO dws_member_pay_nd VALUES
  (1, '北京', 10, 100, dt(1)), (2, '北京', 10, 200, dt(1)), (3, '北京', 0, 400, dt(1)), (4, '上海', 5, 800, dt(1)),
  (1, '北京', 9, 99, dt(2)), (3, '北京', 3, 400, dt(2)), (4, '上海', 5, 800, dt(2));
