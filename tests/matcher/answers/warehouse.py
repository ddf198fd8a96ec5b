"""A catalog that the product answers from, and its tables in DuckDB to run the answers on."""

import re
from collections import Counter
from datetime import date
from decimal import Decimal
from itertools import permutations
from pathlib import Path

import duckdb
from sqlglot import exp

from assetmatch.api import drafts, ready, runs
from assetmatch.api.catalog import ingest
from assetmatch.api.history import ingest_history
from assetmatch.catalogs.stored import read_tables
from assetmatch.workspace.folder import CATALOG, Workspace


class Warehouse:
    def __init__(self, folder, catalog, history=None, dialect=None):
        if dialect:
            (folder / "assetmatch.yaml").write_text(f"sql:\n  dialect: {dialect}\n")
        self.workspace = Workspace.open(folder)
        ingest(self.workspace, [str(catalog)])
        if history:
            ingest_history(self.workspace, [history])
        self.ready = ready.index(self.workspace)
        self.database = duckdb.connect(config={"threads": 1})
        for table in read_tables(self.workspace.shelf(CATALOG).open()):
            schema = table.database or "main"
            columns = ", ".join(f'"{field.name}" {_duckdb_type(field.type)}' for field in table.fields)
            self.database.execute(f"CREATE SCHEMA IF NOT EXISTS {schema}")
            self.database.execute(f"CREATE TABLE {schema}.{table.name} ({columns})")

    def ask(self, request):
        """The answer to a text or a file."""
        files, texts = ([request], []) if isinstance(request, Path) else ([], [request])
        draft = drafts.parse(self.workspace, files, texts).draft
        (result,) = runs.run(self.workspace, draft.id, ready=self.ready).results
        for plan in result.plans:
            assert not re.search(r"\bON\s+(1\s*=\s*0|FALSE)\b", plan.sql, re.IGNORECASE), plan.sql
        return result

    def rows(self, sql):
        assert len(duckdb.extract_statements(sql)) == 1, sql
        return self.database.execute(sql).fetchall()


def _duckdb_type(declared):
    return exp.DataType.build(declared, dialect="hive").sql("duckdb")


def described(result):
    """What a failing test shows of an answer."""
    gaps = [gap.wanted for gap in result.gaps]
    unplaced = list(result.spec.unplaced) if result.spec else []
    sql = result.plans[0].sql if result.plans else "no plan"
    return f"{result.status}, gaps {gaps}, unplaced {unplaced}\n{sql}"


def whole_sql(result):
    """The first plan's SQL, of an answer that must serve all of the request."""
    assert result.status in ("supported", "likely") and not result.gaps, described(result)
    return result.plans[0].sql


def same_rows(found, expected):
    """The order of rows and of columns does not matter, nor does a further column such as a rank."""
    if len(found) != len(expected) or not found:
        return len(found) == len(expected)
    wanted = Counter(tuple(map(_plain, row)) for row in expected)
    plain = [[_plain(value) for value in row] for row in found]
    return any(
        Counter(tuple(row[at] for at in columns) for row in plain) == wanted
        for columns in permutations(range(len(found[0])), len(expected[0]))
    )


def _plain(value):
    """One spelling for what a reader takes as the same value. An empty measure is 0."""
    if value is None or isinstance(value, int | float | Decimal):
        return round(float(value or 0), 6)
    if isinstance(value, date):
        return value.strftime("%Y-%m-%d")
    if re.fullmatch(r"\d{4}-\d\d", value):
        return f"{value}-01"
    return re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", value)
