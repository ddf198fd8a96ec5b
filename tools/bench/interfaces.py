"""One workspace, reached in the four ways that users have."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import httpx2
from anyio.from_thread import BlockingPortal, start_blocking_portal
from mcp import Client as McpClient
from mcp import StdioServerParameters

from assetmatch.api import Client, tokens
from tools.bench.timing import COMMAND, ENVIRONMENT, timed


class Interfaces:
    """A call that fails ends the benchmark, so no error is timed as if it were work."""

    def __init__(self, python: Client, http: httpx2.Client, portal: BlockingPortal, agent: McpClient) -> None:
        self.python, self.root = python, python.workspace.root
        self._http, self._portal, self._agent = http, portal, agent

    def cli(self, *args: str | Path, codes: tuple[int, ...] = (0,)) -> None:
        timed([COMMAND, *args], self.root, codes)

    def rest(self, method: str, path: str, **options: Any) -> httpx2.Response:
        reply = self._http.request(method, path, **options).raise_for_status()
        while reply.status_code == 202 or (path.startswith("tasks/") and reply.json()["state"] != "done"):
            task = reply.json()
            assert task["state"] in ("queued", "running", "done"), task
            path = f"tasks/{task['task_id']}"
            reply = self._http.get(path, params={"wait": 60}).raise_for_status()
        return reply

    def upload(self, path: str, file: Path) -> httpx2.Response:
        return self.rest("POST", path, files={"files": (file.name, file.read_bytes())}, data={"wait": 60})

    def mcp(self, tool: str, **arguments: Any) -> Any:
        result = self._portal.call(partial(self._agent.call_tool, tool, arguments))
        assert not result.is_error, result.content
        return result.structured_content


@contextmanager
def interfaces(root: Path) -> Iterator[Interfaces]:
    """REST is a server on loopback, and MCP a process on standard input and output."""
    python = Client(root)
    headers = {"Authorization": f"Bearer {tokens.create_token(python.workspace, 'bench').token}"}
    with ExitStack() as stack:
        serve = [COMMAND, "serve", "--port", "0", "-w", str(root)]
        server = stack.enter_context(
            subprocess.Popen(
                serve, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=ENVIRONMENT
            )
        )
        stack.callback(server.terminate)
        assert server.stdout
        port = re.findall(r":(\d+)", server.stdout.readline())[0]
        address = f"http://127.0.0.1:{port}/api"
        http = stack.enter_context(
            httpx2.Client(base_url=address, headers=headers, timeout=300, trust_env=False)
        )
        portal = stack.enter_context(start_blocking_portal())
        process = StdioServerParameters(command=COMMAND, args=["mcp", "-w", str(root)], env=ENVIRONMENT)
        agent = stack.enter_context(portal.wrap_async_context_manager(McpClient(process)))
        yield Interfaces(python, http, portal, agent)
