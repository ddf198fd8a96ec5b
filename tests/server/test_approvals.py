"""Who may approve, what they are shown, and which edits are refused for what they would break."""

import json

import pytest

from assetmatch.api import tokens
from assetmatch.semantic.ontology.edits import SCHEMA
from assetmatch.workspace.folder import Workspace
from assetmatch.workspace.state import transaction
from tests.server.console import API, approve, create, edit, gate, release, rewrite, rule, written

SECONDARY = {"layer": "dws", "entity": "orders", "sql": "SUM(o_totalprice)"}


def change(client, kind, code, **changes):
    reply = edit(client, written(client, kind, code), **changes)
    assert reply.is_success, reply.text


def repoint_discount(client):
    fields = written(client, "entity", "lineitem")["node"]["fields"]
    moved = [one | {"column": "l_tax"} if one["code"] == "l_discount" else one for one in fields]
    change(client, "entity", "lineitem", fields=moved)


def changes_of(site, code, layer=""):
    found = gate(site("reviewer"))["metrics"]
    return next(one["changes"] for one in found if (one["code"], one["layer"]) == (code, layer))


@pytest.mark.parametrize(
    "later", [{"owner": "finance"}, {"description": "Units."}, {"sql": "SUM(l_quantity)/12"}]
)
def test_a_later_edit_by_another_does_not_let_you_approve_yours(my_site, later):
    change(my_site("admin"), "metric", "quantity", sql="SUM(l_quantity) / 12")
    change(my_site("modeller"), "metric", "quantity", **later)
    assert rule(approve(my_site("admin"))) == "own_edit"
    assert approve(my_site("reviewer")).is_success


def test_you_may_approve_once_your_own_edit_was_approved_or_if_it_changed_no_definition(my_site):
    admin = my_site("admin")
    change(admin, "metric", "quantity", sql="SUM(l_quantity) / 12")
    assert approve(my_site("reviewer")).is_success
    change(my_site("modeller"), "metric", "quantity", sql="SUM(l_quantity) / 6")
    change(admin, "metric", "quantity", owner="finance")
    assert approve(admin).json()["approvals"]


def test_nobody_approves_what_they_drafted_made_or_changed_underneath(my_site):
    admin = my_site("admin")
    assert admin.post(f"{API}/drafts", json={"code": "supply", "tables": ["partsupp"]}).is_success
    assert rule(approve(admin, "supply", drafts=True)) == "own_edit"
    assert create(admin, "metric", code="lines", entity="lineitem", sql="COUNT(*)").is_success
    assert rule(approve(admin, metrics=["lines"], drafts=True)) == "own_edit"
    repoint_discount(admin)
    assert rule(approve(admin, metrics=["revenue"])) == "own_edit"
    tokens.create_token(Workspace.open(my_site.root), "other", "admin")
    change(my_site("other"), "model", "tpch", time_zone="UTC")
    assert rule(approve(my_site("other"), metrics=["quantity"])) == "own_edit"


def test_going_back_to_a_superseded_text_needs_a_new_review(my_site):
    for sql in ("SUM(l_quantity) / 12", "SUM(l_quantity)"):
        change(my_site("modeller"), "metric", "quantity", sql=sql)
        assert not gate(my_site("reviewer"))["passed"]
        release(my_site)


