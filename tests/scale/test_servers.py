"""Two `serve` processes over one workspace and one PostgreSQL."""

import re
import signal
import subprocess
from contextlib import ExitStack

import httpx2
import pytest

from assetmatch.api.desk import tasks
from assetmatch.api.users import User
from assetmatch.workspace.folder import Workspace
from tests.scale.services import BIN, running, until


class Server:
    def __init__(self, site, stack):
        self.log = site.root.with_name(f"{site.root.name}-{id(self)}.log")
        command = BIN / "assetmatch", "serve", "--port", "0", "--workspace", site.root
        output = stack.enter_context(self.log.open("w"))
        self.process = stack.enter_context(running(*command, stdout=output, stderr=subprocess.STDOUT))
        self._site, self._stack = site, stack

    def client(self, user="analyst"):
        url = until(lambda: re.search(r"Serving on (\S+),", self.log.read_text()))[1]
        headers = {"Authorization": f"Bearer {self._site.token(user)}"}
        options = {"timeout": 120, "verify": False, "trust_env": False}
        return self._stack.enter_context(httpx2.Client(base_url=f"{url}/api", headers=headers, **options))


@pytest.fixture
def site(make_site, schema, postgres):
    site = make_site()
    site.configure(f"scale: {{state_url_env: DATABASE_URL, postgres_schema: {schema}, lease: 2}}")
    yield site
    files = [*site.root.parent.glob(f"{site.root.name}-*.log"), *site.root.rglob("*")]
    assert not any(postgres.password.encode() in path.read_bytes() for path in files if path.is_file())
    assert not any("Traceback" in path.read_text() for path in files if path.suffix == ".log")


@pytest.fixture
def servers(site):
    with ExitStack() as stack:
        yield Server(site, stack), Server(site, stack)


def start(client, count):
    lines = "".join(f'{{"id": "q{n}", "text": "o_totalprice of orders, part {n}"}}\n' for n in range(count))
    return client.post("/agent/run", files={"files": ("many.jsonl", lines.encode())}).json()["task_id"]


def task(client, id, wait=0):
    return client.get(f"/tasks/{id}", params={"wait": wait}).json()


def test_they_share_tokens_conversations_and_the_queue_and_outlive_a_restart_of_the_database(
    servers, postgres
):
    one, other = (server.client() for server in servers)
    session = one.post("/agent/run", data={"text": "Orders: o_orderdate, o_totalprice"}).json()["session_id"]
    revised = other.post("/agent/resume", data={"session_id": session, "feedback": "add o_clerk"}).json()
    assert one.get(f"/sessions/{session}").json()["results"] == revised["results"]
    assert sum("#token=" in server.log.read_text() for server in servers) == 1

    # Each does one task at a time, so two that run at once are on both.
    long = [start(one, 5000), start(one, 5000)]
    until(lambda: all(task(one, id)["progress"]["done"] for id in long))
    assert task(other, start(one, 1))["state"] == "queued" and other.get("/health").json()["waiting"] == 1
    assert [other.post(f"/tasks/{id}/cancel").json()["state"] for id in long] == ["cancelled"] * 2

    with postgres.down():
        refused = one.get("/sessions")
        assert (refused.status_code, refused.json()["error"]["rule"]) == (503, "state_failed")
        assert postgres.password not in refused.text
    assert task(one, start(other, 1), 60)["state"] == "done"

    [token] = other.get("/tokens").json()
    assert other.delete(f"/tokens/{token['id']}").is_success
    assert one.get("/me").status_code == 401


def test_a_server_that_is_killed_midway_loses_nothing(site, servers):
    doomed, heir = servers
    first, second = doomed.client(), heir.client()
    assert second.get("/me").is_success
    heir.process.send_signal(signal.SIGSTOP)
    answered = first.post("/agent/run", data={"text": "Orders: o_orderdate, o_totalprice"}).json()
    begun, queued = start(first, 150), start(first, 2)
    until(lambda: task(first, begun)["progress"]["done"])
    doomed.process.kill()
    assert tasks.find(Workspace.open(site.root), User("analyst"), begun).state == "running"
    heir.process.send_signal(signal.SIGCONT)

    for id, count in ((begun, 150), (queued, 2)):
        assert [one["id"] for one in task(second, id, 60)["results"]] == [f"q{n}" for n in range(count)]
    assert second.get(f"/sessions/{answered['session_id']}").json()["results"] == answered["results"]
    assert len(second.get("/sessions").json()) == 3
    until(lambda: not list((site.root / ".assetmatch" / "uploads").iterdir()))
