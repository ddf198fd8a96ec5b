import json

import pytest


def artifact(kind, nodes, sources):
    version = f"https://schemas.getdbt.com/dbt/{kind}/v1.json"
    return json.dumps({"metadata": {"dbt_schema_version": version}, "nodes": nodes, "sources": sources})


def built(name, *columns):
    described = {column: {"name": column, "type": "TEXT", "index": at} for at, column in enumerate(columns)}
    return {"metadata": {"schema": "mart", "name": name, "comment": None}, "columns": described}


def written(kind, name, description="", **more):
    return {"resource_type": kind, "name": name, "schema": "mart", "description": description, **more}


def checks(name, column, *parents, **kwargs):
    metadata = {"name": name, "kwargs": kwargs}
    return written("test", name, test_metadata=metadata, column_name=column, depends_on={"nodes": parents})


@pytest.fixture
def project(desk):
    columns = {"status": {"name": "status", "description": "Where the order is now."}}
    nodes = {
        "model.p.orders": written("model", "orders", "One row for each order.", columns=columns),
        "model.p.step": written("model", "step", config={"materialized": "ephemeral"}),
        "seed.p.users": written("seed", "users"),
        "test.1": checks("unique", "id", "model.p.orders"),
        "test.2": checks("accepted_values", "status", "model.p.orders", values=["open", "paid"]),
        "test.3": checks("relationships", "user_id", "source.p.app.users", "model.p.orders", field="id"),
    }
    sources = {"source.p.app.users": written("source", "users", "Everyone who signed up.")}
    desk.write("p/target/manifest.json", artifact("manifest", nodes, sources))
    relations = {
        "model.p.orders": built("orders", "ID", "STATUS", "USER_ID"),
        "seed.p.users": built("users", "ID"),
    }
    desk.write(
        "p/target/catalog.json", artifact("catalog", relations, {"source.p.app.users": built("users", "ID")})
    )
    desk.write("p/dbt_project.yml", "name: p")
    desk.write("p/seeds/users.csv", "name,description\nann,a row of data\n")
    return desk.folder / "p"


@pytest.mark.parametrize("source", [".", "target", "target/manifest.json", "target/catalog.json"])
def test_columns_come_from_the_catalog_and_words_from_the_manifest(desk, project, source):
    catalog = desk.ingest(project / source)
    assert catalog.shape == {"mart.orders": "ID STATUS USER_ID", "seed.p.users": "ID", "mart.users": "ID"}
    key, status, user = catalog["mart.orders"].fields
    assert key.primary_key and user.references == "mart.users.ID"
    assert (status.description, status.values) == ("Where the order is now.", ("open", "paid"))
    assert catalog["seed.p.users"].copy_of == "mart.users"
    assert ["ephemeral" in item.why for item in catalog.done.skipped] == [True]


def test_a_manifest_alone_says_what_is_missing(desk, project):
    (project / "target/catalog.json").unlink()
    catalog = desk.ingest(project)
    assert catalog.shape["mart.orders"] == "status"
    assert "without its catalog.json" in catalog.said


def column(name, *constraints):
    return {name: {"name": name, "constraints": constraints}}


def ingest_shop(desk, *tests, **of_lines):
    """`lines` has the keyword arguments, and `tests` are on it."""
    nodes = {
        "model.p.orders": written("model", "orders", alias="fct_orders"),
        "model.p.lines": written("model", "lines", **of_lines),
        **{f"test.{at}": test for at, test in enumerate(tests)},
    }
    sources = {"source.p.app.users": written("source", "users", source_name="app")}
    relations = {
        "model.p.orders": built("fct_orders", "id", "shop"),
        "model.p.lines": built("lines", "order_id", "line_no", "code"),
    }
    desk.write("manifest.json", artifact("manifest", nodes, sources))
    path = desk.write(
        "catalog.json", artifact("catalog", relations, {"source.p.app.users": built("users", "id")})
    )
    return desk.ingest(path)["mart.lines"].fields


