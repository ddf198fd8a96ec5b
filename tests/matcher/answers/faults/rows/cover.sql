INSERT INTO garages VALUES (1, 'North'), (2, 'South');
INSERT INTO storms VALUES (1, 'Gale');
INSERT INTO handlers VALUES (1, 'Handler A', 'motor', NULL), (2, 'Handler B', 'motor', ago(3)), (3, 'Handler C', 'home', NULL);
-- The dearest claim went to no garage.
INSERT INTO claims VALUES
  (1, 1, 1, 1, 'open', 'web', 100, 10, NULL, ago(2), NULL), (2, 1, 2, NULL, 'open', 'web', 200, 20, 5, ago(3), NULL),
  (3, 2, NULL, NULL, 'settled', 'Phone', 400, 900, 50, ago(60), ago(2)), (4, 3, 2, 1, 'denied', 'web', 800, 40, 5, ago(5), ago(1)),
  (5, 3, 1, NULL, 'settled', 'web', 1600, 1, NULL, ago(50), ago(40));
