"""Which commit of a model is loaded, and when the hub is asked. No test here uses the network."""

import re
from pathlib import Path

import pytest

from assetmatch.search import hub
from assetmatch.search.hub import load_pretrained, revision_of
from assetmatch.search.models import export_folder, recipe
from assetmatch.workspace.config import Config
from tools.gpu_check import untrained

DEFAULTS = Config().models


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ASSETMATCH_CACHE", str(tmp_path / "cache"))


def test_the_default_models_are_pinned_and_a_users_own_are_not(tmp_path, monkeypatch):
    for name in (DEFAULTS.encoder, DEFAULTS.reranker):
        assert re.fullmatch("[0-9a-f]{40}", revision_of(name))
        assert revision_of(Path(name).name) == revision_of(name)
        assert revision_of(f"someone/{Path(name).name}") is None
    monkeypatch.chdir(tmp_path)
    Path(DEFAULTS.encoder).mkdir(parents=True)
    assert revision_of(DEFAULTS.encoder) is None


def test_exports_and_indexes_from_before_the_pins_are_still_used():
    assert export_folder("encoder", DEFAULTS.encoder).name.endswith("-20167a9d549b")
    assert recipe(Config(), "encoder") == f"{DEFAULTS.encoder} onnx int8-per-token-1"


def test_the_pinned_commit_is_loaded_though_the_main_branch_has_moved(tmp_path, monkeypatch):
    from sentence_transformers import SentenceTransformer

    pinned, newer, download = "1" * 40, "2" * 40, tmp_path / "hub" / "models--someone--encoder"
    untrained(download / "snapshots" / pinned, ["salary"], layers=1)
    untrained(download / "snapshots" / newer, ["salary"], layers=2)
    (download / "refs").mkdir()
    (download / "refs" / "main").write_text(newer)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)

    def layers():
        model = load_pretrained(SentenceTransformer, "someone/encoder", cache_folder=str(download.parent))
        return model[0].auto_model.config.num_hidden_layers

    assert layers() == 2
    monkeypatch.setitem(hub.REVISIONS, "someone/encoder", pinned)
    assert layers() == 1


def test_the_hub_is_asked_until_a_load_has_been_whole_and_again_if_its_files_go():
    asked, files = [], set()

    def load(name, revision, local_files_only=False):
        asked.append(not local_files_only)
        if not local_files_only and len(asked) > 1:
            files.add(name)
        if name not in files:
            raise OSError("The download was cut off.")

    with pytest.raises(OSError):
        load_pretrained(load, "someone/encoder")
    for _ in range(3):
        load_pretrained(load, "someone/encoder")
    assert asked == [True, True, False, False]
    files.clear()
    load_pretrained(load, "someone/encoder")
    assert asked[4:] == [False, True]
