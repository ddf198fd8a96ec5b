import io
import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import msgspec
import openpyxl
import pytest

from assetmatch.api import catalog, drafts, runs
from assetmatch.api.desk import conversations
from assetmatch.api.desk.cited import cited
from assetmatch.api.users import User
from assetmatch.workspace.errors import Refused
from assetmatch.workspace.folder import CANDIDATES, DRAFT, RUN, Workspace


@contextmanager
def blocked(site):
    """Holds the matching thread, as one slow requirement would."""
    begun, release = threading.Event(), threading.Event()
    site.desk.matching.submit(lambda: (begun.set(), release.wait(60)))
    begun.wait(60)
    try:
        yield
    finally:
        release.set()


def test_a_run_gives_the_command_lines_results_and_leaves_its_pointer(my_site):
    workspace, text = Workspace.open(my_site.root), "Orders: o_orderdate, o_totalprice"
    local = runs.run(workspace, drafts.parse(workspace, [], [text]).draft.id)
    reply = my_site.run(text)
    assert list(reply) == ["session_id", "results"]
    assert [{**reply["results"][0], "run": local.id}] == json.loads(msgspec.json.encode(local.results))
    assert reply["results"][0]["plans"][0]["tables"] == ["main.orders"]
    assert workspace.shelf(RUN).current_id() == local.id != reply["results"][0]["run"]


def test_text_in_a_multipart_form_with_no_file_chosen_is_answered_at_once(site):
    reply = site("analyst").post("/api/match", data={"text": "supplier name"}, files={"files": ("", b"")})
    assert reply.status_code == 200
    assert {one["verdict"] for one in reply.json()["results"][0]["candidates"]} == {None}


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("x-www-form-urlencoded", "text=订单+金额"),
        ("x-www-form-urlencoded", "text=%E8%AE%A2%E5%8D%95%20金额"),
        ("json", '{"text": "订单 金额", "layer": null}'),
    ],
)
def test_chinese_arrives_whole_however_curl_sends_it(site, kind, body):
    headers = {"Content-Type": f"application/{kind}"}
    reply = site("analyst").post("/api/parse", content=body.encode(), headers=headers)
    assert reply.json()["requirements"][0]["text"] == "订单 金额"


def test_a_draft_is_corrected_then_run_then_revised_and_reported(site):
    client = site("analyst")
    parsed = client.post("/api/parse", data={"text": "Orders: o_orderdate, o_clerk, o_totalprice"}).json()
    session, wanted = (
        parsed["session_id"],
        [{"name": "o_orderdate"}, {"name": "o_totalprice", "required": False}],
    )
    confirmed = client.post(
        "/api/confirm", json={"session_id": session, "requirements": [{"wanted": wanted}]}
    )
    [result] = confirmed.json()["results"]
    assert [(one["name"], one["required"]) for one in result["wanted"]] == [
        ("o_orderdate", True),
        ("o_totalprice", False),
    ]
    assert "o_clerk" not in result["text"]

    reply = client.post("/api/agent/resume", data={"session_id": session, "feedback": "add o_orderpriority"})
    assert reply.json()["results"][0]["wanted"][-1]["name"] == "o_orderpriority"
    reply = client.post(
        "/api/feedback", json={"session_id": session, "verdict": "reject", "tables": ["main.orders"]}
    )
    assert "main.orders" not in [one["table"] for one in reply.json()["results"][0]["candidates"]]
    assert client.get(f"/api/sessions/{session}").json()["results"] == reply.json()["results"]

    assert openpyxl.load_workbook(
        io.BytesIO(client.get(f"/api/sessions/{session}/report").content)
    ).sheetnames
    page = client.get(f"/api/sessions/{session}/report?format=html")
    assert "o_orderpriority" in page.text and page.headers["content-disposition"].startswith("attachment")


def test_files_become_a_task_and_their_names_are_never_paths(site):
    files = [
        ("files", ("../../up.txt", b"Parts: brand, size, retail price")),
        ("files", ("C:\\x\\bad.xlsx", b"no")),
    ]
    reply = site("analyst").post("/api/agent/run", files=files)
    assert reply.status_code == 202
    task = site("analyst").get(reply.headers["location"], params={"wait": 60})
    assert [one["source"] for one in task.json()["results"]] == ["up.txt"]
    assert task.json()["failures"][0]["message"].startswith("bad.xlsx: ")
    assert str(site.root) not in task.text
    assert not list(site.root.parent.rglob("up.txt"))


