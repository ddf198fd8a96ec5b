"""Every call is in the log, and can be found there."""

import json
from datetime import date

import pytest

from assetmatch.cli import intents
from assetmatch.semantic import log
from assetmatch.semantic.access import local_user
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import Workspace
from tests.server.test_users import space  # noqa: F401

API = "/api/semantic"
WINDOW = {"start": "1995-01-01", "end": "1995-12-31"}


def fill(workspace, calls=205):
    for number in range(calls):
        user, model = ("analyst", "gus")[number % 2], ("tpch", "other", "tpch")[number % 3]
        outcome, day = (
            "ok" if number % 5 else "unknown_metric",
            f"2026-01-{1 + number // 100:02}T23:59:59+00:00",
        )
        log.record(workspace, log.Entry(day, user, "question", model, f"Call {number}", outcome))


def test_calls_are_paged_selected_and_counted(space):  # noqa: F811
    fill(space, 110)
    log.record(space, log.Entry("2026-01-03T00:00:00+00:00", "gus", "search", "", "100%_!", "rejected"))

    def numbers(**only):
        found = log.entries(space, None, 999, only=log.Selection(**only))
        assert log.summary(space, None, log.Selection(**only)).selected == len(found)
        return [one.request.removeprefix("Call ") for one in found]

    assert numbers(user="gus", model="other", outcome="unknown_metric") == ["85", "55", "25"]
    assert numbers(since=date(2026, 1, 2), until=date(2026, 1, 2)) == [str(n) for n in range(109, 99, -1)]
    assert numbers(text="call 77") == ["77"]
    assert numbers(call="search") == numbers(text="%") == numbers(text="_") == numbers(text="!") == ["100%_!"]
    assert [one.request for one in log.entries(space, "gus", 2, offset=54)] == ["Call 3", "Call 1"]
    assert log.summary(space, "analyst", log.Selection(user="gus")) == log.Summary(
        55, 0, ["analyst"], ["tpch", "other"], ["question"], ["ok", "unknown_metric"]
    )


def test_all_of_205_calls_are_read_through_rest_and_each_user_reads_their_own(my_site):
    fill(my_site.desk.workspace)
    admin, gus = my_site("admin"), my_site("gus")
    pages = [admin.get(f"{API}/log", params={"offset": offset}).json() for offset in (0, 100, 200)]
    assert [one["request"] for page in pages for one in page] == [f"Call {n}" for n in range(204, -1, -1)]
    assert admin.get(f"{API}/log/summary?zero_hits=true&user=gus").json()["selected"] == 20
    assert gus.get(f"{API}/log?user=analyst").json() == []
    assert gus.get(f"{API}/log/summary").json()["total"] == 102
    assert admin.get(f"{API}/log?usr=gus").status_code == 400


@pytest.mark.parametrize(
    ("path", "body", "call", "model", "outcome"),
    [
        ("query", '{"model": "tpch", "intent": {"metric": ["revenue"]}}', "intent", "tpch", "bad_request"),
        ("export", '{"model": "tpch", "intent": {"top_n": "two"}}', "intent", "tpch", "bad_request"),
        ("query", '{"model": "tpch", "intent": {"end": "a", "end": "b"}}', "intent", "tpch", "bad_request"),
        ("query", '{"model": "tpch", "intent": {', "intent", "", "bad_request"),
        ("query", '{"model":"tpch"}', "intent", "tpch", "no_input"),
        ("query", '{"model": 7, "question": "revenue"}', "question", "", "bad_request"),
        ("sql", '{"model": "tpch"}', "sql", "tpch", "bad_request"),
    ],
)
def test_a_malformed_call_is_logged_once_as_it_was_sent(site, path, body, call, model, outcome):
    client = site("sloppy")
    before = client.get(f"{API}/log").json()
    reply = client.post(f"{API}/{path}", content=body, headers={"Content-Type": "application/json"})
    assert (reply.status_code, reply.json()["error"]["rule"]) == (400, outcome)
    entry, *rest = client.get(f"{API}/log").json()
    assert [entry[key] for key in ("call", "model", "request", "outcome")] == [call, model, body, outcome]
    assert rest == before


@pytest.mark.parametrize("more", [{"intent": {"metrics": "revenue"}}, {"filter": "AIR"}, {}])
def test_an_agents_malformed_call_is_logged_once(site, more):
    client, arguments = site("agent"), {"model": "tpch", **more}
    before = client.get(f"{API}/log").json()
    call = {"name": "query_indicator", "arguments": arguments}
    reply = client.post(
        "/mcp",
        json={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call},
        headers={"Accept": "application/json, text/event-stream"},
    ).json()["result"]
    entry, *rest = client.get(f"{API}/log").json()
    assert reply["isError"] and entry["outcome"] == reply["structuredContent"]["rule"]
    assert (json.loads(entry["request"]), entry["model"], rest) == (arguments, "tpch", before)


def test_a_malformed_intent_on_the_command_line_is_logged(tmp_path):
    workspace, path, absent = Workspace.open(tmp_path), tmp_path / "intent.json", [None] * 8
    path.write_text('{"metric": ["revenue"]}')
    for file, options in ((path, absent), (None, [["revenue"], None, ["mode > 1"], *absent[3:]])):
        with pytest.raises(BadInput):
            intents.read(workspace, local_user("ada"), "tpch", file, options)
    assert [(one.outcome, one.request) for one in log.entries(workspace, "ada", 9)] == [
        ("bad_filter", '{"--metric": ["revenue"], "--where": ["mode > 1"]}'),
        ("bad_intent", '{"metric": ["revenue"]}'),
    ]


def test_the_log_gives_no_sql_of_a_model_whose_grant_was_withdrawn(my_site):
    gus, path = my_site("gus"), my_site.root / "models" / "skunkworks.yaml"
    gus.post(f"{API}/query", json={"model": "skunkworks", "intent": {"metrics": ["skunk_margin"], **WINDOW}})
    assert "o_totalprice" in gus.get(f"{API}/log").text
    path.write_text(path.read_text().replace("[gus]", "[]"))
    assert "o_totalprice" not in gus.get(f"{API}/log").text
