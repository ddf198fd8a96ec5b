INSERT INTO fair.ticket VALUES (1, 30, 'A1');
