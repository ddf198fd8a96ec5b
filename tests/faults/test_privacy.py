"""With its models ready, nothing reaches for the network, and no library leaves an id or events behind."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path

import pytest

from assetmatch.search.models import load_encoder, load_reranker
from assetmatch.workspace.config import load_config
from tests.faults import stock
from tests.faults.traced import COMMAND, CutOff, needs_strace
from tests.faults.writing import slow

PROJECT = Path(__file__).parents[2]
SCREENSHOT = PROJECT / "tests/intake/examples/25_chat.png"
PACKAGES = tomllib.loads((PROJECT / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"][
    "root_packages"
]
LATE_HOST = """
import huggingface_hub.constants, onnxruntime, onnxruntime.datasets
import assetmatch.api

print(huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY)
for _ in range(1000):  # About one session in a hundred is reported.
    onnxruntime.InferenceSession(onnxruntime.datasets.get_example("sigmoid.onnx"))
"""


@pytest.fixture
def cut_off(tmp_path):
    return CutOff(tmp_path)


def with_models(root, settings=""):
    """Fetches the default ones, if need be, while there is still a network."""
    shutil.rmtree(root / "calibrations")
    path = root / "assetmatch.yaml"
    path.write_text(stock.CONFIG.replace('models: {encoder: "", reranker: ""}', settings))
    config = load_config(path)
    load_encoder(config), load_reranker(config)


def answers_of(printed):
    return [json.loads(line) for line in printed.splitlines()]


@needs_strace
def test_the_watch_sees_a_compiled_program_connect_and_a_file_left_at_home(cut_off, tmp_path):
    cut_off(tmp_path, "bash", "-c", "touch ~/id; (: > /dev/tcp/127.0.0.1/9) || true")
    assert "127.0.0.1" in cut_off.addresses[0]
    assert cut_off.files_at_home() == [Path("id")]


@needs_strace
def test_commands_keep_to_the_machine(root, cut_off):
    with_models(root)
    answers = answers_of(cut_off(root, COMMAND, "run", SCREENSHOT, "--text", stock.STAFF, "--json"))
    assert len(answers) > 1 and not any(answer["degraded"] for answer in answers)
    assert answers_of(cut_off(root, COMMAND, "query", "shop", stock.QUESTION, "--json"))[0]["rows"]
    cut_off(root, COMMAND, "ingest", "data.duckdb", "--profile")
    cut_off(root, COMMAND, "init", "--example", "tpch", "--workspace", "example")
    assert (cut_off.addresses, cut_off.files_at_home()) == ([], [])


@needs_strace
def test_the_library_and_the_server_keep_to_the_machine(root, cut_off):
    with_models(root)
    host = Path(__file__).with_name("host.py")
    seen = json.loads(cut_off(root, sys.executable, "-P", host, SCREENSHOT, stock.QUESTION))
    assert len(seen["degraded"]) > 1 and not any(seen["degraded"])
    assert seen["rows"] and "shop" in str(seen["listed"])
    assert (cut_off.addresses, cut_off.files_at_home(), seen["spans"]) == ([], [], [])


@slow
@needs_strace
def test_models_run_by_sentence_transformers_ask_the_hub_nothing_once_fetched(root, cut_off):
    with_models(root, "stages: {encoder: sentence-transformers, reranker: sentence-transformers}")
    (answer,) = answers_of(cut_off(root, COMMAND, "run", "--text", stock.STAFF, "--json"))
    assert answer["degraded"] == []
    assert (cut_off.addresses, cut_off.files_at_home()) == ([], [])


@pytest.mark.parametrize("package", PACKAGES)
def test_every_package_turns_telemetry_off_whatever_the_environment_says(package):
    switches = "ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY"
    code = f"import os, sys, {package}; print(*map(os.getenv, {switches}), 'onnxruntime' in sys.modules)"
    env = os.environ | dict.fromkeys(switches, "0")
    assert subprocess.check_output([sys.executable, "-c", code], env=env).split() == [b"1", b"1", b"False"]


@needs_strace
def test_a_host_that_imported_the_libraries_first_reports_nothing_more(cut_off, tmp_path):
    assert cut_off(tmp_path, sys.executable, "-c", LATE_HOST) == "True\n"
    queue = next(cut_off.home.rglob("onnxruntime.db"), None)
    if queue is None:
        pytest.skip("This onnxruntime has no telemetry.")
    with closing(sqlite3.connect(queue)) as events:
        payloads = [payload for (payload,) in events.execute("SELECT payload FROM events")]
    assert [payload for payload in payloads if b"ProcessInfo" not in payload] == []


def test_a_missing_ocr_model_is_not_downloaded(monkeypatch):
    from assetmatch.intake.formats import picture
    from assetmatch.workspace.config import Config
    from assetmatch.workspace.errors import BadInput

    monkeypatch.setattr(picture, "_engine", picture._engine.__wrapped__)
    monkeypatch.setattr(
        "rapidocr.utils.download_file.DownloadFile.run", lambda _: pytest.fail("Downloading.")
    )
    assert picture.read(SCREENSHOT, Config()).sheets[0].parts
    monkeypatch.setattr(picture, "files", lambda _: [])
    with pytest.raises(BadInput, match="install it again"):
        picture.read(SCREENSHOT, Config())
