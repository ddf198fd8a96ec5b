INSERT INTO dwd_deal_inc VALUES (1, 2, 10, dt(1)), (2, 3, 20, dt(2)), (3, 1, 40, dt(2)), (4, 2, 80, dt(1));
INSERT INTO dim_employee_full VALUES
  (1, '甲', 2, dt(1)), (2, '乙', 1, dt(1)), (3, '丙', 1, dt(1)), (1, '甲', 2, dt(2)), (2, '乙', 1, dt(2)), (3, '丙', 1, dt(2));
INSERT INTO dim_dept_full VALUES (1, '华东', dt(1)), (2, '华北', dt(1)), (1, '华东', dt(2)), (2, '华北', dt(2));
