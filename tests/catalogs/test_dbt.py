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
