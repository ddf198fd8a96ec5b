CREATE TABLE donation_2023 (donation_id INT, donor_id INT, campaign VARCHAR(10), donation_date DATE, donation_amount INT);
CREATE TABLE donation_2024 (donation_id INT, donor_id INT, campaign VARCHAR(10), donation_date DATE, donation_amount INT);
CREATE TABLE donation_2025 (donation_id INT, donor_id INT, campaign VARCHAR(10), donation_date DATE, donation_amount INT);
