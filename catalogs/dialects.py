"""Parsing SQL whose dialect nobody has said."""

import logging
import re

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

_DIALECTS = ("spark", "mysql", "postgres", "tsql", "oracle", "bigquery", "starrocks", "clickhouse")
_QUOTED_NAME = re.compile(r'(?:[\w"]\.|\b(?:from|join)\s+)"\w', re.IGNORECASE)
_QUOTED_VALUE = re.compile(r'(?:[=<>]|\blike|\bin\s*\()\s*"', re.IGNORECASE)

# It warns of each statement that a dialect takes as opaque, though the next dialect may read it.
logging.getLogger("sqlglot").setLevel(logging.ERROR)


def parse_any(sql: str) -> list[exp.Expr]:
    """The statements, by the first dialect that finds a query in them; none if no dialect does."""
    # In Spark and MySQL "a" is a string, so SQL that quotes names that way would parse and lose them.
    quotes_names = (
        '"' in sql and "`" not in sql and (_QUOTED_NAME.search(sql) or not _QUOTED_VALUE.search(sql))
    )
    for dialect in ("postgres", *_DIALECTS) if quotes_names else _DIALECTS:
        try:
            statements = [statement for statement in sqlglot.parse(sql, read=dialect) if statement]
        # On another dialect's SQL, the parser does not always fail with an error of its own.
        except (SqlglotError, RecursionError, AttributeError, IndexError, TypeError, ValueError):
            continue
        if any(statement.find(exp.Query) for statement in statements):
            return statements
    return []
