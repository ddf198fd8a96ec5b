"""What a warehouse's rows are: grain, keys, joins, times, kinds of table, additivity and codes."""
