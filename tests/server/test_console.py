import io
from concurrent.futures import ThreadPoolExecutor

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from yaml import CBaseLoader, load

from assetmatch.api.console.rewriting import rewritten
from tests.server.console import API, REVENUE, create, edit, revenue, rule, written


def test_an_edit_is_approved_by_another_published_and_queried_with_no_restart(my_site):
    admin, reviewer, analyst = my_site("admin"), my_site("reviewer"), my_site("analyst")
    before, seen = revenue(analyst), reviewer.get(f"{API}/models/tpch/gate").json()["version"]
    assert edit(admin, written(admin, "metric", "revenue"), sql="SUM(l_extendedprice)").is_success
    assert not admin.get(f"{API}/models/tpch/gate").json()["passed"]
    assert rule(admin.post(f"{API}/models/tpch/publish")) == "gate_red"
    assert rule(admin.post(f"{API}/models/tpch/approve", json={})) == "own_edit"
    assert rule(reviewer.post(f"{API}/models/tpch/approve", json={"version": seen})) == "stale_edit"
    assert reviewer.post(f"{API}/models/tpch/approve", json={}).is_success
    assert revenue(analyst)["rows"] == before["rows"]
    assert admin.post(f"{API}/models/tpch/publish").json()["path"] == "releases/models/tpch/2"
    after = revenue(analyst)
    assert after["rows"][0][0] > before["rows"][0][0]
    assert (after["release"], after["statement"]["metrics"][0]["approved_by"]) == ("2", "reviewer")
    assert "metric:revenue" in [one["node"] for one in analyst.get(f"{API}/models/tpch/diff").json()]


def test_an_edit_keeps_comments_and_other_nodes_and_a_stale_one_is_refused(my_site):
    client, path = my_site("modeller"), my_site.root / "models" / "tpch.yaml"
    path.write_text(
        path.read_text("utf-8").replace("  - code: revenue\n", "  - code: revenue  # Agreed in May.\n"),
        "utf-8",
    )
    first, other = written(client, "metric", "revenue"), written(client, "metric", "quantity")
    assert edit(client, first, dimensions=["ship_mode"], name="no: yes").is_success
    assert "# Agreed in May." in (text := path.read_text("utf-8"))
    assert written(client, "metric", "quantity") == other
    assert written(client, "metric", "revenue")["node"]["name"] == "no: yes"
    stale = edit(client, first, name="lost")
    assert (stale.status_code, rule(stale), path.read_text("utf-8")) == (409, "stale_edit", text)


def test_an_edit_changes_only_its_own_lines(my_site):
    client, path = my_site("modeller"), my_site.root / "models" / "tpch.yaml"
    before = path.read_text("utf-8")
    assert edit(client, written(client, "metric", "quantity"), sql="SUM(l_quantity) / 12").is_success
    assert path.read_text("utf-8") == before.replace("SUM(l_quantity)\n", "SUM(l_quantity) / 12\n")


def test_nodes_are_made_changed_and_deleted(my_site):
    client = my_site("modeller")
    entity = written(client, "entity", "part")
    fields = [*entity["node"]["fields"], {"code": "p_size", "values": {"1": ["tiny"]}}]
    assert edit(client, entity, fields=fields).json()["nodes"][0]["node"]["fields"] == fields
    assert create(client, "dimension", code="size", entity="part", field="p_sise").json()["problems"]
    assert edit(client, written(client, "dimension", "size"), field="p_size").json()["problems"] == []
    for kind, code, status in (("entity", "part", 409), ("dimension", "size", 200)):
        version = written(client, kind, code)["version"]
        assert client.delete(f"{API}/nodes/{kind}/{code}", params={"version": version}).status_code == status
    assert (
        client.post(f"{API}/drafts", json={"code": "supply", "tables": ["partsupp"]}).json()["path"]
        == "models/supply.yaml"
    )
    assert "supply" not in my_site("reviewer").get(f"{API}/models").text
    version = written(client, "model", "supply")["version"]
    assert rule(client.delete(f"{API}/nodes/model/supply", params={"version": version})) == "in_use"


