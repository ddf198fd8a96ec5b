"""A restricted model that shares the entity `orders` with the public one."""

import io

import openpyxl
import pytest

from assetmatch.api import models, tokens
from assetmatch.semantic.access import local_user
from assetmatch.workspace.folder import Workspace
from tests.server.console import (
    API,
    approve,
    ask,
    create,
    edit,
    gate,
    release,
    revenue,
    rewrite,
    rule,
    written,
)

MARGIN = {"code": "board_margin", "entity": "orders", "sql": "SUM(o_totalprice) * 0.137"}


@pytest.fixture
def site(my_site):
    """Olga owns skunkworks, which Gus and the reviewer Rita may see."""
    workspace = Workspace.open(my_site.root)
    for name, role in ("olga", "modeller"), ("gus", "modeller"), ("rita", "reviewer"):
        tokens.create_token(workspace, name, role)
    rewrite(
        my_site,
        "skunkworks",
        "[gus], primary: [skunk_orders]",
        "[gus, rita], primary: [skunk_orders, orders]",
    )
    return my_site


def leak_into_release_2(site):
    assert create(site("olga"), "metric", "skunkworks", **MARGIN, models=["skunkworks", "tpch"]).is_success
    release(site)
    assert ask(site("analyst"), "board_margin").is_success


def test_what_is_written_for_it_stays_in_it(site):
    olga = site("olga")
    note = {"about": ["entity:orders", "metric:board_margin"], "load": "always", "text": "Board only."}
    for kind, node in (
        ("metric", MARGIN),
        ("dimension", {"code": "board_status", "entity": "orders", "field": "o_orderstatus"}),
        ("note", {"code": "board_note", **note}),
        ("domain", {"code": "board_matters"}),
    ):
        assert create(olga, kind, "skunkworks", **node).json()["problems"] == []
    assert create(olga, "note", "tpch", code="board_aside", **note).is_success
    seen = [gate(site("reviewer")), site("reviewer").get(f"{API}/nodes").json()]
    release(site)
    release(site, "skunkworks", "rita")
    assert rule(ask(site("analyst"), "board_margin")) == "unknown_metric"
    seen += [ask(site("analyst"), "order_count").json(), site("admin").get(f"{API}/models/tpch").json()]
    assert "board" not in str(seen).lower()
    assert (
        ask(site("gus"), "board_margin", "skunkworks").json()["statement"]["notes"].count("Board only.") == 2
    )


def test_in_a_file_with_a_public_model_it_is_confined_by_name(site):
    rewrite(site, "tpch", "models:\n", "models:\n  - {code: board, owner: olga, primary: [orders]}\n")
    saved = create(site("olga"), "metric", "board", **MARGIN).json()["nodes"][0]
    assert (saved["node"]["models"], saved["models"]) == (["board"], ["board"])
    assert rule(create(site("olga"), "metric", "bored", **MARGIN | {"code": "other"})) == "model_forbidden"


@pytest.mark.parametrize("then", ["nothing", "publish", "delete"])
def test_todays_rules_hold_for_older_releases(site, then):
    leak_into_release_2(site)
    olga, analyst = site("olga"), site("analyst")
    twice = {"code": "board_twice", "kind": "derived", "sql": "board_margin * 2"}
    assert create(site("modeller"), "metric", **twice).is_success
    release(site)
    assert edit(olga, written(olga, "metric", "board_margin"), models=[]).is_success
    if then == "publish":
        release(site)
    for code in ("board_twice", "board_margin") if then == "delete" else ():
        version = written(olga, "metric", code)["version"]
        assert olga.delete(f"{API}/nodes/metric/{code}", params={"version": version}).is_success
    for code in ("board_margin", "board_twice"):
        assert rule(ask(analyst, code, release="3")) == "unknown_metric"
    paths = "models/tpch?version=2", "models/tpch", "models/tpch/diff?before=1&after=3", "search?q=margin"
    assert [path for path in paths if "board" in analyst.get(f"{API}/{path}").text] == []
    assert "0.137" not in analyst.get(f"{API}/log").text
    assert ask(analyst, "revenue", release="3").is_success
    assert ask(site("gus"), "board_margin", release="2").is_success


