"""Several processes in one workspace."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from assetmatch.api import drafts, releases, runs
from assetmatch.api.status import status
from assetmatch.api.stored import find
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import DRAFT, Workspace
from tests.faults import stock
from tests.faults.writing import LONG_AGO, artifacts, slow

ROUNDS = 4


def test_two_writers_lose_nothing_beside_a_reader_and_prune(root, command):
    space, finished = Workspace.open(root), threading.Event()
    tables = find(space, "catalog").summary["tables"]

    def write(name):
        for number in range(ROUNDS):
            path = root / f"{name}.jsonl"
            stock.write_lines(path, [stock.table(f"{name}{number}")])
            command(root, "ingest", path, "--add")
            stock.write_lines(path, [stock.past(f"{name}{number}")])
            command(root, "ingest", "--history", path, "--add")
            draft = command(root, "parse", "--text", f"{name} {number}").lines[0]["draft"]
            assert find(space, f"draft {draft}")[0].text == f"{name} {number}"
        return command(root, "publish", "--model", "shop").lines[0]["version"]

    def read():
        seen = tables
        while not finished.wait(0.02):
            now = status(space)
            assert now.degraded == () and now.artifacts["catalog"].summary["tables"] >= seen
            seen = now.artifacts["catalog"].summary["tables"]

    def prune():
        deleted = 0
        while not finished.wait(0.1):
            for path in (*root.glob(".assetmatch/catalog/[0-9]*"), *root.glob(".assetmatch/history/[0-9]*")):
                os.utime(path, LONG_AGO)
            deleted += len(command(root, "prune", "--yes").lines[0]["artifacts"])
        return deleted

    with ThreadPoolExecutor(4) as pool:
        reading, pruning = pool.submit(read), pool.submit(prune)
        try:
            versions = set(pool.map(write, ["left", "right"]))
        finally:
            finished.set()
    reading.result()
    assert pruning.result() > 0 and versions == {"2", "3"}
    assert find(space, "catalog").summary["tables"] == tables + 2 * ROUNDS
    assert find(space, "history").summary["requests"] == 1 + 2 * ROUNDS
    assert artifacts(root)


@slow
def test_two_runs_that_both_find_the_index_stale_each_get_their_own_answer(root, command):
    command(root, "ingest", "parcels.jsonl", "--add")
    with ThreadPoolExecutor(2) as pool:
        done = pool.map(
            lambda text: command(root, "run", "--text", text).lines[0], [stock.STAFF, stock.BUDGETS]
        )
    answers = [(one["plans"][0]["tables"], one["provisional"]) for one in done]
    assert answers == [(["hr.employees"], False), (["hr.departments"], False)]
    assert status(Workspace.open(root)).degraded == ()


def test_with_no_pointer_the_command_line_does_not_take_up_a_server_users_work(root):
    space = Workspace.open(root)
    for kind in ("draft", "run"):
        (root / ".assetmatch" / kind / "current").unlink()
    theirs = drafts.parse(replace(space, served=True), [], ["Salaries of the board"]).draft
    assert space.shelf(DRAFT).current_id() is None and theirs.id == space.shelf(DRAFT).ids()[-1]
    for call in (releases.publish, runs.load_run):
        with pytest.raises(BadInput, match="no current run"):
            call(space)
    assert "run" not in status(space).artifacts
    assert runs.load_run(space, "2").id == "2"
