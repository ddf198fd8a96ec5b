"""Generates a layered warehouse from a blueprint, and questions whose answers follow from how it was built.

blueprint → build (sources, summaries, serving) → asks → gold → wording → questions
"""
