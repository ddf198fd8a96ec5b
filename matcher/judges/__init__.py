"""Judges label candidates; the record says whether a judge may decide."""
