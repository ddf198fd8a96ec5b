import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from assetmatch.workspace import store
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


def test_reuse_reads_one_manifest_however_full_the_shelf_is(shelf, monkeypatch):
    for number in range(20):
        add(shelf, str(number))
    read, real = set(), store.read_manifest
    monkeypatch.setattr(
        store, "read_manifest", lambda folder, kind: read.add(folder.name) or real(folder, kind)
    )
    assert (shelf.reuse({"text": "new"}), shelf.reuse({"text": "0"}).id, read) == (None, "1", {"1"})


def test_the_id_of_a_deleted_artifact_is_not_given_again(shelf):
    add(shelf, "one")
    shutil.rmtree(add(shelf, "two").path)
    assert add(shelf, "three").id == "3"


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
