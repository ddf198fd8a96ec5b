"""Whether a field serves a wanted name. Likeness finds candidates; only the words themselves prove one."""
