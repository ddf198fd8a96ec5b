CREATE TABLE dim_member (member_id INT, tier VARCHAR(10), valid_from DATE, valid_to DATE);
CREATE TABLE fct_booking (booking_id INT PRIMARY KEY, member_id INT, booking_date DATE, booking_amount INT);