@pytest.mark.parametrize(
    ("kind", "code", "changes", "refusal"),
    [
        ("metric", "revenue", {"sql": "SUM(no_such_column)"}, "bad_node"),
        ("metric", "revenue", {"colour": "red"}, "bad_node"),
        ("metric", "revenue", {"code": "../revenue"}, "bad_node"),
        ("model", "tpch", {"warehouse": "other"}, "no_connection"),
        ("model", "tpch", {"owner": "modeller"}, "not_owner"),
        ("model", "tpch", {"related": ["skunk_orders"]}, "bad_node"),
    ],
)
def test_a_faulty_edit_changes_nothing(site, kind, code, changes, refusal):
    client, path = site("modeller"), site.root / "models" / "tpch.yaml"
    before = path.read_bytes()
    assert rule(edit(client, written(client, kind, code), **changes)) == refusal
    assert path.read_bytes() == before


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(min_size=1))
def test_any_text_is_read_back_as_it_was_written(text):
    after = rewritten("metrics:\n  - code: a\n    name: b\n", "metrics", 0, {"name": "b"}, {"name": text})
    assert load(after, CBaseLoader) == {"metrics": [{"code": "a", "name": text}]}


def test_nothing_hints_at_a_restricted_model(my_site):
    client, folder = my_site("modeller"), my_site.root / "models"
    assert "skunk_margin" in str(my_site.run("Report: secret margin, o_orderdate", "gus"))
    path = folder / "tpch.yaml"
    path.write_text(
        path.read_text("utf-8").replace(
            "  - code: quantity\n", "  - code: quantity\n    models: [tpch, skunkworks]\n"
        ),
        "utf-8",
    )
    assert edit(client, written(client, "metric", "quantity"), description="Units.").is_success
    assert "models: [tpch, skunkworks]" in path.read_text("utf-8")
    assert my_site("reviewer").post(f"{API}/models/tpch/approve", json={}).is_success
    assert client.post(f"{API}/models/tpch/publish").is_success
    replies = [
        client.get(f"{API}/{path}")
        for path in (
            "models",
            "models/tpch",
            "models/tpch/diff",
            "nodes",
            "readiness",
            "upstream",
            "log",
            "search?q=secret margin",
        )
    ]
    replies += [
        client.post("/api/agent/run", data={"text": "Report: secret margin, o_orderdate"}),
        client.post(f"{API}/drafts", json={"code": "mine", "tables": ["orders"]}),
        client.get(f"{API}/nodes"),
    ]
    path.write_text(path.read_text("utf-8").replace("related: [", "related: [skunc_orders, "), "utf-8")
    (folder / "skunkworks.yaml").write_text(
        (folder / "skunkworks.yaml").read_text() + "joins: [{code: skunk_join}]\n"
    )
    replies += [
        client.get(f"{API}/nodes"),
        client.get(f"{API}/models/tpch/gate"),
        client.post(f"{API}/models/tpch/publish"),
    ]
    assert [
        reply.url.path for reply in replies if "skunk" in reply.text or str(my_site.root) in reply.text
    ] == []


@pytest.mark.parametrize(
    "call", ["GET models/{}", "GET models/{}/gate", "POST models/{}/publish", "GET search?q=a&model={}"]
)
def test_a_restricted_model_is_refused_as_one_that_does_not_exist(site, call):
    method, path = call.split()
    hidden, absent = (
        site("reviewer").request(method, f"{API}/{path.format(code)}") for code in ("skunkworks", "absent")
    )
    assert (hidden.status_code, hidden.text.replace("skunkworks", "absent")) == (403, absent.text)


def test_an_export_has_the_rows_and_the_statement(site):
    reply = site("analyst").post(f"{API}/export", json={"model": "tpch", "intent": REVENUE})
    book = openpyxl.load_workbook(io.BytesIO(reply.content))
    assert book.sheetnames == ["Rows", "Statement"]
    assert book["Rows"]["A2"].value == pytest.approx(revenue(site("analyst"))["rows"][0][0])


def test_32_clients_at_once_get_the_same_number(site):
    with ThreadPoolExecutor(32) as pool:
        answers = list(pool.map(revenue, [site("analyst")] * 32))
    assert len({str(answer["rows"]) for answer in answers}) == 1
