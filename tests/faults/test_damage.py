"""Artifacts that were cut short, edited or deleted, or that a newer version wrote."""

import json
import re
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from assetmatch.api.status import status
from assetmatch.api.stored import find
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import CATALOG, Workspace
from tests.faults import stock
from tests.faults.writing import artifacts, shelves

DAMAGE = {
    "emptied": lambda data: b"",
    "halved": lambda data: data[: len(data) // 2],
    "without its last line": lambda data: b"".join(data.splitlines(keepends=True)[:-1]),
    "a digit changed": lambda data: re.sub(rb"\d(?=\D*$)", lambda d: b"%d" % (int(d[0]) ^ 1), data),
    "garbage": lambda data: b"\xff\xfe" + data,
    "deleted": lambda data: None,
}
RUN = ("run", "--text", stock.STAFF)
QUERY = ("query", "shop", stock.QUESTION)
# A file, a command that needs it, and the command that its message names.
CASES = {
    "catalog": (".assetmatch/catalog/1/tables.jsonl", ("show", "hr.employees"), ("ingest", "catalog.jsonl")),
    "pointer": (".assetmatch/catalog/current", ("show", "hr.employees"), ("ingest", "catalog.jsonl")),
    "history": (
        ".assetmatch/history/1/manifest.json",
        ("search", "salary"),
        ("ingest", "--history", "past.jsonl"),
    ),
    "draft": (".assetmatch/draft/2/requirements.jsonl", ("match",), ("parse", "--text", stock.STAFF)),
    "candidates": (".assetmatch/candidates/1/results.jsonl", ("judge",), ("match", "--text", stock.STAFF)),
    "run": (".assetmatch/run/3/results.jsonl", ("publish",), RUN),
    "calibration": ("calibrations/1/calibration.json", RUN, ("calibrate", "gold/shop.jsonl")),
    "release": ("releases/runs/1/results.jsonl", ("show", "release"), ("publish", "1")),
    "model": ("releases/models/shop/1/duckdb.json", QUERY, ("publish", "--model", "shop")),
}


def damage(path, how):
    """Says whether that changed anything."""
    data = path.read_bytes()
    damaged = DAMAGE[how](data)
    path.unlink() if damaged is None else path.write_bytes(damaged)
    return damaged != data


def rule(call, *args):
    with pytest.raises(BadInput) as caught:
        call(*args)
    return caught.value.rule


def test_no_damage_to_any_file_of_any_kind_goes_unseen(root):
    for shelf in shelves(root):
        artifact = shelf.open()
        for name in ("manifest.json", *artifact.manifest.files):
            path = artifact.path / name
            sound = path.read_bytes()
            for how in DAMAGE:
                if damage(path, how):
                    assert rule(shelf.open) == "damaged_artifact", (path, how)
                    assert getattr(shelf.reuse(artifact.manifest.inputs), "id", None) != artifact.id
                path.write_bytes(sound)


def test_no_part_of_a_manifest_can_be_edited(root):
    for shelf in shelves(root):
        path = shelf.open().path / "manifest.json"
        sound = json.loads(path.read_bytes())
        for key, value in sound.items():
            other = {dict: {"catalog": "0"}, list: ["x"], str: "0", int: 0}[type(value)]
            path.write_text(json.dumps(sound | {key: other}))
            assert rule(shelf.peek) == "damaged_artifact", (path, key)
        path.write_text(json.dumps(sound))


def test_a_file_is_checked_even_if_its_artifact_was_only_peeked_at(root, command):
    path = root / CASES["catalog"][0]
    path.write_bytes(path.read_bytes().replace(b"salary", b"celery"))
    assert command(root, "parse", "staff.csv", code=2).error["rule"] == "damaged_artifact"


@pytest.mark.parametrize("case", CASES)
def test_damage_is_named_and_the_remedy_in_the_message_works(case, root, command):
    name, needing, remedy = CASES[case]
    damage(root / name, "halved")
    error = command(root, *needing, code=2).error
    assert error["rule"] == "damaged_artifact"
    assert name in error["message"] and f"`assetmatch {remedy[0]}" in error["message"]
    assert name in command(root, "status").out
    command(root, *remedy)
    command(root, *needing)


def test_a_damaged_index_is_rebuilt(root, command):
    sound = command(root, "search", "salary").lines
    for path in (*root.glob(".assetmatch/index/1/*.npy"), *root.glob(".assetmatch/labels/*.npz")):
        damage(path, "halved")
    damage(root / ".assetmatch/index/current", "garbage")
    assert command(root, "search", "salary").lines == sound


def test_a_pointer_that_was_cut_short_does_not_point_at_another_artifact(tmp_path):
    shelf = Workspace.open(tmp_path).shelf(CATALOG)
    for number in range(12):
        shelf.add(lambda folder: None, {"number": str(number)})
    pointer = tmp_path / ".assetmatch/catalog/current"
    for text in (b"1", b"", b"13\n", b"\xff\n"):
        pointer.write_bytes(text)
        assert rule(shelf.open) == "damaged_artifact"
    pointer.write_bytes(b"7\r\n")
    assert shelf.open().id == "7"


@pytest.mark.parametrize("how", DAMAGE)
def test_the_notes_that_only_save_time_can_be_lost(how, root, command):
    before = artifacts(root)
    for path in (*root.glob(".assetmatch/draft/made/*"), root / ".assetmatch/draft/last"):
        damage(path, how)
    (line,) = command(root, "parse", "--text", stock.STAFF).lines
    assert line["text"] == stock.STAFF
    assert before.items() <= artifacts(root).items()


@pytest.mark.parametrize("how", ["halved", "garbage"])
def test_damaged_server_state_is_named_and_stops_nothing_else(how, root, command):
    command(root, "token", "create", "analyst")
    damage(root / ".assetmatch/state.db", how)
    for args in (("token", "list"), ("prune", "--yes")):
        assert "state.db" in command(root, *args, code=1).error["message"]
    assert "not logged" in command(root, *QUERY).err


def test_what_a_newer_version_wrote_is_refused_whatever_its_layout_and_is_left_alone(root, command):
    space = Workspace.open(root)
    for shelf in shelves(root):
        path = shelf.open().path / "manifest.json"
        sound = path.read_bytes()
        path.write_text(json.dumps({"format": shelf.kind.format + 1, "parts": []}))
        assert rule(shelf.open) == "newer_format"
        assert "Upgrade assetmatch" in command(root, "prune", "--yes", "--days", 0, code=2).err
        if shelf.folder.name != "shop":
            assert rule(find, space, shelf.kind.name) == "newer_format"
            assert any("Upgrade assetmatch" in problem for problem in status(space).degraded)
        path.write_bytes(sound)

    command(root, "token", "create", "analyst")
    with closing(sqlite3.connect(root / ".assetmatch/state.db")) as database, database:
        database.execute("UPDATE state_format SET format = format + 1")
    assert command(root, "token", "list", code=1).error["rule"] == "newer_format"


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_a_clone_that_converts_line_ends_has_sound_releases_and_calibrations(root, tmp_path):
    def git(*args):
        settings = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "core.autocrlf=true"]
        subprocess.run(["git", *settings, *args], cwd=root, check=True, capture_output=True)

    git("init")
    git("add", "assetmatch.yaml", "calibrations", "releases")
    git("commit", "--no-gpg-sign", "-m", "Share")
    git("clone", ".", tmp_path / "clone")
    assert b"\r\n" in (tmp_path / "clone" / "assetmatch.yaml").read_bytes()
    shared = {key: checksum for key, checksum in artifacts(root).items() if ".assetmatch" not in key[0]}
    assert artifacts(tmp_path / "clone") == shared
