CREATE TABLE orders (order_id INT PRIMARY KEY, customer_id INT, channel VARCHAR(10), order_date DATE, shipping_fee INT);
CREATE TABLE order_lines (line_id INT PRIMARY KEY, order_id INT REFERENCES orders(order_id), product_id INT REFERENCES products(product_id), quantity INT);
CREATE TABLE products (product_id INT PRIMARY KEY, category VARCHAR(10));
