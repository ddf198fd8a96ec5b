"""The cross-encoder's second opinion: it reads a request beside the likeliest tables, in their own words."""
