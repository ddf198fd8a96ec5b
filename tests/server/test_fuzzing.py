"""Schemathesis against every route. It runs under .ci/server."""

import subprocess
import sys
from pathlib import Path

CONFIG = """\
[dictionaries.known]
values = ["tpch", "revenue", "ship_mode", "main.orders", "1995-01-01", "r1", "{session}"]

[generation.dictionaries]
string = {{ dictionary = "known", probability = 0.4 }}
"""


def test_no_request_gets_a_server_error_or_an_undocumented_reply(my_site):
    my_site.configure("  raw_sql: true")
    my_site("reviewer")
    (my_site.root / "schemathesis.toml").write_text(
        CONFIG.format(session=my_site.run(user="admin")["session_id"])
    )
    command = [
        *(str(Path(sys.executable).with_name("schemathesis")), "run", f"{my_site.url}/openapi.json"),
        *("--header", f"Authorization: Bearer {my_site.token('admin')}"),
        *("--checks", "not_a_server_error,response_schema_conformance", "--phases", "coverage,fuzzing"),
        *("--max-examples", "20", "--seed", "1", "--request-timeout", "90", "--no-shrink", "--no-color"),
    ]
    done = subprocess.run(command, cwd=my_site.root, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout[-8000:] + done.stderr[-2000:]
    print(done.stdout[-1500:])
    assert my_site("admin").get("/api/me").is_success, "The fuzzer lost its token part way."
