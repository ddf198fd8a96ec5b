INSERT INTO employee VALUES (1, 'Staff', 'One', DATE '1990-01-01');
INSERT INTO customer VALUES (1, 'Buyer', 'A', '555', '100', 1), (2, 'Buyer', 'B', '556', '200', 1);
INSERT INTO orders VALUES (1, 1, 10, 'web', 5), (2, 1, 20, 'web', 6), (3, 1, 40, 'web', 7), (4, 2, 80, 'collector''s fair', 8);
INSERT INTO tickets VALUES (1, 'mail', 5, 2), (2, 'mail', 6, 2), (3, 'mail', 7, 2), (4, 'phone', 80, 9);
