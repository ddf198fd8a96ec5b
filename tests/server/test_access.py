import re
import socket
import sqlite3
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
import pytest

from assetmatch.api import tokens
from assetmatch.api.users import ROLES
from assetmatch.server.app import ROUTES
from assetmatch.workspace.folder import Workspace

ALL, INSIDERS = set(ROLES), {"modeller", "reviewer", "admin"}
MODELLERS, REVIEWERS, ADMINS = {"modeller", "admin"}, {"reviewer", "admin"}, {"admin"}
ALLOWED = {
    "POST /api/agent/run": ALL,
    "POST /api/agent/resume": ALL,
    "POST /api/match": ALL,
    "POST /api/parse": ALL,
    "POST /api/confirm": ALL,
    "POST /api/feedback": ALL,
    "GET /api/tasks/{task_id}": ALL,
    "POST /api/tasks/{task_id}/cancel": ALL,
    "GET /api/sessions": ALL,
    "GET /api/sessions/{session_id}": ALL,
    "GET /api/sessions/{session_id}/report": ALL,
    "GET /api/facets": ALL,
    "GET /api/catalog": ALL,
    "GET /api/catalog/table": ALL,
    "GET /api/labelling": REVIEWERS,
    "POST /api/labelling/cases": REVIEWERS,
    "PUT /api/labelling/cases/{id}": REVIEWERS,
    "POST /api/labelling/measure": REVIEWERS,
    "GET /api/semantic/readiness": ALL,
    "GET /api/semantic/models": ALL,
    "GET /api/semantic/models/{code}": ALL,
    "GET /api/semantic/models/{code}/diff": ALL,
    "GET /api/semantic/search": ALL,
    "POST /api/semantic/query": ALL,
    "POST /api/semantic/export": ALL,
    "POST /api/semantic/sql": ALL,
    "GET /api/semantic/log": ALL,
    "GET /api/semantic/log/summary": ALL,
    "GET /api/semantic/schema": INSIDERS,
    "GET /api/semantic/nodes": INSIDERS,
    "PUT /api/semantic/nodes/{kind}": MODELLERS,
    "DELETE /api/semantic/nodes/{kind}/{code}": MODELLERS,
    "POST /api/semantic/drafts": MODELLERS,
    "GET /api/semantic/models/{code}/gate": INSIDERS,
    "POST /api/semantic/models/{code}/approve": REVIEWERS,
    "POST /api/semantic/models/{code}/publish": INSIDERS,
    "POST /api/semantic/models/{code}/withdraw": INSIDERS,
    "GET /api/semantic/upstream": INSIDERS,
    "GET /api/health": ALL,
    "GET /api/me": ALL,
    "POST /api/sign-in": ALL,
    "POST /api/sign-out": ALL,
    "GET /api/users": ADMINS,
    "PUT /api/users": ADMINS,
    "POST /api/users/{name}/disable": ADMINS,
    "POST /api/users/{name}/enable": ADMINS,
    "DELETE /api/users/{name}": ADMINS,
    "GET /api/tokens": ALL,
    "POST /api/tokens": ADMINS,
    "DELETE /api/tokens/{id}": ALL,
}


def rule(reply):
    return reply.json()["error"]["rule"] if reply.status_code >= 400 else None


def test_the_table_of_roles_covers_every_route(site):
    assert {f"{route.method} {route.path}" for route in ROUTES} == set(ALLOWED)
    others = {route.path for route in site.app.routes} - {route.path for route in ROUTES}
    assert others == {"/", "/page", "/healthz", "/docs", "/openapi.json", "/mcp"}


@pytest.mark.parametrize("route", ALLOWED)
def test_each_route_lets_in_its_roles_and_no_other(site, route):
    method, path = re.sub(r"{\w+}", "x", route).split()
    assert site().request(method, path).status_code == 401
    replies = {role: site(role).request(method, path) for role in ROLES}
    assert {role for role, reply in replies.items() if rule(reply) != "role_forbidden"} == ALLOWED[route]
    assert all(reply.status_code < 500 and reply.status_code != 401 for reply in replies.values())


def test_only_the_shell_and_liveness_are_open(site):
    assert site().get("/healthz").json() == {"status": "ok"}
    assert site().get("/page/main.js").headers["content-type"].startswith("text/javascript")
    assert "default-src 'self'" in site().get("/").headers["content-security-policy"]
    for method, path in [
        ("POST", "/mcp"),
        ("GET", "/mcp"),
        ("GET", "/openapi.json"),
        ("GET", "/docs"),
        ("GET", "/x"),
    ]:
        reply = site().request(method, path)
        assert (reply.status_code, reply.headers["www-authenticate"]) == (401, "Bearer")
    assert site().get("/page/%2e%2e/app.py").status_code == 404


