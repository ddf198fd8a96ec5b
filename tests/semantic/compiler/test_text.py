"""The text that a query compiles to: its layout, its names, and dialects with no rules of their own."""

import sqlite3
import subprocess
import sys

import duckdb
import msgspec
import sqlglot

from assetmatch.semantic.compiler.query import (
    Arithmetic,
    Column,
    Compare,
    Constant,
    Group,
    Measure,
    Order,
    Output,
    Period,
    Query,
    Source,
    Table,
    Within,
)
from assetmatch.semantic.compiler.sql import compile_query, compile_value
from tests.semantic.compiler.queries import (
    CHANNEL,
    FEBRUARY,
    ORDERS,
    PAID,
    PLACED,
    ROWS,
    SALES,
    SHARE,
    USERS,
    col,
    fact,
    listing,
    outputs,
    source,
    totals,
)


def test_one_fact_is_one_plain_select():
    sales = fact([*ORDERS, USERS], col("users.city"), where=[Within(PLACED, FEBRUARY)], sales=SALES)
    shown = Output("city", Group(0)), Output("销售额", Measure("sales"))
    having = (Compare(">", Measure("sales"), Constant(5)),)
    query = Query((sales,), shown, having, (Order(Measure("sales"), True),), 10)
    assert compile_query(query, "duckdb").splitlines() == [
        "SELECT",
        "  users.city,",
        '  SUM(orders.amount) AS "销售额"',
        "FROM rep.orders AS orders",
        "LEFT JOIN rep.users AS users ON orders.user_id = users.id "
        "AND users.dt = (SELECT MAX(dt) FROM rep.users)",
        "WHERE orders.placed >= DATE '2024-02-01'",
        "  AND orders.placed < DATE '2024-03-01'",
        "GROUP BY users.city",
        "HAVING SUM(orders.amount) > 5",
        'ORDER BY "销售额" DESC',
        "LIMIT 10",
    ]
    assert compile_query(listing([source("Payments")], col("Payments.PayId")), "postgres") == (
        'SELECT PayId AS "Column 0"\nFROM rep.Payments'
    )
    assert compile_value(Arithmetic("/", SALES, ROWS), "duckdb") == "SUM(amount) / NULLIF(COUNT(*), 0)"
    assert msgspec.json.decode(msgspec.json.encode(query), type=Query) == query


def test_hive_has_no_subquery_in_on():
    tree = sqlglot.parse_one(compile_query(listing([*ORDERS, USERS], col("users.city")), "hive"), "hive")
    assert not any(join.args["on"].find(sqlglot.exp.Select) for join in tree.find_all(sqlglot.exp.Join))


def test_a_cte_hides_no_table():
    table = Table("stacked", (("stacked",),))
    facts = (fact([Source("s", table)], col("s.x"), **{name: ROWS}) for name in "ab")
    database = duckdb.connect()
    database.execute("CREATE TABLE stacked AS SELECT 1 AS x")
    assert database.sql(compile_query(totals(*facts), "duckdb")).fetchall() == [(1, 1, 1)]


def test_a_member_of_a_struct():
    database = duckdb.connect()
    database.execute("CREATE TABLE t AS SELECT {'maker': {'order': 'x'}} AS device")
    query = totals(
        fact([Source("t", Table("t", (("t",),)))], Column("t", "device", ("maker", "order")), n=ROWS)
    )
    assert database.sql(compile_query(query, "duckdb")).fetchall() == [("x", 1)]


def test_any_other_dialect_is_transpiled():
    database = sqlite3.connect(":memory:")
    database.executescript(
        "ATTACH ':memory:' AS rep; CREATE TABLE rep.orders (channel, amount);"
        "INSERT INTO rep.orders VALUES ('web', 1), ('app', 3)"
    )
    query = Query((fact(ORDERS, CHANNEL, sales=SALES),), outputs(Group(0), SHARE), order=(Order(SHARE),))
    assert database.execute(compile_query(query, "sqlite")).fetchall() == [("web", 0.25), ("app", 0.75)]


def test_dates_in_text_are_carried_into_another_dialect():
    assert "STRPTIME" not in compile_value(Period(PAID, "month"), "presto")


def test_the_compiler_loads_no_parser():
    code = "import sys, assetmatch.semantic.compiler.sql; sys.exit('sqlglot' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
