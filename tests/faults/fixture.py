"""Writes a workspace with this version, for every later one to open. Run it once for each release.

python -m tests.faults.fixture
"""

import json
import tempfile
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_DEFLATED

from fastapi.testclient import TestClient

from assetmatch.api.desk.service import Desk
from assetmatch.server.app import create_app
from assetmatch.workspace.sheets import UndatedZip
from tests.faults import forked, stock

FOLDER = Path(__file__).with_name("workspaces")
RECORD = "record.json"
SHOWN = (
    *("catalog 1", "history 1", "draft 1", "draft 2", "candidates 1", "run 1", "run 2", "run 3"),
    *("calibration 1", "calibration 2", "release 1", "dw.dwd_refund_di", "shop.orders"),
)


@contextmanager
def serving(root, token):
    headers = {"Authorization": f"Bearer {token}"}
    with TestClient(create_app(Desk(root)), "http://localhost", headers=headers) as client:
        yield (
            lambda path, method="GET", **given: (
                client.request(method, path, **given).raise_for_status().json()
            )
        )


def write(root, command):
    """Returns what users see of it."""
    stock.sources(root)
    command(root, "init")
    stock.stock(root, command)
    command(root, "calibrate", "fit", "gold/shop.jsonl")
    rows = command(root, "query", "shop", stock.QUESTION).lines[0]["rows"]
    token = command(root, "token", "create", "admin", "--role", "admin").lines[0]["token"]
    with serving(root, token) as ask:
        session = ask("/api/agent/run", "POST", data={"text": stock.BUDGETS})["session_id"]
        ask("/api/labelling/cases", "POST", data={"text": stock.STAFF})
        (case,) = ask("/api/labelling")["cases"]
        labels = {one["table"]: "irrelevant" for one in case["tables"]} | {"hr.employees": "relevant"}
        ask(f"/api/labelling/cases/{case['id']}", "PUT", json={"labels": labels})
        served = {path: ask(path) for path in ("/api/sessions", f"/api/sessions/{session}")}
        served["/api/labelling"] = {"cases": ask("/api/labelling")["cases"]}
    reading = [*(["show", what] for what in SHOWN), ["model", "log"], ["token", "list"]]
    printed = [[args, command(root, *args).lines] for args in reading]
    return {"printed": printed, "served": served, "token": token, "rows": rows}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, forked.commands(LOGNAME="analyst") as command:
        root = Path(folder)
        (root / RECORD).write_text(json.dumps(write(root, command), ensure_ascii=False), "utf-8")
        # The warehouse is no part of a workspace, and is made again from data.sql.
        (root / "data.duckdb").unlink()
        # Packed, since git would ignore .assetmatch/.
        with UndatedZip(FOLDER / f"{version('assetmatch')}.zip", "w", ZIP_DEFLATED) as archive:
            for path in sorted(path for path in root.rglob("*") if path.is_file()):
                archive.writestr(path.relative_to(root).as_posix(), path.read_bytes())
