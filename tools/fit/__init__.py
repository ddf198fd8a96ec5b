"""Fits the shipped scorers. `python -m tools.fit SETS` does all of it."""
