"""Normalising and segmenting text, and the vocabularies."""
