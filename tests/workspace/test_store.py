import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from assetmatch.workspace.errors import BadInput
from assetmatch.workspace.folder import DRAFT, Workspace


@pytest.fixture
def shelf(tmp_path):
    return Workspace.open(tmp_path).shelf(DRAFT)


def add(shelf, text, **options):
    return shelf.add(lambda folder: (folder / "a.txt").write_text(text), {"text": text}, **options)


def test_unchanged_inputs_reuse_an_artifact_and_move_the_pointer(shelf):
    first, second = add(shelf, "one"), add(shelf, "two")
    assert (first.id, second.id, shelf.open().id) == ("1", "2", "2")
    assert shelf.reuse({"text": "one"}).id == shelf.open().id == "1"
    assert shelf.reuse({"text": "three"}) is None


def test_degraded_output_is_never_reused(shelf):
    add(shelf, "one", degraded=["No model."])
    assert shelf.reuse({"text": "one"}) is None


def test_a_failed_write_leaves_nothing(shelf):
    with pytest.raises(ZeroDivisionError):
        shelf.add(lambda folder: (folder / "a.txt").write_text("half") / 0, {})
    assert [path for path in shelf.folder.rglob("*") if path.is_file()] == []


def test_writers_at_once_get_different_numbers(shelf):
    with ThreadPoolExecutor(8) as pool:
        made = list(pool.map(lambda n: add(shelf, str(n)), range(16)))
    assert [(shelf.open(each.id).path / "a.txt").read_text() for each in made] == [str(n) for n in range(16)]


@pytest.mark.parametrize("name", ["a.txt", "manifest.json"])
def test_a_changed_file_is_refused_and_not_reused(shelf, name):
    path = add(shelf, "one", summary={"tables": 1}).path / name
    path.write_text(path.read_text().replace("one", "eno").replace('"tables": 1', '"tables": 2'))
    with pytest.raises(BadInput, match="was changed"):
        shelf.open()
    assert shelf.reuse({"text": "one"}) is None


def test_an_artifact_from_a_newer_version_says_to_upgrade(shelf):
    path = add(shelf, "one").path / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | {"format": 99}))
    with pytest.raises(BadInput, match="Upgrade"):
        shelf.open()


def test_an_id_cannot_be_a_path(shelf):
    add(shelf, "one")
    with pytest.raises(BadInput, match="has no draft"):
        shelf.open("../draft/1")
