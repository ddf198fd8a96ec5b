CREATE TABLE film (film_id INT PRIMARY KEY, title VARCHAR(50));
CREATE TABLE genre (genre_id INT PRIMARY KEY, genre_name VARCHAR(20));
CREATE TABLE film_genre (film_id INT REFERENCES film(film_id), genre_id INT REFERENCES genre(genre_id), PRIMARY KEY (film_id, genre_id));
CREATE TABLE screening (screening_id INT PRIMARY KEY, film_id INT REFERENCES film(film_id), screening_date DATE, revenue INT);
