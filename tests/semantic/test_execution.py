"""Raw SQL, and the limits on all that runs."""

import os
import re
import socket
from datetime import timedelta

import pytest

from assetmatch.api import queries
from assetmatch.api.query_log import query_log
from assetmatch.semantic.engines import connect
from assetmatch.workspace.errors import Refused, Unavailable
from assetmatch.workspace.folder import Workspace


@pytest.fixture
def site(shop, tmp_path):
    site = shop.copy(tmp_path)
    site.configure("raw_sql: true\n  max_rows: 4")
    return site


def raw(site, sql):
    return queries.execute_sql(site.workspace, "shop", sql, queries.local_user())


def test_raw_sql_is_off_by_default(local_shop):
    with pytest.raises(Refused) as refusal:
        raw(local_shop, "SELECT 1")
    assert refusal.value.rule == "raw_sql_off"


def test_raw_rows_are_marked_limited_and_in_their_order(site):
    answer = raw(site, "SELECT id, Total FROM shop.orders ORDER BY total DESC; -- largest first")
    assert answer.rows == [(7, 1000), (1, 100), (2, 50), (3, 30)] and answer.truncated
    assert "no approved definition" in answer.statement.caveats[0]
    sql = """WITH orders AS (SELECT * FROM orders WHERE band = 'big')
        SELECT tier, COUNT(*) AS n FROM orders JOIN customers c ON c.id = orders.customer_id
        GROUP BY 1 LIMIT 9"""
    assert raw(site, sql).rows == [("gold", 3)]
    assert raw(site, "SELECT 1 AS n UNION ALL SELECT id FROM regions ORDER BY n").rows == [(1,), (1,), (2,)]


@pytest.mark.parametrize(
    "sql",
    [
        "DROP TABLE shop.orders",
        "SELECT 1; COMMIT; DROP TABLE shop.orders",
        "COMMIT",
        "SELECT 1; SELECT 2",
        "WITH gone AS (DELETE FROM orders RETURNING id) SELECT * FROM gone",
        "SELECT * INTO copied FROM orders",
        "SELECT * FROM orders FOR UPDATE",
        "COPY orders TO 'out.csv'",
        "ATTACH 'other.duckdb'",
        "SET threads = 1",
        "PRAGMA database_list",
        "EXPLAIN ANALYZE SELECT 1",
        "SELECT * FROM (DESCRIBE customers)",
        "SELECT * FROM (SUMMARIZE customers)",
        "SELECT * FROM read_csv('data.csv')",
        "SELECT read_csv('data.csv')",
        "SELECT id FROM orders WHERE id IN (SELECT * FROM read_csv('data.csv'))",
        "SELECT id FROM orders ORDER BY (SELECT 1 FROM read_parquet('data.parquet'))",
        "SELECT * FROM orders, LATERAL read_text('data.csv')",
        "SELECT * FROM 'data.csv'",
        "SELECT * FROM query('SELECT phone FROM shop.customers')",
        "SELECT current_setting('home_directory')",
        "SELECT pg_read_file('data.csv')",
        "SELECT shop.upper(tier) FROM customers",
        "SELECT * FROM information_schema.columns",
        "SELECT * FROM other.customers",
        "SELECT phone FROM customers",
        "SELECT id FROM customers c WHERE c.phone LIKE '5%'",
        "WITH a AS (SELECT * FROM secrets), secrets AS (SELECT 1) SELECT * FROM a",
        "SELECT (WITH secrets AS (SELECT 1) SELECT 1) FROM secrets",
        "",
        "SELECT " + "(" * 5000,
    ],
    ids=lambda sql: sql[:40],
)
def test_raw_sql_cannot_escape(local_shop, tmp_path, sql):
    site = local_shop.copy(tmp_path)
    site.configure("raw_sql: true")
    with pytest.raises(Refused):
        raw(site, sql)


def test_a_star_or_a_whole_row_shows_no_hidden_field(site):
    everything = [
        "SELECT * FROM customers",
        "SELECT c.* FROM (customers c JOIN regions r ON r.id = c.region_id)",
    ]
    if site.engine == "duckdb":
        everything += ["SELECT COLUMNS('.*') FROM customers", "SELECT c FROM customers c"]
    for sql in everything:
        answer = raw(site, sql)
        assert "gold" in str(answer.rows) and "555" not in str(answer.rows)


def test_the_connection_itself_neither_writes_nor_reads_files(site):
    (site.root / "data.csv").write_text("a\n1\n")
    attempts = {
        "duckdb": ["DELETE FROM shop.orders", f"SELECT * FROM read_csv('{site.root}/data.csv')"],
        "postgres": ["DELETE FROM shop.orders", "COMMIT; DELETE FROM shop.orders"],
        "mysql": ["DELETE FROM shop.orders", "COMMIT; DELETE FROM shop.orders"],
        "spark": [f"SELECT * FROM csv.`{site.root}/data.csv`"],
    }
    with connect(site.workspace, "default") as warehouse:
        for sql in attempts[site.engine]:
            with pytest.raises(Unavailable):
                warehouse.select(sql)
    assert site.rows("order_count") == [(6,)]


def test_an_instant_is_fetched_in_a_session_with_an_offset(site):
    with connect(site.workspace, "default", timedelta(hours=5, minutes=30)) as warehouse:
        rows = warehouse.select("SELECT seen, customer_id FROM shop.visits ORDER BY seen DESC", 1).rows
    seen = "2024-11-04T05:00:00+00:00" if site.engine == "postgres" else "2024-11-04T10:30:00"
    assert rows == [(seen, None)]


def test_a_slow_query_is_stopped(site):
    site.configure(f"raw_sql: true\n  timeout: {2 if site.engine == 'spark' else 0.2}")
    tables = ", ".join(f"orders o{n}" for n in range(12))
    with pytest.raises(Unavailable) as stopped:
        raw(site, f"SELECT SUM({' + '.join(f'o{n}.id' for n in range(12))}) AS n FROM {tables}")
    assert stopped.value.rule == "timeout"


def test_an_answer_is_truncated_but_an_export_is_whole_or_fails(site):
    intent = {"metrics": ["sales"], "start": "2024-01-01", "end": "2024-12-31", "grain": "day"}
    answer = site.run(intent)
    assert len(answer.rows) == 4 and answer.truncated and answer.warnings
    assert len(site.run(intent, complete=True).rows) == 6
    site.configure("max_export_rows: 5")
    with pytest.raises(Refused, match="more than 5 rows"):
        site.run(intent, complete=True)


def test_a_server_that_fails_shows_no_credentials(site, monkeypatch):
    if site.engine not in ("postgres", "mysql"):
        pytest.skip("only a server has credentials")
    variable = site.workspace.config.semantic.warehouses["default"].url_env
    wrong = re.sub(r"//.*@", "//mallory:hunter2@", os.environ[variable])
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for url in (wrong, re.sub(r":\d+/", f":{closed.getsockname()[1]}/", wrong), "mallory:hunter2"):
            monkeypatch.setenv(variable, url)
            error = site.refusal("sales")
            assert error.rule == "unavailable" and not re.search("mallory|hunter2", error.message)
    assert "hunter2" not in str(query_log(Workspace.open(site.root), queries.local_user()))