@pytest.mark.parametrize(
    ("path", "body", "rule"),
    [
        ("agent/run", {"data": {"text": " "}}, "no_input"),
        ("agent/run", {"data": {"text": "orders", "path": "a.xlsx"}}, "bad_request"),
        ("agent/run", {"data": {"text": "orders", "files": "a.xlsx"}}, "bad_request"),
        ("agent/run", {"data": {"text": "orders", "layer": "nope"}}, "unknown_value"),
        ("confirm", {"content": b'{"session_id": "\\ud800"}'}, "bad_request"),
        (
            "semantic/query",
            {"content": b'{"model": "tpch", "intent": {"filters": [], "filters": null}}'},
            "bad_request",
        ),
        ("semantic/query", {"content": b"[" * 100_000}, "bad_request"),
    ],
)
def test_bad_input_gets_its_rule(site, path, body, rule):
    headers = {"Content-Type": "application/json"} if "content" in body else {}
    reply = site("analyst").post(f"/api/{path}", headers=headers, **body)
    assert (reply.status_code, reply.json()["error"]["rule"]) == (400, rule)


def test_a_long_task_lets_others_by_and_is_cancelled_with_the_best_so_far(site):
    task = site.start(5000).json()["task_id"]
    site.until_matching(task)
    assert site.run()["results"]
    assert site("analyst").get("/api/health").json()["tables"] == 8
    assert site("analyst").get(f"/api/tasks/{task}").json()["state"] == "running"
    cancelled = site("analyst").post(f"/api/tasks/{task}/cancel").json()
    assert cancelled["state"] == "cancelled" and 0 < len(cancelled["results"]) < 5000
    assert any("Interrupted" in note for note in cancelled["results"][0]["degraded"])


def test_a_full_queue_says_429_while_health_answers(my_site):
    my_site.configure("server: {max_waiting: 2}")
    client = my_site("analyst")
    with blocked(my_site):
        first, _ = my_site.start(1).json(), my_site.start(1)
        for _ in range(2):
            my_site.desk.matching.submit(lambda: None)
        for refused in (my_site.start(1), client.post("/api/agent/run", data={"text": "orders"})):
            assert (refused.status_code, refused.headers["retry-after"]) == (429, "1")
        assert client.get("/api/health").json()["waiting"] == 4
        assert client.post(f"/api/tasks/{first['task_id']}/cancel").json()["results"] == []
        assert my_site.start(1).status_code == 202


def test_files_are_parsed_as_a_task_whose_draft_can_be_confirmed(site):
    client, files = site("analyst"), {"files": ("parts.txt", b"- brand\n- size\n- retail price")}
    reply = client.post("/api/parse", files=files)
    assert reply.status_code == 202
    task = client.get(reply.headers["location"], params={"wait": 60}).json()
    assert (task["state"], task["results"]) == ("done", None)
    assert [one["name"] for one in task["requirements"][0]["wanted"]] == ["brand", "size", "retail price"]
    [result] = client.post("/api/confirm", json={"session_id": task["session_id"]}).json()["results"]
    assert result["source"] == "parts.txt"
    failed = client.post("/api/parse", files={"files": ("a.exe", b"MZ")}, data={"wait": 60}).json()
    assert (failed["state"], failed["error"]["rule"]) == ("failed", "unknown_format")


def test_of_two_changes_to_a_conversation_the_later_never_undoes_the_first(site):
    workspace, user, session = site.desk.workspace, User("analyst"), site.run()["session_id"]
    before = conversations.find(workspace, user, session)
    site("analyst").post("/api/agent/resume", data={"session_id": session, "feedback": "add o_clerk"})
    with pytest.raises(Refused, match="meanwhile"):
        conversations.save(workspace, user, before, before)
    assert conversations.find(workspace, user, session).run != before.run


