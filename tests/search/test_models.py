import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from huggingface_hub import hf_hub_download
from hypothesis import example, given, settings
from hypothesis import strategies as st
from tokenizers import Tokenizer

from assetmatch.search import exported
from assetmatch.search.exported import sound_export
from assetmatch.search.hub import revision_of
from assetmatch.search.models import export_folder
from assetmatch.search.onnx import OnnxEncoder
from assetmatch.search.tokens import MAX_TOKENS, Tokens
from assetmatch.workspace.config import Config
from assetmatch.workspace.errors import Unavailable
from tools.gpu_check import untrained

NAME = Config().models.encoder
texts = st.lists(
    st.sampled_from([*"订单金额，（Ａ）_ \n7é𠮷", "order", " count", "userId" * 9]), max_size=60
).map("".join)


@pytest.fixture(scope="module")
def tokenizers():
    ours = Tokens(sound_export("encoder", NAME))
    theirs = Tokenizer.from_file(hf_hub_download(NAME, "tokenizer.json", revision=revision_of(NAME)))
    theirs.no_padding()
    theirs.enable_truncation(MAX_TOKENS)
    return ours, theirs


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.lists(texts, min_size=1, max_size=2))
@example(["a " * 100, "b " * 100])
def test_tokens_are_those_of_the_models_own_tokenizer(tokenizers, given_texts):
    ours, theirs = tokenizers
    expected = theirs.encode(*given_texts)
    assert ours.framed(*map(ours.ids, given_texts)) == (expected.ids, expected.type_ids)


def test_a_damaged_export_is_never_used_and_a_copied_one_is(tmp_path, monkeypatch):
    source, renewed = sound_export("encoder", NAME), []
    monkeypatch.setenv("ASSETMATCH_CACHE", str(tmp_path))
    monkeypatch.setattr(exported, "_export", lambda *args: renewed.append(args))
    folder = shutil.copytree(source, export_folder("encoder", NAME), copy_function=shutil.copy)
    sound_export("encoder", NAME)
    assert not renewed
    with (folder / "weights.bin").open("r+b") as file:
        file.seek(5_000_000)
        file.write(b"damage")
    sound_export("encoder", NAME)
    os.truncate(folder / "weights.bin", 100)
    sound_export("encoder", NAME)
    assert len(renewed) == 2


def test_a_model_with_another_tokenizer_exports_and_its_gpu_twin_agrees(tmp_path, monkeypatch):
    from assetmatch.search.pytorch import RoundedEncoder

    monkeypatch.setenv("ASSETMATCH_CACHE", str(tmp_path / "cache"))
    name = untrained(tmp_path / "model", ["order", "count", "customer"], layers=1)
    labels = ["order count", "customer"]
    cosines = (OnnxEncoder(name).encode(labels) * RoundedEncoder(name, "cpu").encode(labels)).sum(axis=1)
    assert cosines.min() > 0.9999
    os.truncate(Path(name, "model.safetensors"), 1000)
    with pytest.raises(Unavailable, match="holds the whole model"):
        RoundedEncoder(name, "cpu")


def test_looking_for_a_gpu_where_there_is_none_imports_no_torch():
    code = "import sys, assetmatch.search.gpu as g; sys.exit(g.gpu_encoder('x') or 'torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], env=os.environ | {"PATH": ""}).returncode == 0
