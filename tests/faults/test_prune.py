import os
from dataclasses import replace

import pytest

from assetmatch.api import drafts
from assetmatch.api.desk import conversations
from assetmatch.api.pruning import prune
from assetmatch.api.users import User
from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import CANDIDATES, CATALOG, DRAFT, HISTORY, INDEX, RUN, Workspace
from tests.faults import stock
from tests.faults.writing import LONG_AGO, artifacts


def age(root):
    for path in root.glob(".assetmatch/*/[0-9]*"):
        os.utime(path, LONG_AGO)


def add(space, kind, **facts):
    mark = os.urandom(4).hex()
    return space.shelf(kind).add(lambda to: (to / "mark").write_text(mark), {"mark": mark}, summary=facts).id


def gone(space, days=30):
    return {(one.kind, one.id) for one in prune(space, days, delete=True).artifacts}


@pytest.fixture
def moved_on(root):
    """Nothing of the stock is current or recent any more."""
    space = Workspace.open(root)
    for kind in (CATALOG, HISTORY, INDEX, DRAFT, CANDIDATES, RUN):
        add(space, kind)
    age(root)
    return space


def test_by_default_it_only_lists_and_only_what_is_a_month_old(root, command):
    for text in ("alpha", "beta"):
        command(root, "parse", "--text", text)
    before = artifacts(root)
    assert command(root, "prune", "--yes").lines[0]["artifacts"] == []
    age(root)
    (listed,) = command(root, "prune").lines
    assert [(one["kind"], one["id"]) for one in listed["artifacts"]] == [("draft", "3")]
    assert artifacts(root) == before
    assert command(root, "prune", "--yes").lines == [listed | {"deleted": True}]
    assert before.keys() - artifacts(root).keys() == {(".assetmatch/draft", "3")}


def test_a_release_keeps_its_run_and_feedback_keeps_all_that_led_to_it(moved_on):
    assert gone(moved_on) == set()
    assert prune(moved_on).kept["run"] == {"current": 1, "feedback": 1, "cited": 2}


@pytest.mark.parametrize(
    ("citing", "kept"),
    [
        ("releases/runs", {"run", "draft", "index", "history", "catalog"}),
        ("releases/models", {"catalog"}),
        ("calibrations", {"history", "catalog"}),
        (None, set()),
    ],
)
def test_what_a_release_or_a_calibration_cites_is_kept_and_no_more(moved_on, citing, kept, tmp_path):
    for name in {"releases/runs", "releases/models", "calibrations", ".assetmatch/run/3"} - {citing}:
        (moved_on.root / name).rename(tmp_path / name.replace("/", "-"))
    gone(moved_on)
    left = {folder for folder, id in artifacts(moved_on.root) if id == "1" and ".assetmatch" in folder}
    assert left == {f".assetmatch/{kind}" for kind in kept}


def test_what_a_conversation_cites_is_kept(tmp_path):
    space = replace(Workspace.open(tmp_path), served=True)
    cited, uncited = add(space, DRAFT), add(space, DRAFT)
    run = add(space, RUN, draft=add(space, DRAFT))
    add(space, RUN), add(space, DRAFT)
    conversation = conversations.Conversation("c", "title", cited, run=run, judged=True)
    conversations.save(space, User("analyst", "analyst"), conversation)
    age(tmp_path)
    assert gone(space) == {("draft", uncited)}


def test_what_a_process_has_open_is_kept_with_all_that_it_cites(tmp_path, command):
    space = Workspace.open(tmp_path)
    add(space, INDEX, catalog=add(space, CATALOG))
    reading = space.shelf(INDEX).open()
    add(space, INDEX, catalog=add(space, CATALOG))
    age(tmp_path)
    (done,) = command(tmp_path, "prune", "--yes").lines
    assert (done["artifacts"], done["kept"]["index"]) == ([], {"current": 1, "in use": 1})
    del reading
    assert gone(space) == {("index", "1"), ("catalog", "1")}


def test_a_write_under_way_is_left_alone(tmp_path, command):
    def write(folder):
        (folder / "first").write_text("1")
        assert command(tmp_path, "prune", "--yes", "--days", 0).lines[0]["leftovers"] == []
        command(tmp_path, "parse", "--text", stock.STAFF)

    assert list(Workspace.open(tmp_path).shelf(DRAFT).add(write, {}).manifest.files) == ["first"]


def test_what_a_stage_has_just_made_or_reused_waits_for_the_next_stage(tmp_path):
    space = Workspace.open(tmp_path)
    for text in ("alpha", "beta", "gamma", "delta"):
        drafts.parse(space, [], [text])
    age(tmp_path)
    for text in ("alpha", "epsilon"):
        drafts.parse(space, [], [text])
    assert gone(space, days=0) == {("draft", "2"), ("draft", "3")}
    assert drafts.parse(space, [], ["beta"]).draft.id == "6"


def test_a_release_that_cannot_be_read_stops_it_and_a_damaged_run_is_left(moved_on):
    damaged = add(moved_on, RUN)
    add(moved_on, RUN)
    (moved_on.state / "run" / damaged / "manifest.json").write_text("{")
    age(moved_on.root)
    assert prune(moved_on).kept["run"]["damaged"] == 1
    (moved_on.root / "releases/runs/1/manifest.json").write_text("{")
    before = moved_on.shelf(RUN).ids()
    with pytest.raises(BadInput, match="Restore it"):
        gone(moved_on)
    assert moved_on.shelf(RUN).ids() == before


def test_in_a_folder_that_is_no_workspace_it_writes_nothing(tmp_path):
    assert gone(Workspace.open(tmp_path), days=0) == set()
    assert list(tmp_path.iterdir()) == []
