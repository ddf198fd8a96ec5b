"""Plans: which tables, joined how, and in what order they are offered."""