@pytest.mark.parametrize(
    ("rule", "target"),
    [
        ({"to": "ref('orders')", "to_columns": ["id"]}, "mart.fct_orders.id"),
        ({"to": 'ref("p", "orders")', "to_columns": ["ID"]}, "mart.fct_orders.id"),
        ({"to": "source('app', 'users')", "to_columns": ["id"]}, "mart.users.id"),
        ({"to": '"shop"."mart"."fct_orders"', "to_columns": ["id"]}, "mart.fct_orders.id"),
        ({"expression": "mart.fct_orders (id)"}, "mart.fct_orders.id"),
        ({"expression": "{{ target.schema }}.fct_orders(id)"}, "mart.fct_orders.id"),
        ({"expression": "{{ ref('orders') }} (id)"}, "mart.fct_orders.id"),
        ({"to": "ref('gone')", "to_columns": ["id"]}, None),
    ],
)
def test_a_foreign_key_constraint_is_a_join(desk, rule, target):
    rule = {"type": "foreign_key", **rule}
    assert ingest_shop(desk, columns=column("order_id", rule))[0].references == target
    assert ingest_shop(desk, constraints=[{**rule, "columns": ["order_id"]}])[0].references == target


def test_a_foreign_key_of_two_columns_pairs_them(desk):
    rule = {"type": "foreign_key", "columns": ["code", "order_id"], "to": "ref('orders')"}
    fields = ingest_shop(desk, constraints=[{**rule, "to_columns": ["shop", "id"]}])
    assert [field.references for field in fields] == ["mart.fct_orders.id", None, "mart.fct_orders.shop"]


def on_lines(name, column=None, config=None, **kwargs):
    return checks(name, column, "model.p.lines", **kwargs) | {"config": config}


PAIR = ["order_id", "line_no"]


@pytest.mark.parametrize(
    ("tests", "key"),
    [
        ([on_lines("unique_combination_of_columns", combination_of_columns=PAIR)], PAIR),
        ([on_lines("expect_compound_columns_to_be_unique", column_list=PAIR)], PAIR),
        ([on_lines("primary_key", column_names=PAIR), on_lines("unique", "code")], ["code"]),
        ([on_lines("unique", column_name="code")], ["code"]),
        ([on_lines("unique", "code", {"where": "is_current"})], []),
        ([on_lines("unique", "code", where="is_current")], []),
        ([on_lines("unique", "code", {"error_if": "> 100"})], []),
        ([on_lines("unique", "code", {"enabled": False})], []),
        ([on_lines("expect_column_values_to_be_unique", "code", row_condition="line_no = 1")], []),
        ([on_lines("unique_combination_of_columns", None, {"where": "x"}, combination_of_columns=PAIR)], []),
        ([on_lines("unique_combination_of_columns", combination_of_columns=["code", "date(paid_at)"])], []),
    ],
)
def test_a_test_gives_a_key_only_if_it_holds_for_all_rows(desk, tests, key):
    assert [field.name for field in ingest_shop(desk, *tests) if field.primary_key] == key


def test_a_unique_constraint_is_a_key_unless_another_is_declared(desk):
    unique, primary = column("code", {"type": "unique"}), [{"type": "primary_key", "columns": PAIR}]
    assert [field.primary_key for field in ingest_shop(desk, columns=unique)] == [False, False, True]
    fields = ingest_shop(desk, columns=unique, constraints=primary)
    assert [field.primary_key for field in fields] == [True, True, False]


def test_the_values_of_some_rows_are_not_the_columns(desk):
    test = on_lines("accepted_values", "code", {"where": "line_no = 1"}, values=["a", "b"])
    assert ingest_shop(desk, test)[2].values == ()


@pytest.mark.parametrize("folders", [("p", "p"), ("p", "q")], ids=["one project", "two projects"])
def test_namesakes_in_two_databases_are_two_tables(desk, folders):
    sources = {folder: {} for folder in folders}
    for folder, database in zip(folders, ("eu", "us"), strict=True):
        place = {"database": database, "schema": "raw", "columns": column("id")}
        sources[folder][f"source.p.{database}.invoices"] = written("source", "invoices", **place)
    model = {"model.p.sales": written("model", "sales", database="eu", columns=column("id"))}
    catalog = desk.ingest(
        *(
            desk.write(f"{name}/manifest.json", artifact("manifest", model, own))
            for name, own in sources.items()
        )
    )
    copies = {id: table.copy_of for id, table in catalog.tables.items()}
    assert copies == {"mart.sales": "", "eu.raw.invoices": "", "us.raw.invoices": ""}
