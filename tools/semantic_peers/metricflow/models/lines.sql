select * from main.lineitem