def test_what_conversations_and_tasks_cite_is_listed(my_site, tmp_path):
    client = my_site("analyst")
    task = client.get(f"/api/tasks/{my_site.start(1).json()['task_id']}?wait=60").json()
    asked = {"session_id": task["session_id"], "feedback": "add o_clerk"}
    later = client.post("/api/agent/resume", data=asked).json()["results"][0]["run"]
    plain = client.post("/api/match", data={"text": "supplier name"}).json()["results"][0]["run"]
    drafts = {one["draft"] for one in client.get("/api/sessions").json()}
    assert cited(Workspace.open(my_site.root)) == {
        DRAFT: drafts,
        CANDIDATES: {plain},
        RUN: {task["run"], later},
    }
    assert not any(cited(Workspace.open(tmp_path)).values()) and not list(tmp_path.iterdir())


def test_32_clients_at_once_each_get_their_own_answer(site):
    site("analyst")
    with ThreadPoolExecutor(32) as pool:
        replies = list(pool.map(site.run, (f"o_orderdate of batch {n}" for n in range(32))))
    assert [reply["results"][0]["text"] for reply in replies] == [
        f"o_orderdate of batch {n}" for n in range(32)
    ]
    assert len({reply["results"][0]["run"] for reply in replies}) == 32


def test_conversations_and_tasks_outlive_a_restart(make_site):
    site = make_site()
    with site.serving():
        session, running = site.run()["session_id"], site.start(5000).json()["task_id"]
        site.until_matching(running)
        queued = site.start(2).json()["task_id"]
    with site.serving():
        assert site("analyst").post(f"/api/tasks/{running}/cancel").json()["state"] == "cancelled"
        assert len(site("analyst").get(f"/api/tasks/{queued}?wait=60").json()["results"]) == 2
        assert (
            site("analyst")
            .post("/api/agent/resume", data={"session_id": session, "feedback": "add o_clerk"})
            .is_success
        )


def test_a_new_catalog_is_picked_up_and_a_broken_config_is_named(my_site):
    client = my_site("analyst")
    my_site.run()
    (my_site.root / "more.sql").write_text("CREATE TABLE penguins (flipper_length INT, island TEXT);")
    catalog.ingest(Workspace.open(my_site.root), [str(my_site.root / "more.sql")], add=True)
    assert my_site.run("flipper length of penguins")["results"][0]["candidates"][0]["table"] == "penguins"
    assert client.get("/api/catalog", params={"q": "island"}).json()["tables"][0]["table"] == "penguins"
    my_site.configure("sever: {}")
    health = client.get("/api/health").json()
    assert health["status"] == "degraded" and health["degraded"][0].startswith("assetmatch.yaml, line 4")
    assert my_site.run()["results"]


def test_an_empty_workspace_is_served_and_says_what_it_lacks(site, tmp_path):
    with type(site)(tmp_path).serving() as empty:
        assert "no catalog" in empty("analyst").get("/api/health").json()["degraded"][0]
        assert (
            empty("analyst").post("/api/agent/run", data={"text": "x"}).json()["error"]["rule"]
            == "no_catalog"
        )
        assert empty("analyst").post("/api/parse", data={"text": "a question"}).is_success


def test_labels_are_given_blind_and_measure_kappa(my_site):
    client = my_site("reviewer")
    lines = "".join(f'{{"id": "q{n}", "text": "o_orderdate and o_clerk, list {n}"}}\n' for n in range(50))
    assert (
        client.post("/api/labelling/cases", files={"files": ("q.jsonl", lines.encode())}).json()["added"]
        == 50
    )
    cases = client.get("/api/labelling").json()["cases"]
    assert set(cases[0]["tables"][0]) == {"table", "title", "fields"}
    for case in cases:
        labels = {one["table"]: "irrelevant" for one in case["tables"]} | {"main.orders": "relevant"}
        assert client.put(f"/api/labelling/cases/{case['id']}", json={"labels": labels}).is_success
    task = client.post("/api/labelling/measure", json={}).json()["task_id"]
    assert client.get(f"/api/tasks/{task}?wait=60").json()["state"] == "done"
    calibration = client.get("/api/labelling").json()["calibration"]
    assert (calibration["gold"], sum(calibration["confusion"]["relevant"].values())) == (
        "page-labels.jsonl",
        50,
    )
