-- One payment on each of the last 14 days. Its amount, a power of 2, shows whether it was counted.
INSERT INTO Payments
SELECT n, if(n < 2, '1', '3'), if(n < 3, 'card', 'cash'), ago(n), 2 ** n FROM range(14) AS days(n);
