"""Workspaces on each engine. A server's tests run only where its URL is set: see .ci/warehouses."""

import os
import shutil
from datetime import UTC, datetime
from pathlib import Path

import duckdb
import pytest

from assetmatch.api import catalog, models, queries, setup
from assetmatch.semantic.access import local_user
from assetmatch.semantic.compiler.dialects import DIALECTS
from assetmatch.workspace.errors import AssetMatchError
from assetmatch.workspace.folder import Workspace

URLS = {name: f"ASSETMATCH_TEST_{name.upper()}" for name in ("postgres", "mysql", "spark")}
ENGINES = ["duckdb", *(name for name, variable in URLS.items() if os.environ.get(variable))]
HERE = Path(__file__).parent


class Site:
    """A workspace with one model, whose data is made in DuckDB and copied to the engine."""

    def __init__(self, root, model, engine="duckdb", database="data.duckdb"):
        self.root, self.model, self.engine, self.database = root, model, engine, root / database
        self.configure()

    def configure(self, settings=""):
        place = f"url_env: {URLS[self.engine]}" if self.engine in URLS else f"path: {self.database.name}"
        warehouses = f"warehouses: {{default: {{engine: {self.engine}, {place}}}}}"
        config = f"models: {{encoder: ''}}\nsemantic:\n  {warehouses}\n  {settings}\n"
        (self.root / "assetmatch.yaml").write_text(config)
        self.workspace = Workspace.open(self.root)

    def load(self, script="", ingest=True):
        with duckdb.connect(self.database) as source:
            source.execute(f"SET TimeZone = 'UTC'; {script}")
            if self.engine != "duckdb":
                for schema, table in source.sql(
                    "SELECT schema_name, table_name FROM duckdb_tables()"
                ).fetchall():
                    COPIERS[self.engine](source, schema, table, self.root)
        if ingest:
            catalog.ingest(self.workspace, [str(self.database)])

    @property
    def path(self):
        return self.root / "models" / f"{self.model}.yaml"

    def edit(self, old, new):
        text = self.path.read_text("utf-8")
        assert old in text
        self.path.write_text(text.replace(old, new, 1), "utf-8")

    def release(self):
        models.approve(self.workspace, self.model, local_user("reviewer"))
        return models.publish_model(self.workspace, self.model)

    def lights(self, light="red"):
        return [one for one in models.check_model(self.workspace, self.model).problems if one.light == light]

    def query(self, metrics, dimensions="", start="2024-01-01", end="2024-12-31", where=(), **more):
        filters = [dict(zip(("dimension", "op", "values"), one, strict=True)) for one in where]
        intent = {"metrics": metrics.split(), "dimensions": dimensions.split(), "filters": filters}
        return self.run({**intent, "start": start, "end": end, **more})

    def run(self, intent, **options):
        asked = queries.parse_intent(intent)
        return queries.query(self.workspace, self.model, asked, local_user(), queries.Options(**options))

    def rows(self, *args, **more):
        return self.query(*args, **more).rows

    def refusal(self, *args, **more):
        with pytest.raises(AssetMatchError) as caught:
            self.query(*args, **more)
        return caught.value

    def copy(self, root):
        shutil.copytree(self.root, root, dirs_exist_ok=True)
        return Site(root, self.model, self.engine, self.database.name)


def _contents(source, schema, table, engine):
    relation = source.table(f"{schema}.{table}")
    columns = [(name, str(kind)) for name, kind in zip(relation.columns, relation.types, strict=True)]
    plain = (f'CAST("{name}" AS TIMESTAMP)' if "ZONE" in kind else f'"{name}"' for name, kind in columns)
    named = [(DIALECTS[engine].plain(name), kind) for name, kind in columns]
    return named, relation.project(", ".join(plain)).fetchall()


def _to_postgres(source, schema, table, root):
    import psycopg

    columns, rows = _contents(source, schema, table, "postgres")
    declared = ", ".join(f"{name} {kind.replace('DOUBLE', 'FLOAT8')}" for name, kind in columns)
    name = f"{schema}.{table}"
    with psycopg.connect(os.environ[URLS["postgres"]].replace("+psycopg", "")) as database:
        # Far from UTC, so that a query that leaned on the server's zone would be caught.
        database.execute("ALTER ROLE CURRENT_USER SET TimeZone = 'Pacific/Auckland'")
        database.execute(f"CREATE SCHEMA IF NOT EXISTS {schema}; DROP TABLE IF EXISTS {name}")
        database.execute(f"CREATE TABLE {name} ({declared})")
        with database.cursor().copy(f"COPY {name} FROM STDIN") as copy:
            for row in rows:
                copy.write_row([one.replace(tzinfo=UTC) if isinstance(one, datetime) else one for one in row])
        database.execute(f"ANALYZE {name}")


