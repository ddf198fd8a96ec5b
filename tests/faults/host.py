"""A program that uses the library and embeds the server, with OpenTelemetry set up for its own purposes.

python host.py SCREENSHOT QUESTION
"""

import json
import sys
from pathlib import Path

from fastapi.testclient import TestClient
from opentelemetry import trace

from assetmatch.api import Client, tokens
from assetmatch.api.desk.service import Desk
from assetmatch.server.app import create_app

spans = []


class Recording(trace.NoOpTracer, trace.TracerProvider):
    def get_tracer(self, *args, **options):
        return self

    def start_span(self, name, *args, **options):
        spans.append(name)
        return super().start_span(name, *args, **options)


if __name__ == "__main__":
    trace.set_tracer_provider(Recording())
    screenshot, question = sys.argv[1:]
    client, desk = Client(), Desk(Path())
    results = client.run(screenshot, text="Staff list. Fields: full name, salary").results
    headers = {"Authorization": f"Bearer {tokens.create_token(desk.workspace, 'ada', 'admin').token}"}
    with TestClient(create_app(desk), "http://localhost", headers=headers) as http:
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "list_models"}}
        listed = http.post("/mcp", json=call, headers={"Accept": "application/json, text/event-stream"})
    seen = {
        "degraded": [result.degraded for result in results],
        "rows": len(client.query("shop", question).rows),
        "listed": listed.json()["result"],
        "spans": spans,
    }
    print(json.dumps(seen))
