"""Working on `models/` from afar: what a user may see of it, and edits that lose nobody's work."""
