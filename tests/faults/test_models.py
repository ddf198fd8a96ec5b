"""No network, and half a model. The hub is a closed port on loopback, and the caches are the test's own."""

import shutil
import socket
from pathlib import Path

import pytest

from assetmatch.workspace.folder import cache_folder
from tests.faults import forked, stock
from tests.faults.writing import slow

pytestmark = slow
NAME, COMMIT = "someone/encoder", "0" * 40
RUN = ("run", "--text", stock.STAFF)


@pytest.fixture
def offline(root, tmp_path):
    shutil.rmtree(root / "calibrations")
    (root / "assetmatch.yaml").write_text(stock.CONFIG.replace('encoder: ""', f"encoder: {NAME}", 1))
    shutil.copytree(cache_folder(), tmp_path / "cache", ignore=shutil.ignore_patterns("models"))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with forked.commands(
            HF_ENDPOINT=f"http://127.0.0.1:{closed.getsockname()[1]}",
            HF_HUB_CACHE=str(tmp_path / "hub"),
            ASSETMATCH_CACHE=str(tmp_path / "cache"),
        ) as command:
            yield command


def test_with_no_network_a_run_goes_by_words_and_says_so_without_starting_an_export(root, offline, tmp_path):
    (answer,) = offline(root, *RUN).lines
    (problem,) = answer["degraded"]
    assert "could not be reached" in problem and "Check the name and the network" in problem
    assert answer["plans"][0]["tables"] == ["hr.employees"]
    assert problem in offline(root, "status").lines[0]["degraded"]
    assert "It is degraded" in offline(root, "publish", "--approved-by", "data team", code=3).err
    assert offline(root, "query", "shop", stock.QUESTION).lines[0]["rows"]


def test_half_a_download_is_not_used_and_a_whole_one_needs_no_network(root, offline, tmp_path):
    from tools.gpu_check import untrained

    download = tmp_path / "hub" / f"models--{NAME.replace('/', '--')}"
    weights = Path(untrained(download / "snapshots" / COMMIT, ["salary"], layers=1), "model.safetensors")
    (download / "refs").mkdir()
    (download / "refs" / "main").write_text(COMMIT)
    whole = weights.read_bytes()
    weights.write_bytes(whole[: len(whole) // 2])
    (problem,) = offline(root, *RUN).lines[0]["degraded"]
    assert f"delete {download}" in problem and "words alone" in problem
    assert [path for path in (tmp_path / "cache" / "models").iterdir() if path.is_dir()] == []

    weights.write_bytes(whole)
    assert offline(root, *RUN).lines[0]["degraded"] == []