def test_a_reviewer_is_shown_what_changed_and_by_whom(my_site):
    repoint_discount(my_site("modeller"))
    change(my_site("admin"), "metric", "revenue", secondary=[SECONDARY])
    rewrite(my_site, "tpch", "sql: SUM(l_quantity)\n", "sql: MAX(l_quantity)\n")
    field = {
        "node": "field:lineitem.l_discount",
        "change": "changed",
        "keys": {"column": ["l_discount", "l_tax"]},
    }
    assert (
        changes_of(my_site, "revenue")
        == changes_of(my_site, "discount_rate")
        == [field | {"by": ["modeller"]}]
    )
    [added] = (one for one in changes_of(my_site, "revenue", "dws") if one["node"] == "metric:revenue@dws")
    assert (added["keys"]["sql"], added["by"]) == ([None, "SUM(o_totalprice)"], ["admin"])
    [in_file] = changes_of(my_site, "quantity")
    assert (in_file["keys"], in_file["by"]) == ({"sql": ["SUM(l_quantity)", "MAX(l_quantity)"]}, [])
    assert "field:lineitem.l_discount changed" in str(gate(my_site("reviewer"))["problems"])
    release(my_site)
    assert not any(one["changes"] for one in gate(my_site("reviewer"))["metrics"])


def test_approvals_and_editors_of_format_1_still_count(my_site):
    path = my_site.root / "models" / "approvals" / "tpch.jsonl"
    lines = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    path.write_text("".join(json.dumps({k: one[k] for k in one if k != "parts"}) + "\n" for one in lines))
    assert gate(my_site("reviewer"))["passed"]
    rewrite(my_site, "tpch", "sql: SUM(l_quantity)\n", "sql: MAX(l_quantity)\n")
    with transaction(Workspace.open(my_site.root), SCHEMA) as database:
        database("INSERT INTO node_edits VALUES ('metric:quantity', 'admin')")
    change(my_site("modeller"), "metric", "quantity", owner="finance")
    [only] = changes_of(my_site, "quantity")
    assert (only["keys"], only["by"]) == ({"sql": ["SUM(l_quantity)", "MAX(l_quantity)"]}, ["admin"])
    assert rule(approve(my_site("admin"))) == "own_edit"


@pytest.mark.parametrize(
    ("kind", "code", "edited", "broken"),
    [
        (
            "entity",
            "lineitem",
            lambda one: {"fields": [f for f in one["fields"] if f["code"] != "l_discount"]},
            "metric:revenue",
        ),
        (
            "entity",
            "part",
            lambda one: {"fields": [one["fields"][0], one["fields"][1] | {"hidden": True}]},
            "dimension:part_brand",
        ),
        ("entity", "part", lambda _: {"state": "draft"}, "dimension:part_brand"),
        ("entity", "orders", lambda _: {"key": ["o_custkey"]}, "join:"),
        ("metric", "gross_sales", lambda _: {"state": "deprecated"}, "metric:"),
    ],
)
def test_an_edit_that_would_turn_another_published_node_red_is_refused(site, kind, code, edited, broken):
    client, path = site("modeller"), site.root / "models" / "tpch.yaml"
    before, one = path.read_bytes(), written(client, kind, code)
    reply = edit(client, one, **edited(one["node"]))
    assert (rule(reply), path.read_bytes()) == ("in_use", before)
    assert broken in reply.json()["error"]["message"]


@pytest.mark.parametrize("changes", [{"primary": [], "related": []}, {"time_zone": "Mars/Olympus"}])
def test_nor_may_it_turn_a_released_model_red(site, changes):
    client = site("modeller")
    assert rule(edit(client, written(client, "model", "tpch"), **changes)) == "in_use"


def test_whoever_takes_a_dimension_away_is_named_and_cannot_approve(my_site):
    change(my_site("admin"), "dimension", "part_brand", state="draft")
    assert {one["node"]: one["by"] for one in changes_of(my_site, "revenue")}["dimension:part_brand"] == [
        "admin"
    ]
    assert rule(approve(my_site("admin"))) == "own_edit"


def test_your_text_is_yours_though_another_took_it_out_and_put_it_back(my_site):
    for user, sql in (
        ("admin", "MAX(l_quantity)"),
        ("modeller", "SUM(l_quantity)"),
        ("modeller", "MAX(l_quantity)"),
    ):
        change(my_site(user), "metric", "quantity", sql=sql)
    assert rule(approve(my_site("admin"))) == "own_edit"
