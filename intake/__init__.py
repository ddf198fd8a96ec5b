"""From documents and screenshots to requirements."""
