"""Editing YAML as text, by the parser's positions, so that whatever is not edited stays byte for byte."""
