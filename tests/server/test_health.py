"""Health says when numbers cannot be had, and only to those who could have had them."""

import shutil
import threading

import duckdb
import pytest

from assetmatch.api.desk import polled_readiness
from assetmatch.api.readiness import Readiness
from assetmatch.semantic.access import Principal
from assetmatch.workspace.folder import Workspace


@pytest.fixture(autouse=True)
def every_check_is_quick(monkeypatch):
    """Whatever else the machine is doing."""
    monkeypatch.setattr(polled_readiness, "_QUICK_SECONDS", 600)
    monkeypatch.setattr(polled_readiness, "_SECONDS_TO_WAIT", 600)


def without_tables(path):
    path.unlink()
    duckdb.connect(path).close()


def without_rows(path):
    with duckdb.connect(path) as warehouse:
        for (table,) in warehouse.execute("SHOW TABLES").fetchall():
            warehouse.execute(f"CREATE OR REPLACE TABLE {table} AS FROM {table} LIMIT 0")


def test_a_warehouse_that_is_moved_or_emptied_degrades_health_until_it_is_back(my_site):
    client, path = my_site("analyst"), my_site.root / "tpch.duckdb"
    whole = path.read_bytes()
    for spoil in (
        lambda path: path.unlink(),
        lambda path: path.write_bytes(b""),
        without_tables,
        without_rows,
    ):
        assert client.get("/api/health").json()["warehouses"] == []
        spoil(path)
        reply = client.get("/api/health")
        [fault] = reply.json()["warehouses"]
        assert reply.json()["status"] == "degraded" and fault in reply.json()["degraded"]
        assert "skunk" not in reply.text and str(my_site.root) not in reply.text
        assert my_site().get("/healthz").json() == {"status": "ok"}
        path.write_bytes(whole)


def test_a_fault_that_reaches_only_a_restricted_model_is_told_only_to_those_who_see_it(my_site):
    shutil.rmtree(my_site.root / "releases" / "models" / "tpch")
    (my_site.root / "tpch.duckdb").unlink()
    assert my_site("gus").get("/api/health").json()["warehouses"]
    told = my_site("analyst").get("/api/health").json()
    assert told["warehouses"] == [] and not [one for one in told["degraded"] if "model" in one.lower()]


def test_a_check_that_hangs_is_shared_and_not_waited_for(tmp_path, monkeypatch):
    ended, calls = threading.Event(), []

    def hanging(*_):
        calls.append(ended.wait(60))
        return Readiness(True, {}, ())

    def poll():
        return [
            one.rule for one in polled_readiness.polled_blockers(Workspace.open(tmp_path), Principal("ada"))
        ]

    monkeypatch.setattr(polled_readiness, "readiness", hanging)
    monkeypatch.setattr(polled_readiness, "_QUICK_SECONDS", 0)
    with monkeypatch.context() as impatient:
        impatient.setattr(polled_readiness, "_SECONDS_TO_WAIT", 0.01)
        assert [poll(), poll(), poll()] == [["unchecked"]] * 3
    ended.set()
    assert [poll(), poll(), poll(), poll()] == [[]] * 4
    assert len(calls) == 2, "The second slow check stands."
