"""The servers are those of `.ci/databases`, which sets the two variables."""

import os
import sqlite3
from contextlib import closing

import duckdb
import pytest
from sqlalchemy import NullPool, create_engine, make_url

from assetmatch.workspace.errors import AssetMatchError, BadInput, Unavailable

PASSWORD = "s3cr@t/Pw"
TABLES = [
    "CREATE TABLE users (id INT PRIMARY KEY, name VARCHAR(20))",
    "CREATE TABLE orders (id INT PRIMARY KEY, user_id INT, FOREIGN KEY (user_id) REFERENCES users (id))",
    "CREATE VIEW names AS SELECT name FROM users",
    "INSERT INTO users VALUES (1, 'private row')",
]
COMMENTS = ["COMMENT ON TABLE users IS '用户'", "COMMENT ON COLUMN users.name IS '姓名'"]
BROKEN_VIEW = ["CREATE TABLE gone (a INT)", "CREATE VIEW broken AS SELECT a FROM gone", "DROP TABLE gone"]
SET_UP = {
    "POSTGRES": [
        *TABLES,
        *COMMENTS,
        "CREATE SCHEMA dw",
        "CREATE TYPE dw.mood AS ENUM ('good', 'bad')",
        "CREATE TABLE dw.log (day DATE, mood dw.mood, spot POINT) PARTITION BY RANGE (day)",
        "CREATE TABLE dw.log_rest PARTITION OF dw.log DEFAULT",
        "CREATE MATERIALIZED VIEW dw.days AS SELECT day FROM dw.log",
        f"CREATE USER analyst PASSWORD '{PASSWORD}'",
    ],
    "MYSQL": [
        *TABLES,
        *BROKEN_VIEW,
        "ALTER TABLE users COMMENT '用户', MODIFY name VARCHAR(20) COMMENT '姓名'",
        "CREATE TABLE log (mood ENUM('good', 'bad'))",
        f"CREATE USER analyst@'127.0.0.1' IDENTIFIED BY '{PASSWORD}'",
        "GRANT SELECT, SHOW VIEW ON shop.* TO analyst@'127.0.0.1'",
    ],
}


def assert_the_shop(catalog, schema):
    shop = {f"{schema}users": "id name", f"{schema}orders": "id user_id", f"{schema}names": "name"}
    assert catalog.shape.items() >= shop.items()
    assert catalog.field(f"{schema}users", "id").primary_key
    assert catalog.field(f"{schema}orders", "user_id").references == f"{schema}users.id"


def test_sqlite_is_read_and_left_untouched(desk):
    path = desk.folder / "a shop#1.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(";".join([*TABLES, *BROKEN_VIEW]))
    before = path.read_bytes()
    for source in (path, f"sqlite:///{path}"):
        catalog = desk.ingest(source)
        assert_the_shop(catalog, "")
        assert [item.where.endswith("broken") for item in catalog.done.skipped] == [True]
    assert path.read_bytes() == before


def test_duckdb(desk):
    path = desk.folder / "shop.duckdb"
    with duckdb.connect(path) as connection:
        connection.execute(";".join([TABLES[0], *COMMENTS, *TABLES[1:]]))
    for source in (path, f"duckdb:///{path}"):
        catalog = desk.ingest(source)
        assert_the_shop(catalog, "main.")
        assert (catalog["main.users"].title, catalog.field("main.users", "name").title) == ("用户", "姓名")


@pytest.mark.parametrize("kind", ["sqlite", "duckdb"])
def test_a_mistyped_path_makes_no_database(desk, kind):
    with pytest.raises(BadInput, match="no such database file"):
        desk.ingest(f"{kind}:///{desk.folder}/typo.db")
    assert not list(desk.folder.iterdir())


@pytest.mark.parametrize(
    "url",
    [
        "nosuch://analyst:hunter2@127.0.0.1/shop",
        "nosuch://analyst:x@hunter2@127.0.0.1/shop",
        "nosuch://127.0.0.1:1/shop?password=x@hunter2",
        "nosuch:/analyst:hunter2@127.0.0.1/shop",
        "nosuch://analyst:hunter2/shop",
        "jdbc:nosuch://127.0.0.1/shop?password=hunter2",
        "host=127.0.0.1 user=analyst password=hunter2",
    ],
)
def test_a_bad_url_is_not_repeated(desk, url):
    with pytest.raises(AssetMatchError) as raised:
        desk.ingest(url)
    assert raised.value.rule == "bad_url" and "hunter2" not in raised.value.message


@pytest.fixture(scope="module", params=SET_UP)
def server(request):
    """The URL of a user with few rights."""
    if not (admin := os.environ.get(f"ASSETMATCH_TEST_{request.param}")):
        pytest.skip("run .ci/databases")
    with create_engine(admin, poolclass=NullPool).begin() as connection:
        for statement in SET_UP[request.param]:
            connection.exec_driver_sql(statement)
    url = make_url(admin)
    return url.set(drivername=url.get_backend_name(), username="analyst", password=PASSWORD)


def test_a_server_is_read_and_no_credential_or_row_is_stored(desk, server):
    catalog = desk.ingest(server.render_as_string(hide_password=False))
    schema, log, skipped = (
        ("shop.", "shop.log", "broken") if server.drivername == "mysql" else ("public.", "dw.log", "log_rest")
    )
    assert_the_shop(catalog, schema)
    assert (catalog[f"{schema}users"].title, catalog.field(f"{schema}users", "name").title) == (
        "用户",
        "姓名",
    )
    assert catalog.field(log, "mood").values == ("good", "bad")
    assert len(catalog.tables) == (4 if server.drivername == "mysql" else 5)
    assert [item.where.endswith(skipped) for item in catalog.done.skipped] == [True]
    stored = "".join(path.read_text() for path in desk.root.rglob("*") if path.is_file()) + catalog.said
    assert not any(secret in stored for secret in ("s3cr", "analyst", "private row"))


def test_a_refused_login_repeats_no_credential(desk, cli, server):
    url = server.set(password="hunter2").render_as_string(hide_password=False)
    with pytest.raises(Unavailable, match=r"denied|authentication failed"):
        desk.ingest(url)
    done = cli("ingest", url, "--json", code=1)
    assert not any(secret in done.stdout + done.stderr for secret in ("hunter2", "analyst"))