def _to_mysql(source, schema, table, root):
    from sqlalchemy import NullPool, create_engine

    columns, rows = _contents(source, schema, table, "mysql")
    with create_engine(os.environ[URLS["mysql"]], poolclass=NullPool).begin() as database:
        run = database.exec_driver_sql
        exact = "utf8mb4_nopad_bin" if database.dialect.is_mariadb else "utf8mb4_0900_bin"
        kinds = {
            "VARCHAR": f"VARCHAR(200) COLLATE {exact}",
            "TIMESTAMP": "DATETIME(6)",
            "TIMESTAMP WITH TIME ZONE": "TIMESTAMP(6) NULL",
        }
        declared = [f"{name} {kinds.get(kind, kind)}" for name, kind in columns]
        declared += [f"INDEX ({name})" for name, _ in columns if name.endswith("key")]
        run("SET time_zone = '+00:00', GLOBAL time_zone = '+12:00'")
        run(f"CREATE DATABASE IF NOT EXISTS {schema}")
        run(f"DROP TABLE IF EXISTS {schema}.{table}")
        run(f"CREATE TABLE {schema}.{table} ({', '.join(declared)})")
        if rows:
            run(f"INSERT INTO {schema}.{table} VALUES ({', '.join(['%s'] * len(columns))})", rows)
        run(f"ANALYZE TABLE {schema}.{table}")


def _to_spark(source, schema, table, root):
    from pyspark.sql import SparkSession

    settings = {"spark.ui.enabled": "false", "spark.sql.shuffle.partitions": "2"}
    settings["spark.sql.warehouse.dir"] = str(root.parent / "spark")
    spark = SparkSession.builder.master(os.environ[URLS["spark"]]).config(map=settings).getOrCreate()
    path = root / f"{table}-{os.urandom(4).hex()}.parquet"
    source.table(f"{schema}.{table}").write_parquet(str(path))
    spark.sql(f"CREATE DATABASE IF NOT EXISTS {schema}")
    spark.sql(f"DROP TABLE IF EXISTS {schema}.{table}")
    spark.sql(f"CREATE TABLE {schema}.{table} USING parquet LOCATION '{path}'")


COPIERS = {"postgres": _to_postgres, "mysql": _to_mysql, "spark": _to_spark}


@pytest.fixture(scope="session", params=ENGINES)
def engine(request):
    return request.param


@pytest.fixture(scope="session")
def tpch(tmp_path_factory):
    """The example, published on DuckDB. Tests that change it take a copy."""
    root = tmp_path_factory.mktemp("tpch")
    setup.init(Workspace.open(root), "tpch")
    models.publish_model(Workspace.open(root), "tpch")
    return Site(root, "tpch", database="tpch.duckdb")


@pytest.fixture(scope="session")
def tpch_on(tpch, engine, tmp_path_factory):
    if engine == "duckdb":
        return tpch
    site = Site(tpch.copy(tmp_path_factory.mktemp(engine)).root, "tpch", engine, "tpch.duckdb")
    site.load(ingest=False)
    assert models.publish_model(site.workspace, "tpch").warnings == ()
    return site


@pytest.fixture(scope="session")
def make_shop(tmp_path_factory):
    """A small warehouse with all that TPC-H lacks: NULLs, orphans, timestamps, zones and snapshots."""

    def make(engine, schema="shop"):
        site = Site(tmp_path_factory.mktemp(f"{schema}-{engine}"), "shop", engine)
        site.load((HERE / "shop.sql").read_text("utf-8").replace("shop", schema))
        site.path.parent.mkdir()
        site.path.write_text(
            (HERE / "shop.yaml").read_text("utf-8").replace("table: shop.", f"table: {schema}."), "utf-8"
        )
        site.release()
        return site

    return make


@pytest.fixture(scope="session")
def local_shop(make_shop):
    return make_shop("duckdb")


@pytest.fixture(scope="session")
def shop(engine, local_shop, make_shop):
    """On each engine."""
    return local_shop if engine == "duckdb" else make_shop(engine)


@pytest.fixture(scope="session")
def make_site(tmp_path_factory):
    """An empty workspace on an engine."""
    return lambda engine="duckdb": Site(tmp_path_factory.mktemp(engine), "mine", engine)


@pytest.fixture(
    scope="session", params=[*ENGINES, *(name for name in DIALECTS if name not in ("duckdb", *URLS))]
)
def dialect(request):
    """The engines at hand, and the dialects that have none here."""
    return request.param


@pytest.fixture
def my_shop(local_shop, tmp_path):
    """To change."""
    return local_shop.copy(tmp_path)
