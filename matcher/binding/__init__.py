"""From a spec and the tables' structure to a query: a column or an expression for each of its words."""
