"""From a checked intent to SQL: spans of days, join paths, a plan, then text in one dialect."""
