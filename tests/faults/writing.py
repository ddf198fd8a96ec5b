"""Every command that writes, and what must hold however one of them ends."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from assetmatch.api.status import status
from assetmatch.semantic.release import released_codes, shelf_of
from assetmatch.workspace.folder import KINDS, Workspace
from tests.faults import stock

THOROUGH = int(os.environ.get("ASSETMATCH_TEST_FAULTS", "0"))
"""How many faults each command meets. `.ci/faults` sets it."""
slow = pytest.mark.skipif(not THOROUGH, reason="runs in .ci/faults")
LONG_AGO = (1e9, 1e9)


def _empty(root, command):
    for path in root.iterdir():
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def _new_catalog(root, command):
    command(root, "ingest", "parcels.jsonl", "--add")


def _uncalibrated_new_catalog(root, command):
    shutil.rmtree(root / "calibrations")
    _new_catalog(root, command)


def _matched(root, command):
    command(root, "match", "--text", stock.BUDGETS)


def _drafted(root, command):
    path = root / "models" / "shop.yaml"
    text = path.read_text("utf-8").replace("largest, state: published", "largest, state: draft")
    path.write_text(text.replace("MAX(amount)", "MAX(amount + 1)"), "utf-8")


def _exported(root, command):
    command(root, "model", "export", "shop", "--out", "osi.json")
    shutil.rmtree(root / "models")


def _littered(root, command):
    for text in ("alpha", "beta", "gamma"):
        command(root, "parse", "--text", text)
    for path in root.glob(".assetmatch/*/*"):
        os.utime(path, LONG_AGO)


WRITERS = {
    "init": (_empty, "init"),
    "retail": (_empty, "init", "--example", "retail"),
    "tpch": (_empty, "init", "--example", "tpch"),
    "ingest": (None, "ingest", "parcels.jsonl", "--add"),
    "history": (None, "ingest", "--history", "later.jsonl", "--add"),
    "index": (_uncalibrated_new_catalog, "index"),
    "renewal": (_new_catalog, "index"),
    "parse": (None, "parse", "staff.csv", "--out", "staff.yaml"),
    "match": (None, "match", "--text", stock.BUDGETS),
    "judge": (_matched, "judge"),
    "run": (None, "run", "staff.csv", "--annotate"),
    "resume": (None, "resume", "2", "add hire date"),
    "publish": (None, "publish", "2"),
    "fit": (None, "calibrate", "fit", "gold/shop.jsonl"),
    "sample": (None, "calibrate", "sample", "--text", stock.BUDGETS),
    "draft": (None, "model", "draft", "staff", "hr.employees"),
    "import": (_exported, "model", "import", "osi.json"),
    "approve": (_drafted, "model", "approve", "shop", "--drafts", "--by", "reviewer"),
    "release": (None, "publish", "--model", "shop"),
    "export": (None, "model", "export", "shop", "--out", "osi.json"),
    "query": (None, "query", "shop", stock.QUESTION, "--out", "sales.xlsx"),
    "token": (None, "token", "create", "analyst"),
    "prune": (_littered, "prune", "--yes"),
}


def shelves(root):
    space = Workspace.open(root)
    return [*map(space.shelf, KINDS), *(shelf_of(space, code) for code in released_codes(space))]


def artifacts(root):
    """Each is opened, so each is whole."""
    return {
        (str(shelf.folder.relative_to(root)), id): shelf.open(id).manifest.checksum
        for shelf in shelves(root)
        for id in shelf.ids()
    }


def contents(root):
    """Without what names an id, such as a release's reports: a killed command may have used one up."""
    return {
        (shelf.kind.name, name, checksum)
        for shelf in shelves(root)
        for id in shelf.ids()
        for name, checksum in shelf.open(id).manifest.files.items()
        if not name.startswith("run-")
    }


def users_files(root):
    found = {}
    for path in filter(Path.is_file, root.rglob("*")):
        name = path.relative_to(root).as_posix()
        if not re.search(r"^(releases|calibrations)/|(^|/)\.", name):
            # A database's bytes, and the time of an approval, differ from run to run.
            content = b"" if path.suffix == ".duckdb" else path.read_bytes()
            found[name] = re.sub(rb'"at":"[^"]+"', b"", content)
    return found


class Writer:
    """A command, with the workspace as it is before it and after it."""

    def __init__(self, name, root, command):
        self.name, self.command, self.start = name, command, root
        prepare, *self.args = WRITERS[name]
        if prepare:
            prepare(root, command)
        self.before, self.files_before = artifacts(root), users_files(root)
        finished = self.copy(root.with_name("finished"))
        self.whole = command(finished, *self.args)
        self.after, self.files_after = artifacts(finished), users_files(finished)
        self.contents_after = contents(finished)

    def copy(self, to):
        with suppress(FileNotFoundError):
            shutil.rmtree(to)
        return shutil.copytree(self.start, to)

    def check_nothing_is_lost_or_half_written(self, root):
        found = artifacts(root).items()
        assert self.before.items() & self.after.items() <= found <= self.before.items() | self.after.items()
        files = users_files(root)
        assert self.files_before.keys() <= files.keys()
        for name, content in files.items():
            assert content in (self.files_before.get(name), self.files_after.get(name)), name
        assert status(Workspace.open(root)).degraded == ()

    def check_it_works_again(self, root):
        done = self.command(root, *self.args, code=None)
        # These never write over a file, so they refuse if the first try had finished it.
        if self.name in ("draft", "import", "sample") and done.code:
            assert re.search("exists|already", done.error["message"])
        else:
            assert done.code == 0, done.err
        assert contents(root) >= self.contents_after
