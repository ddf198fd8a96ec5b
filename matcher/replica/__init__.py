"""The catalog in PostgreSQL with pgvector, so that it can be searched with no index loaded."""
