"""Queries on each engine. A dialect with no engine here is parsed as itself, and then run on DuckDB."""

from pathlib import Path

import pytest
import sqlglot

from assetmatch.semantic.compiler.sql import compile_query
from assetmatch.semantic.engines import connect
from assetmatch.semantic.ontology.nodes import ENGINES


@pytest.fixture(scope="session")
def reports(make_site):
    sites = {}

    def on(engine):
        if engine not in sites:
            sites[engine] = make_site(engine)
            sites[engine].load(Path(__file__).with_name("reports.sql").read_text("utf-8"), ingest=False)
        return sites[engine]

    return on


@pytest.fixture(scope="module")
def run(dialect, reports):
    """Gives a query's rows, in the engine's order."""
    with connect(reports(dialect if dialect in ENGINES else "duckdb").workspace, "default") as warehouse:
        if dialect == "mysql":  # As it is by default where analysts run SQL.
            warehouse._run("SET sql_mode = IF(VERSION() LIKE '%MariaDB%', '', 'ONLY_FULL_GROUP_BY')")

        def rows(query):
            sql = compile_query(query, dialect)
            if dialect not in ENGINES:
                sql = sqlglot.parse_one(sql, dialect).transform(_epoch).sql("duckdb")
            return [tuple(map(_plain, row)) for row in warehouse.select(sql).rows]

        yield rows


def _epoch(node):
    """sqlglot takes UNIX_TIMESTAMP's argument for text, or does not know the function."""
    if isinstance(node, sqlglot.exp.StrToUnix):
        return sqlglot.exp.TimeToUnix(this=node.this)
    if isinstance(node, sqlglot.exp.Anonymous) and node.name == "UNIX_TIMESTAMP":
        return sqlglot.exp.TimeToUnix(this=node.expressions[0])
    return node


def _plain(value):
    if isinstance(value, str):
        return value.removesuffix("T00:00:00")
    return round(value, 9) if isinstance(value, float) else value
