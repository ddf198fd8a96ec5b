CREATE TABLE sales (sold_on DATE, team VARCHAR, buyer INT, state VARCHAR, amount INT, minutes INT);
INSERT INTO sales VALUES ('2023-03-01', 'North', 1, 'Paid', 200, 20), ('2024-03-01', 'South', 1, 'Paid', 300, 30),
  ('2024-04-01', 'North', 1, 'Canceled', 100, 50);
