CREATE TABLE Payments (PaymentId INT PRIMARY KEY, Priority ENUM('1','2','3'), Method ENUM('card','cash'), PaidOn DATE, Amount DECIMAL(10,2));
