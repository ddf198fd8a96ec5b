"""The server's throughput under many clients, beside a batch run of the same requirements.

    python -m tools.server_load WORKSPACE REQUIREMENTS.jsonl [--clients 32] [--count 320] [--rounds 4]

Each side has a fresh copy of the workspace and a process of its own, so no cache is shared. They take turns,
so a change in the machine's load falls on both. CPU time is read from /proc, so this needs Linux.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import msgspec
from threadpoolctl import threadpool_limits

from assetmatch.api import drafts, ready, runs, tokens
from assetmatch.workspace.folder import Workspace

_WARM_UP = 16


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("requirements", type=Path)
    for name, default in (("--clients", 32), ("--count", 320), ("--rounds", 4)):
        parser.add_argument(name, type=int, default=default)
    given = parser.parse_args()
    lines = given.requirements.read_text("utf-8").splitlines()
    texts = [json.loads(line)["text"] for line in lines[: given.count + _WARM_UP]]
    if len(texts) < _WARM_UP + given.rounds:
        parser.error(f"Give at least {_WARM_UP + given.rounds} requirements.")
    with TemporaryDirectory() as scratch:
        local = Workspace.open(shutil.copytree(given.workspace, Path(scratch, "batch")))
        prepared = ready.index(local)
        threadpool_limits(1, "blas")  # As the server does, so that only serving is measured.
        served = Workspace.open(shutil.copytree(local.root, Path(scratch, "served")))
        command = [Path(sys.executable).with_name("assetmatch"), "serve", "--port", "0", "-w", served.root]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                port = int(re.findall(r":(\d+)", server.stdout.readline())[0])
                statuses: Counter[int] = Counter()
                ask = partial(_ask, port, tokens.create_token(served, "load").token, given.clients, statuses)
                sides = {
                    "batch": (partial(_batch, local, prepared), os.getpid()),
                    "server": (ask, server.pid),
                }
                _compare(sides, texts, given.rounds)
                print(f"{given.clients} clients; replies by status: {dict(statuses)}")
            finally:
                server.terminate()


def _compare(
    sides: dict[str, tuple[Callable[[list[str]], None], int]], texts: list[str], rounds: int
) -> None:
    wall, cpu, timed = dict.fromkeys(sides, 0.0), dict.fromkeys(sides, 0.0), texts[_WARM_UP:]
    for answer, _ in sides.values():
        answer(texts[:_WARM_UP])
    for turn in range(rounds):
        for name, (answer, process) in sides.items():
            began, used = time.perf_counter(), _cpu_seconds(process)
            answer(timed[turn::rounds])
            wall[name] += time.perf_counter() - began
            cpu[name] += _cpu_seconds(process) - used
    for name in sides:
        print(f"{name}: {len(timed) / wall[name]:.1f} a second, {cpu[name] / len(timed):.4f} s of CPU each")
    by_wall, by_cpu = (clock["batch"] / clock["server"] for clock in (wall, cpu))
    print(f"Server over batch: {by_wall:.0%} by the clock, {by_cpu:.0%} by CPU time.")


def _batch(workspace: Workspace, prepared: ready.Ready, texts: list[str]) -> None:
    """As `run --json`, but already warm and with no reports."""
    msgspec.json.encode(
        runs.run(workspace, drafts.parse(workspace, [], texts).draft.id, ready=prepared).results
    )


def _ask(port: int, token: str, clients: int, statuses: Counter[int], texts: list[str]) -> None:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/x-www-form-urlencoded"}

    def post(text: str) -> int:
        with closing(HTTPConnection("127.0.0.1", port, timeout=300)) as connection:
            connection.request("POST", "/api/agent/run", urlencode({"text": text}), headers)
            reply = connection.getresponse()
            reply.read()
            return reply.status

    with ThreadPoolExecutor(clients) as pool:
        statuses.update(pool.map(post, texts))


def _cpu_seconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


if __name__ == "__main__":
    main()