def test_a_field_that_is_hidden_today_is_hidden_in_releases(site):
    rewrite(site, "tpch", "{code: o_orderstatus, role", "{code: o_orderstatus, hidden: true, role")
    assert "o_orderstatus" not in site("analyst").get(f"{API}/models/tpch").text
    assert revenue(site("analyst"))["rows"]


def test_the_gate_says_what_an_older_release_took_from_it(site):
    leak_into_release_2(site)
    rewrite(site, "skunkworks", "[skunkworks, tpch]", "[]")
    assert [one["node"] for one in gate(site("rita"))["problems"]] == ["metric:board_margin"]
    assert gate(site("reviewer"))["problems"] == []


def test_a_withdrawn_release_is_served_to_nobody(site):
    leak_into_release_2(site)
    path, admin = f"{API}/models/tpch/withdraw", site("admin")
    assert rule(site("modeller").post(path, json={"version": "2"})) == "not_owner"
    assert rule(admin.post(path, json={"version": "7"})) == "unknown_release"
    assert admin.post(path, json={"version": "2", "reason": "A leak."}).json()[0]["by"] == "admin"
    assert rule(ask(admin, "revenue", release="2")) == "release_withdrawn"
    assert revenue(site("analyst"))["release"] == "1"
    assert admin.post(path, json={"version": "1"}).is_success
    assert "withdrawn" in revenue(site("analyst"))["error"]["message"]
    assert admin.post(f"{API}/models/tpch/publish").json()["version"] == "3"


def test_only_its_owner_gives_its_nodes_to_others(site):
    gus, olga = site("gus"), site("olga")
    assert create(olga, "metric", "skunkworks", **MARGIN).is_success
    before = {path: path.read_bytes() for path in (site.root / "models").glob("*.yaml")}
    tpch = written(gus, "model", "tpch")
    refused = [
        create(gus, "model", code="open", visibility="public", primary=["skunk_orders"]),
        create(gus, "model", code="mine", primary=["skunk_orders"]),
        edit(gus, tpch, related=[*tpch["node"]["related"], "skunk_orders"]),
        edit(gus, written(gus, "metric", "board_margin"), models=["tpch"]),
        edit(gus, written(gus, "model", "skunkworks"), visibility="public"),
    ]
    assert [rule(reply) for reply in refused] == ["not_owner"] * 5
    assert {path: path.read_bytes() for path in (site.root / "models").glob("*.yaml")} == before
    assert edit(gus, written(gus, "metric", "board_margin"), description="Gus may work on it.").is_success
    assert create(olga, "model", code="lent", owner="gus", primary=["skunk_orders"]).is_success
    assert rule(edit(gus, written(gus, "model", "lent"), visibility="public")) == "not_owner"


def test_an_earlier_match_loses_its_definition_with_the_grant(site):
    gus, text = site("gus"), "Report: secret margin, o_orderdate"
    lines = f'{{"id": "a", "text": "{text}"}}\n{{"id": "b", "text": "Orders: o_orderdate"}}\n'
    task = gus.post(
        "/api/agent/run", files={"files": ("two.jsonl", lines.encode())}, data={"wait": 60}
    ).json()
    session = task["session_id"]

    def everything():
        book = openpyxl.load_workbook(io.BytesIO(gus.get(f"/api/sessions/{session}/report").content))
        paths = f"sessions/{session}", f"sessions/{session}/report?format=html", f"tasks/{task['task_id']}"
        resumed = gus.post("/api/agent/resume", data={"session_id": session, "id": "b", "feedback": "accept"})
        assert resumed.is_success
        cells = str([list(sheet.values) for sheet in book])
        return [cells, resumed.text, *(gus.get(f"/api/{path}").text for path in paths)]

    assert all("skunk_margin" in one for one in everything())
    rewrite(site, "skunkworks", "[gus, rita]", "[rita]")
    assert not any("skunk" in one or "SUM(o_totalprice)" in one for one in everything())
    assert all("withheld" in one for one in everything())


