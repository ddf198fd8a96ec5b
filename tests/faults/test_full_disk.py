"""A disk that really fills: `.ci/faults` mounts a small one."""

import os
import shutil
from pathlib import Path
from random import Random

import pytest

from assetmatch.workspace.errors import DiskFull
from assetmatch.workspace.folder import DRAFT, Workspace
from tests.faults.writing import THOROUGH, WRITERS, Writer

SMALL_DISK = os.environ.get("ASSETMATCH_TEST_SMALL_DISK")
PAGE = 4096


@pytest.fixture
def disk():
    if not SMALL_DISK:
        pytest.skip("needs the small disk of .ci/faults")
    folder = Path(SMALL_DISK, os.environ.get("PYTEST_XDIST_WORKER", "gw0"))
    yield folder
    (folder / "ballast").unlink(missing_ok=True)


def fill(disk, pages_left):
    with (disk / "ballast").open("wb") as file:
        os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(disk).free - pages_left * PAGE)


def pages(root):
    return sum(-(-path.stat().st_size // PAGE) for path in root.rglob("*") if path.is_file())


@pytest.mark.parametrize("name", [name for name in WRITERS if name != "prune"])
def test_a_command_says_that_the_disk_is_full_and_works_once_there_is_room(name, disk, root, command):
    writer = Writer(name, root, command)
    needed = max(1, pages(root.with_name("finished")) - pages(root))
    for room in Random(name).sample(range(needed), min(needed, max(1, THOROUGH // 2))):
        print(room, "of", needed, "pages")
        copy = writer.copy(disk / "workspace")
        (disk / "tmp").mkdir(exist_ok=True)
        fill(disk, room)
        done = command(copy, *writer.args, code=None, env={"TMPDIR": str(disk / "tmp")})
        assert "disk is full" in done.err or "No space left" in done.err
        (disk / "ballast").unlink()
        # A query that cannot be logged is still answered, and its file has that warning.
        if (name, done.code) != ("query", 0):
            assert done.code == 1
            writer.check_nothing_is_lost_or_half_written(copy)
        writer.check_it_works_again(copy)


def test_on_a_full_disk_readers_work_and_prune_makes_room(disk, root, command):
    copy = Writer("prune", root, command).copy(disk / "workspace")
    fill(disk, 0)
    for args in (["status"], ["show", "1"], ["search", "salary"]):
        command(copy, *args)
    assert command(copy, "prune", "--yes").lines[0]["artifacts"]
    assert shutil.disk_usage(disk).free > 0


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_write_that_finds_no_room_is_named_and_leaves_no_artifact(tmp_path):
    shelf = Workspace.open(tmp_path).shelf(DRAFT)
    with pytest.raises(DiskFull, match="assetmatch prune"):
        shelf.add(lambda folder: Path("/dev/full").write_text("x"), {})
    assert shelf.ids() == shelf.leftovers() == []
