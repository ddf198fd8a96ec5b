"""SQL that people write. Only this package parses SQL, so a query by intent never loads the parser."""
