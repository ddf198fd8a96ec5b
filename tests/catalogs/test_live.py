"""The servers are those of `.ci/databases`, which sets the two variables."""

import os
import sqlite3
from contextlib import closing

import duckdb
import pytest
from sqlalchemy import NullPool, create_engine, make_url, text

from assetmatch.api import Client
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


def rows(count, row):
    return ", ".join(f"({row(at)})" for at in range(count))


SECRETS = ("Ada Byron", "张伟", "@example", "13800138", "clerk_")
PROFILED = [
    "CREATE TABLE shops (id INT, region VARCHAR(9), biz_date VARCHAR(10))",
    "INSERT INTO shops VALUES " + rows(30, lambda n: f"{n % 10}, 'r{n % 2}', '2025010{1 + n // 10}'"),
    "CREATE TABLE goods (id INT)",
    "INSERT INTO goods VALUES " + rows(20, lambda n: n % 10),
    "CREATE TABLE coupons (id INT)",
    "INSERT INTO coupons VALUES " + rows(10, lambda n: 500 + n),
    "CREATE TABLE employees (id INT)",
    "INSERT INTO employees VALUES " + rows(10, str),
    """CREATE TABLE sales (id INT, shop_id INT, goods_id INT, coupon_id INT, salesman_id VARCHAR(9),
        pay_time BIGINT, is_gift VARCHAR(5), status INT, channel VARCHAR(9),
        a TEXT, b TEXT, c TEXT, d TEXT, cashier TEXT, audit_name TEXT)""",
    "INSERT INTO sales VALUES "
    + rows(
        60,
        lambda n: (
            f"{n}, {n % 10}, {n % 10}, {n % 10}, '{n % 10}', {1735689600 + n}, '{'YN'[n % 2]}', {n % 3}, "
            f"'{('web', '50%')[n % 2]}', 'Ada Byron', '张伟', 'x{n % 2}@example.com', '1380013800{n % 2}', "
            f"'clerk_{n % 2}', 'clerk_{n % 3}'"
        ),
    ),
]


def assert_the_profile(desk, source, schema):
    desk.write("workspace/assetmatch.yaml", "models: {encoder: ''}")
    client = Client(desk.root)
    client.ingest(source)
    assert len(client.describe(f"{schema}sales").links) == 4
    assert client.describe(f"{schema}sales").column("channel").codes == ()

    done = client.ingest(source, profile=True)
    sales, shops, goods = (client.describe(schema + name) for name in ("sales", "shops", "goods"))
    assert not done.warnings
    assert (shops.kind, shops.snapshot, shops.key) == ("snapshots", "biz_date", ("id",))
    assert shops.column("biz_date").format == "yyyymmdd"
    assert goods.key == () and "not unique" in goods.evidence["key"].why
    assert {link.columns[0]: link.evidence.source for link in sales.links} == {
        "shop_id": "profiled",
        "salesman_id": "profiled",
    }
    assert (sales.time, sales.column("pay_time").format) == ("pay_time", "epoch_seconds")
    assert sales.column("is_gift").true == "Y"
    listed = {one.name: [code.stored for code in one.codes] for one in sales.columns if one.codes}
    assert listed == {"status": ["0", "1", "2"], "channel": ["50%", "web"]}
    stored = b"".join(path.read_bytes() for path in desk.root.rglob("*") if path.is_file())
    assert [secret for secret in SECRETS if secret.encode() in stored] == []

    client.ingest(desk.write("more.sql", "CREATE TABLE more (id INT)"), add=True)
    assert client.describe(f"{schema}shops").kind == "snapshots"


@pytest.mark.parametrize(("connect", "schema"), [(sqlite3.connect, ""), (duckdb.connect, "main.")])
def test_a_file_is_profiled_and_left_untouched(desk, connect, schema):
    path = desk.folder / "shop.db"
    with closing(connect(str(path))) as connection:
        for statement in PROFILED:
            connection.execute(statement)
        connection.commit()
    before = path.read_bytes()
    assert_the_profile(desk, path, schema)
    assert path.read_bytes() == before


def test_a_rare_code_beyond_the_sample_is_listed_and_a_slow_view_is_passed_over(desk):
    path = desk.folder / "big.duckdb"
    with duckdb.connect(path) as connection:
        connection.execute("""
            CREATE TABLE log AS SELECT if(i = 40000, 'rare', 'usual') AS kind FROM range(50000) t(i);
            CREATE VIEW slow AS SELECT max(hash(i)) AS status FROM range(1000000000000) t(i)""")
    desk.write("workspace/assetmatch.yaml", "models: {encoder: ''}\ncatalog: {profile_timeout: 2}")
    client = Client(desk.root)
    assert ["slow: not profiled" in said for said in client.ingest(path, profile=True).warnings] == [True]
    assert [code.stored for code in client.describe("log").column("kind").codes] == ["rare", "usual"]


def test_a_script_has_no_rows_to_profile(desk):
    with pytest.raises(BadInput, match="--profile reads rows"):
        desk.ingest(desk.write("shop.sql", TABLES[0]), profile=True)


@pytest.fixture(params=SET_UP)
def own_database(request):
    if not (admin := os.environ.get(f"ASSETMATCH_TEST_{request.param}")):
        pytest.skip("run .ci/databases")
    engine = create_engine(admin, poolclass=NullPool, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        encoding = "CHARACTER SET utf8mb4" if request.param == "MYSQL" else ""
        connection.exec_driver_sql(f"CREATE DATABASE profiled {encoding}")
        url = make_url(admin).set(database="profiled")
        with create_engine(url, poolclass=NullPool).begin() as own:
            for statement in PROFILED:
                own.execute(text(statement))
        yield url
        connection.exec_driver_sql("DROP DATABASE profiled")


def test_a_server_is_profiled(desk, own_database):
    schema = "profiled." if own_database.get_backend_name() == "mysql" else "public."
    assert_the_profile(desk, own_database.render_as_string(hide_password=False), schema)


def test_a_view_that_writes_cannot_do_so_in_a_profile(desk, own_database):
    body = (
        "RETURNS INT DETERMINISTIC BEGIN DELETE FROM goods; RETURN 1; END"
        if own_database.get_backend_name() == "mysql"
        else "RETURNS INT LANGUAGE SQL AS 'DELETE FROM goods; SELECT 1'"
    )
    engine = create_engine(own_database, poolclass=NullPool)
    with engine.begin() as connection:
        connection.exec_driver_sql(f"CREATE FUNCTION wipe() {body}")
        connection.exec_driver_sql("CREATE VIEW trap AS SELECT wipe() AS status")
    said = desk.ingest(own_database.render_as_string(hide_password=False), profile=True).said
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM goods").scalar() == 20
    assert "trap: not profiled" in said
