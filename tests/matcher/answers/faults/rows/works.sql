INSERT INTO workshop VALUES (1, '总装车间'), (2, '喷涂车间');
INSERT INTO machine VALUES (1, 'M-1', 1), (2, 'M-2', 2);
INSERT INTO staff VALUES (1, '员工甲', '钳工', ago(900), NULL), (2, '员工乙', '钳工', ago(800), ago(5)), (3, '员工丙', '电工', ago(700), NULL);
-- Order 4 was reported long ago and finished yesterday. Order 5 is void.
INSERT INTO repair_order VALUES
  (1, 1, 1, 1, 1, 60, 1, ago(2), ago(1)), (2, 1, 1, 1, 0, 180, 2, ago(2), NULL), (3, 2, 3, 2, 0, 30, 4, ago(3), NULL),
  (4, 2, 3, 2, 1, 90, 8, ago(40), ago(1)), (5, 2, 2, 1, 9, 600, 16, ago(4), NULL);
INSERT INTO charge_record VALUES (1, 1, 7, 10, 1, 1, ago(1)), (2, 1, 7, 20, 2, 2, ago(1)), (3, 2, 8, 40, 4, 3, ago(1)), (4, 2, 8, 80, 8, 3, ago(9));
