"""The console's gate and queries, through a real server, on each engine."""

import pytest

from tests.server.conftest import Site
from tests.server.console import API, approve, edit, gate, release, rule, written

SALES = {"metrics": ["sales"], "start": "2024-01-01", "end": "2024-01-31"}


@pytest.fixture
def served(engine, make_shop):
    shop = make_shop(engine, "console")
    shop.edit("grants: [gus]", "visibility: public")
    with Site(shop.root).serving() as site:
        yield shop, site


def test_an_edit_is_checked_on_the_warehouse_reviewed_and_served(served):
    shop, site = served
    modeller, reviewer = site("modeller"), site("reviewer")

    def sales(**more):
        return site("analyst").post(f"{API}/query", json={"model": "shop", "intent": SALES | more})

    def reds():
        return {one["rule"] for one in gate(reviewer, "shop")["problems"] if one["light"] == "red"}

    assert (sales().json()["rows"], reds()) == ([[150]], set())
    assert edit(modeller, written(modeller, "metric", "sales"), sql="SUM(amount) * 2").is_success
    assert reds() == {"not_approved"}
    release(site, "shop")
    assert (sales().json()["rows"], sales().json()["release"]) == ([[300]], "2")
    assert sum(row[1] or 0 for row in sales(dimensions=["tier"]).json()["rows"]) == 300
    assert site("analyst").get(f"{API}/readiness").json()["ready"]

    shop.load("INSERT INTO console.customers SELECT * FROM console.customers", ingest=False)
    assert approve(reviewer, "shop").is_success and "key_not_unique" in reds()
    assert rule(reviewer.post(f"{API}/models/shop/publish")) == "gate_red"
    assert rule(sales(dimensions=["tier"])) == "key_not_unique"
