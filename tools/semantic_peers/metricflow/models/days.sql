select cast(range as date) as day from range(date '1992-01-01', date '1999-01-01', interval 1 day)
