CREATE TABLE garages (garage_id INT PRIMARY KEY, garage_name VARCHAR(40));
CREATE TABLE storms (storm_id INT PRIMARY KEY, storm_name VARCHAR(40));
CREATE TABLE handlers (handler_id INT PRIMARY KEY, handler_name VARCHAR(40), team VARCHAR(20), left_on DATE);
CREATE TABLE claims (
  claim_id INT PRIMARY KEY,
  handler_id INT REFERENCES handlers (handler_id),
  garage_id INT REFERENCES garages (garage_id),
  storm_id INT REFERENCES storms (storm_id) COMMENT 'Null for claims that no storm caused.',
  claim_status VARCHAR(10) COMMENT 'One of: open, settled, denied.',
  claim_source VARCHAR(10),
  claimed_amount DECIMAL(10,2),
  repair_cost DECIMAL(10,2),
  excess_amount DECIMAL(10,2),
  created_date DATE,
  closed_date DATE COMMENT 'Date the claim was settled or denied.'
);
