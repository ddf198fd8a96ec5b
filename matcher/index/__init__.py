"""The index: a catalog taken apart into distinct labels, their words, and the keys that join its tables."""
