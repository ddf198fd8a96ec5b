-- Each sale falls in its customer's current version, which ends in the far future or not at all.
INSERT INTO dim_customer VALUES
  (1, 'France', ago(900), ago(100)), (1, 'Spain', ago(100), DATE '9999-12-31'),
  (2, 'Spain', ago(900), ago(200)), (2, 'Japan', ago(200), NULL);
INSERT INTO fct_sales VALUES (1, 1, 1, ago(1), 100, 10), (2, 1, 2, ago(2), 200, 0), (3, 2, 1, ago(2), 400, 30);
INSERT INTO dim_store_df VALUES (1, 'Lyon', dt(1)), (2, 'Osaka', dt(1)), (1, 'Lyon', dt(2)), (2, 'Osaka', dt(2));
INSERT INTO dws_site_traffic_1d VALUES (1, ago(1), 5), (1, ago(2), 6), (2, ago(1), 9);
INSERT INTO account_balances VALUES
  (1, 'North', ago(1), 10), (2, 'North', ago(1), 20), (3, 'South', ago(1), 40),
  (1, 'North', ago(2), 100), (2, 'North', ago(2), 200), (3, 'South', ago(2), 400);
INSERT INTO invoice_2024 VALUES (1, 'paper', 1), (2, 'online', 2);
INSERT INTO invoice_2025 VALUES (3, 'paper', 4), (4, 'paper', 8);