def test_a_grant_names_a_user_and_an_editor_is_never_shut_out(site):
    olga = site("olga")
    assert rule(edit(olga, written(olga, "model", "skunkworks"), grants=["nobody"])) == "unknown_grantee"
    saved = edit(olga, written(olga, "model", "skunkworks"), owner="Finance team", grants=["GUS"])
    assert saved.json()["nodes"][0]["node"]["grants"] == ["gus", "olga"]
    assert ask(olga, "skunk_margin", "skunkworks").is_success
    rewrite(site, "skunkworks", "[gus, olga]", "[gsu, olga]")
    assert "unknown_grantee" in [one["rule"] for one in gate(olga, "skunkworks")["problems"]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("grants: [", "grants: [["),
        ("grants:", "grnts:"),
        ("models:", "modles:"),
        ("primary:", "visibility: pubic, primary:"),
        ("code: skunkworks", "cod: skunkworks"),
        ("state: published, entity", "state: publised, entity"),
    ],
)
def test_a_typing_error_leaves_the_last_rules_in_force(site, old, new):
    assert create(site("olga"), "metric", "skunkworks", **MARGIN).is_success
    rewrite(site, "skunkworks", old, new)
    assert ask(site("gus"), "skunk_margin", "skunkworks").is_success
    assert rule(ask(site("analyst"), "skunk_margin", "skunkworks")) == "model_forbidden"
    for problems in gate(site("olga"), "skunkworks"), site("olga").get(f"{API}/nodes").json():
        assert problems["problems"][0]["where"].startswith("models/skunkworks.yaml, line ")
    assert "skunkworks.yaml, line " in site("olga").get("/api/health").text
    assert rule(approve(site("rita"), "skunkworks")) == "gate_red"
    assert gate(site("reviewer"))["passed"] and "board" not in site("reviewer").get(f"{API}/nodes").text


def test_a_public_model_is_served_through_a_typing_error(site):
    rows = revenue(site("analyst"))["rows"]
    rewrite(site, "tpch", "    visibility: public", "   visibility: public")
    assert revenue(site("analyst"))["rows"] == rows
    assert site("analyst").get(f"{API}/models").json()[0]["versions"] == ["1"]
    assert site("analyst").get(f"{API}/readiness").json()["ready"]
    assert gate(site("modeller"))["problems"][0]["where"].startswith("models/tpch.yaml, line ")


def test_a_fault_in_a_file_that_was_never_read_closes_its_models_and_says_so(site):
    (site.root / ".assetmatch" / "last-read-models.json").unlink()
    rewrite(site, "skunkworks", "models:", "modles:")
    assert "cannot be read" in ask(site("gus"), "skunk_margin", "skunkworks").json()["error"]["message"]
    assert "skunk" not in site("reviewer").get(f"{API}/nodes").text
    assert "skunkworks.yaml, line 1" in site("admin").get(f"{API}/readiness").text


def test_a_deleted_model_says_so_to_those_who_were_allowed(site):
    assert ask(site("gus"), "skunk_margin", "skunkworks").is_success
    (site.root / "models" / "skunkworks.yaml").unlink()
    assert rule(ask(site("gus"), "skunk_margin", "skunkworks")) == "model_deleted"
    assert rule(ask(site("analyst"), "skunk_margin", "skunkworks")) == "model_forbidden"
    blockers = {
        name: site(name).get(f"{API}/readiness").json()["blockers"] for name in ("gus", "admin", "analyst")
    }
    assert [[one["rule"] for one in found] for found in blockers.values()] == [["model_deleted"]] * 2 + [[]]
    assert site("admin").post(f"{API}/models/skunkworks/withdraw", json={"version": "1"}).is_success
    assert site("admin").get(f"{API}/readiness").json()["ready"]


def test_a_node_that_no_model_has_is_not_left_out_in_silence(site):
    rewrite(site, "skunkworks", "metrics:\n", "metrics:\n  - {code: parts, entity: part, sql: COUNT(*)}\n")
    problems = models.check_model(Workspace.open(site.root), "skunkworks", local_user()).problems
    assert "metric:parts: no model has it: skunkworks lacks entity:part." in [one.message for one in problems]


