CREATE TABLE fair.ticket (ticket_id INT PRIMARY KEY, ticket_price INT, seat VARCHAR(5));
CREATE TABLE rail.station (station_id INT PRIMARY KEY, station_name VARCHAR(20));
CREATE TABLE rail.trip (trip_id INT PRIMARY KEY, station_id INT REFERENCES rail.station (station_id));
CREATE TABLE rail.booking (booking_id INT PRIMARY KEY, trip_id INT REFERENCES rail.trip (trip_id), price INT, seat VARCHAR(5));