@pytest.mark.parametrize(
    ("headers", "refusal"),
    [
        ({"Host": "localhost:1"}, None),
        ({"Host": "[::1]:1", "Origin": "http://[::1]:1"}, None),
        ({"Host": "other.example"}, "bad_host"),
        ({"Host": "localhost.other.example"}, "bad_host"),
        ({"Host": "other.example@localhost"}, "bad_host"),
        ({"Origin": "http://other.example"}, "bad_origin"),
        ({"Origin": "http://127.0.0.1:1"}, "bad_origin"),
        ({"Origin": "null"}, "bad_origin"),
    ],
)
def test_host_and_origin_are_checked(site, headers, refusal):
    assert rule(site("admin").get("/api/me", headers=headers)) == refusal
    if refusal:
        assert rule(site("admin").post("/mcp", headers=headers)) == refusal


def test_a_configured_name_is_answered_behind_a_proxy(my_site):
    my_site.configure("server: {hosts: [data.example]}")
    for headers in ({"Host": "data.example"}, {"Origin": "https://data.example"}):
        assert my_site("admin").get("/api/me", headers=headers).status_code == 200


def test_the_cookie_is_out_of_scripts_reach_and_ends_with_its_token(site):
    issued = site("admin").post("/api/tokens", json={"user": "张三", "days": 1}).json()
    with httpx2.Client(base_url=site.url, verify=False, trust_env=False) as browser:
        reply = browser.post("/api/sign-in", headers={"Authorization": f"Bearer {issued['token']}"})
        assert {"HttpOnly", "SameSite=strict"} <= set(reply.headers["set-cookie"].split("; "))
        assert browser.get("/api/me").json() == {"name": "张三", "role": "analyst", "rights": ["use"]}
        assert rule(site("analyst").delete(f"/api/tokens/{issued['id']}")) == "unknown_token"
        assert browser.delete(f"/api/tokens/{issued['id']}").json()["revoked"]
        assert browser.get("/api/me").status_code == 401


def test_a_token_is_stored_hashed_and_expires(site):
    workspace = Workspace.open(site.root)
    issued = tokens.create_token(workspace, "brief", days=1e-9)
    assert site().get("/api/me", headers={"Authorization": f"Bearer {issued.token}"}).status_code == 401
    dump = "".join(sqlite3.connect(workspace.state / "state.db").iterdump())
    assert issued.id in dump and issued.token[3:] not in dump


def test_the_first_start_makes_one_admin_and_promotes_nobody(tmp_path):
    workspace = Workspace.open(tmp_path)
    tokens.create_token(workspace, "admin")
    first = tokens.first_admin(workspace)
    assert (first.user, tokens.authenticate(workspace, first.token).role) == ("admin1", "admin")
    assert tokens.first_admin(workspace) is None


def test_a_conversation_and_a_task_are_their_users_alone(site):
    session, task = site.run()["session_id"], site.start(1).json()["task_id"]
    other = site("admin")
    replies = [
        other.get(f"/api/sessions/{session}"),
        other.get(f"/api/sessions/{session}/report"),
        other.post("/api/agent/resume", data={"session_id": session, "feedback": "accept"}),
        other.post("/api/confirm", json={"session_id": session}),
        other.post("/api/feedback", json={"session_id": session, "verdict": "accept"}),
        other.post("/api/semantic/drafts", json={"session_id": session, "code": "taken"}),
        other.get(f"/api/tasks/{task}"),
        other.post(f"/api/tasks/{task}/cancel"),
    ]
    assert [reply.status_code for reply in replies] == [404] * len(replies)
    assert session not in other.get("/api/sessions").text
    assert site("analyst").get(f"/api/tasks/{task}?wait=60").json()["state"] == "done"


@pytest.mark.parametrize("states_its_length", [True, False])
def test_an_upload_past_the_limit_is_refused_before_it_has_all_been_sent(my_site, states_its_length):
    my_site.configure("server: {max_upload_bytes: 1000}")
    part = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a.txt"\r\n\r\n' + b"x" * 2000
    head = (
        "POST /api/agent/run HTTP/1.1\r\nHost: localhost\r\n"
        f"Authorization: Bearer {my_site.token('analyst')}\r\n"
        "Content-Type: multipart/form-data; boundary=b\r\n"
    ).encode()
    rest = b"Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n" % (len(part), part)
    with socket.create_connection(("127.0.0.1", urlsplit(my_site.url).port), timeout=30) as connection:
        connection.sendall(head + (b"Content-Length: 900000000\r\n\r\n" if states_its_length else rest))
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_the_token_command_makes_an_analyst_and_revokes(cli):
    [made] = cli.json("token", "create", "ada")
    workspace = Workspace.open(cli.folder)
    assert tokens.authenticate(workspace, made["token"]).role == "analyst"
    assert cli.json("token", "revoke", made["id"])[0]["revoked"]


def test_the_first_start_prints_a_link_that_signs_in(tmp_path):
    command = [Path(sys.executable).with_name("assetmatch"), "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, token = next(line for line in server.stdout if "#token=" in line).strip().split("/#token=")
            headers = {"Authorization": f"Bearer {token}"}
            me = httpx2.get(f"{url}/api/me", headers=headers, trust_env=False, timeout=60).json()
        finally:
            server.terminate()
    assert url.startswith("http://127.0.0.1:") and me["role"] == "admin"