def test_nobody_inherits_a_deleted_models_releases_by_taking_its_code(site):
    assert gate(site("olga"), "skunkworks")
    (site.root / "models" / "skunkworks.yaml").unlink()
    modeller = site("modeller")
    refused = [
        create(modeller, "model", code="skunkworks", primary=["orders"]),
        modeller.post(f"{API}/drafts", json={"code": "skunkworks", "tables": ["orders"]}),
        create(modeller, "metric", code="skunk_margin", entity="orders", sql="COUNT(*)"),
    ]
    assert [rule(reply) for reply in refused] == ["code_taken"] * 3
    assert site("olga").post(f"{API}/models/skunkworks/withdraw", json={"version": "1"}).is_success
    assert rule(ask(site("admin"), "skunk_margin", "skunkworks", release="1")) == "model_forbidden"


@pytest.mark.parametrize("model_goes_to", ["all_models.yaml", "all_models.txt"])
def test_nodes_that_lose_the_model_beside_them_stay_restricted(site, model_goes_to):
    assert create(site("olga"), "metric", "skunkworks", **MARGIN).is_success
    path = site.root / "models" / "skunkworks.yaml"
    model, _, rest = path.read_text("utf-8").partition("entities:")
    path.with_name(model_goes_to).write_text(model, "utf-8")
    path.write_text(f"entities:{rest}", "utf-8")
    for _ in range(2):
        told = site("reviewer").get(f"{API}/nodes").text + str(gate(site("reviewer")))
        assert "board" not in told and "skunk" not in told
        path.write_text(path.read_text("utf-8") + "# Read again.\n", "utf-8")
    if model_goes_to.endswith(".yaml"):
        assert "moved_out" in [one["rule"] for one in gate(site("olga"), "skunkworks")["problems"]]


def test_a_public_models_entity_stays_open_though_only_a_restricted_one_lists_it(site):
    rewrite(site, "skunkworks", "orders]", "orders, part]")
    assert revenue(site("analyst"))["rows"]
    rewrite(site, "tpch", "supplier, part,", "supplier,")
    assert "part_brand" in site("analyst").get(f"{API}/models/tpch").text
    assert written(site("modeller"), "entity", "part")


def test_taking_a_released_node_into_your_own_model_needs_its_owner(site):
    modeller = site("modeller")
    assert create(modeller, "model", code="mine", primary=["orders"]).is_success
    assert rule(edit(modeller, written(modeller, "metric", "buyer_count"), models=["mine"])) == "not_owner"


def test_of_two_models_in_one_file_neither_opens_what_both_have(site):
    assert create(site("olga"), "metric", "skunkworks", **MARGIN).is_success
    rewrite(site, "skunkworks", "models:\n", "models:\n  - {code: hr, owner: gus, primary: [orders]}\n")
    gus = site("gus")
    assert rule(edit(gus, written(gus, "model", "hr"), visibility="public")) == "not_owner"


def test_any_dimension_stays_any_though_a_restricted_one_was_listed(site):
    gus, modeller = site("gus"), site("modeller")
    assert create(gus, "dimension", "skunkworks", code="board", entity="orders", field="o_custkey").is_success
    assert edit(gus, written(gus, "metric", "order_total"), dimensions=["order_status", "board"]).is_success
    shown = written(modeller, "metric", "order_total")
    assert shown["node"].pop("dimensions") == ["order_status"]
    assert "dimensions" not in edit(modeller, shown).json()["nodes"][0]["node"]


def test_a_stray_copy_or_a_renaming_with_a_typing_error_troubles_only_its_model(site):
    assert gate(site("olga"), "skunkworks")
    path = site.root / "models" / "skunkworks.yaml"
    copy = path.with_name("skunkworks copy.yaml")
    copy.write_bytes(path.read_bytes())
    assert gate(site("reviewer"))["passed"]
    assert gate(site("olga"), "skunkworks")["problems"][0]["rule"] == "repeated_code"
    path.unlink()
    copy.write_text("models: [", "utf-8")
    assert ask(site("gus"), "skunk_margin", "skunkworks").is_success


def test_a_number_is_still_made_from_a_field_that_is_hidden_today(site):
    rows = revenue(site("analyst"))["rows"]
    site.configure("  raw_sql: true\n")
    rewrite(site, "tpch", "{code: l_discount,", "{code: l_discount, hidden: true,")
    assert revenue(site("analyst"))["rows"] == rows
    raw = site("analyst").post(f"{API}/sql", json={"model": "tpch", "sql": "SELECT l_discount FROM lineitem"})
    assert not raw.is_success
