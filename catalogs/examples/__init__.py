"""Example catalogs, generated from a seed."""
