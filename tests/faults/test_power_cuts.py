"""Whatever a server has acknowledged is on the disk. Its system calls are replayed to see what is not."""

import os
import re
import signal
import subprocess
from pathlib import Path

import httpx2

from tests.faults import stock
from tests.faults.traced import COMMAND, needs_strace, strace

CALLS = "trace=/^(open|mkdir|rename|unlink|p?write|sendto|sendfile|f(data)?sync)"
DISPOSABLE = re.compile(r"\.lock$|/\.writing|/last$|\.unfinished-|/\.assetmatch/labels")
"""What is made again, or cleared away, if a power cut takes or leaves it."""


class Disk:
    """What a power cut could take: files' contents, and their entries in their folders."""

    def __init__(self, root):
        self.root, self.existing = root, set(root.rglob("*"))
        self.contents, self.entries = set(), set()

    def replay(self, call, arguments):
        opened = re.match(r"\d+<(.*?)>", arguments)
        if call.endswith("sync"):
            self.contents.discard(Path(opened[1]))
            self.entries = {path for path in self.entries if path.parent != Path(opened[1])}
        elif call.startswith(("write", "pwrite", "sendfile")):
            self.contents.add(Path(opened[1]))
        elif call != "sendto":
            paths = [Path(*parts) for parts in re.findall(r'(?:<([^<>]*)>, )?"(.*?)"', arguments)]
            self._change_entry(call, paths, is_new="O_CREAT" in arguments and paths[0] not in self.existing)

    def _change_entry(self, call, paths, is_new):
        if call.startswith("rename"):
            old, new = paths
            for kept in (self.contents, self.entries, self.existing):
                moved = {path for path in kept if path.is_relative_to(old)}
                kept -= moved
                kept |= {new / path.relative_to(old) for path in moved}
            self.entries.add(new)
        elif call.startswith("unlink"):
            self.contents.discard(paths[0])
            self.existing.discard(paths[0])
            self.entries.add(paths[0])
        elif call.startswith("mkdir") or is_new:
            self.existing.add(paths[0])
            self.entries.add(paths[0])

    def at_risk(self):
        ours = (path for path in self.contents | self.entries if path.is_relative_to(self.root))
        return sorted(str(path.relative_to(self.root)) for path in ours if not DISPOSABLE.search(str(path)))


def at_risk_at_each_reply(disk, log):
    for call, arguments in re.findall(r"^\d+ +(\w+)\((.*)\) += ", log.read_text(), re.MULTILINE):
        if '"HTTP/1.1 ' in arguments:
            yield disk.at_risk()
        else:
            disk.replay(call, arguments)


def change_everything(ask):
    session = ask("POST", "/agent/run", data={"text": stock.STAFF})["session_id"]
    ask("POST", "/agent/resume", data={"session_id": session, "feedback": "add hire date"})
    ask("POST", "/feedback", json={"session_id": session, "verdict": "accept"})
    ask("POST", "/match", data={"text": stock.BUDGETS})
    ask(
        "POST",
        "/confirm",
        json={"session_id": ask("POST", "/parse", data={"text": stock.REFUNDS})["session_id"]},
    )

    ask("POST", "/labelling/cases", data={"text": stock.STAFF})
    (case,) = ask("GET", "/labelling")["cases"]
    labels = {one["table"]: "irrelevant" for one in case["tables"]} | {"hr.employees": "relevant"}
    ask("PUT", f"/labelling/cases/{case['id']}", json={"labels": labels})

    ask("PUT", "/users", json={"name": "rui", "role": "admin"})
    reviewer = ask("POST", "/tokens", json={"user": "rui"})
    metric = {"code": "gross", "state": "published", "entity": "orders", "sql": "SUM(amount)"}
    ask("PUT", "/semantic/nodes/metric", json={"node": metric, "model": "shop"})
    as_reviewer = {"Authorization": f"Bearer {reviewer['token']}"}
    ask("POST", "/semantic/models/shop/approve", json={}, headers=as_reviewer)
    ask("POST", "/semantic/models/shop/publish")
    intent = {"metrics": ["gross"], "start": "2024-01-01", "end": "2024-12-31"}
    ask("POST", "/semantic/query", json={"model": "shop", "intent": intent})
    ask("DELETE", f"/tokens/{reviewer['id']}")


@needs_strace
def test_a_server_replies_only_when_its_changes_are_on_the_disk(root, command, tmp_path):
    token = command(root, "token", "create", "ada", "--role", "admin").lines[0]["token"]
    disk, log, asked = Disk(root), tmp_path / "calls.log", []
    serve = [*strace(log, CALLS, "-y", "-z"), COMMAND, "serve", "--workspace", root, "--port", "0"]
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(serve, start_new_session=True, **output) as server:
        try:
            url = next(found[0] for line in server.stdout if (found := re.search(r"http://[\d.:]+", line)))
            headers = {"Authorization": f"Bearer {token}"}
            with httpx2.Client(base_url=f"{url}/api", headers=headers, timeout=120, trust_env=False) as http:

                def ask(method, path, **given):
                    asked.append(f"{method} {path}")
                    reply = http.request(method, path, **given)
                    assert reply.is_success, reply.text
                    return reply.content and reply.json()

                change_everything(ask)
                ask("POST", "/agent/run", files={"files": ("staff.csv", (root / "staff.csv").read_bytes())})
        finally:
            os.killpg(server.pid, signal.SIGTERM)
    *answered, (_, of_the_task) = zip(asked, at_risk_at_each_reply(disk, log), strict=True)
    assert [(request, paths) for request, paths in answered if paths] == []
    # Its task is at work by then, on what has not been acknowledged.
    assert "/uploads/" in log.read_text() and [path for path in of_the_task if "uploads" in path] == []
