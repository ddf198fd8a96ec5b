"""Bounded, read-only samples of a live database, which confirm or refute what names suggest."""
