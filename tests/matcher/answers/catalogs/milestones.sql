CREATE TABLE claims (claim_id INT PRIMARY KEY, region VARCHAR(10), claim_amount INT, submitted_date DATE, approved_date DATE, paid_date DATE);
