"""What an earlier version stored opens whole, whatever became of the index's format and the weights."""

import json
import shutil

import pytest

from assetmatch.api import ready
from assetmatch.api.status import status
from assetmatch.matcher.judges import evidence
from assetmatch.workspace.folder import CALIBRATION, Workspace
from tests.faults import fixture, stock
from tests.faults.writing import artifacts
from tests.shop import gold


def as_before(now, then):
    """`now`, without the keys that have been added since."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_before(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_before, now, then))
    return now


@pytest.mark.parametrize("archive", sorted(fixture.FOLDER.glob("*.zip")), ids=lambda path: path.stem)
def test_a_workspace_of_a_released_version_opens_whole_and_work_goes_on(archive, tmp_path, command):
    shutil.unpack_archive(archive, tmp_path)
    stock.make_warehouse(tmp_path)
    record, stored = json.loads((tmp_path / fixture.RECORD).read_bytes()), artifacts(tmp_path)
    assert command(tmp_path, "status").lines[0]["degraded"] == []
    for args, printed in record["printed"]:
        assert as_before(command(tmp_path, *args).lines, printed) == printed, args
    assert command(tmp_path, "query", "shop", stock.QUESTION).lines[0]["rows"] == record["rows"]

    # The index is rebuilt, and kappa measured again on the stored gold, if this version needs that.
    shutil.rmtree(tmp_path / "gold")
    (resumed,) = command(tmp_path, "resume", "3", "add hire date").lines
    assert [wanted["name"] for wanted in resumed["wanted"]] == ["full name", "salary", "hire date"]
    assert resumed["judge"]["gold"] == "shop.jsonl"
    assert command(tmp_path, "publish", "2").lines[0]["release"] == "2"
    assert command(tmp_path, "publish", "--model", "shop").lines[0]["version"] == "2"
    with fixture.serving(tmp_path, record["token"]) as ask:
        for path, reply in record["served"].items():
            assert as_before(ask(path), reply) == reply, path
    assert stored.items() <= artifacts(tmp_path).items()


def test_an_upgrade_measures_kappa_again_so_a_judge_that_failed_stays_failed(root, command, monkeypatch):
    stock.write_lines(root / "wrong.jsonl", [{**one, "tables": ["hr.employees"]} for one in gold()[:50]])
    command(root, "calibrate", "wrong.jsonl", code=3)
    monkeypatch.setattr(evidence, "RULES", evidence.RULES + 1)
    space = Workspace.open(root)
    assert any("The judge has changed" in advice for advice in status(space).advice)
    standing = ready.index(space).standing
    assert (standing.state, standing.note.gold) == ("unreviewed", "wrong.jsonl")
    assert space.shelf(CALIBRATION).ids() == ["1", "2", "3"]
