INSERT INTO raw.payments VALUES (1, 'card', 1050), (2, 'card', 200), (3, 'cash', 700);
INSERT INTO marts.fct_payments VALUES (1, 'card', 10.5), (2, 'card', 2), (3, 'cash', 7);
