"""The tuned path: models exported once to int8 ONNX, in the user's cache folder."""

import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import onnxruntime
from filelock import FileLock
from tokenizers import Tokenizer

from assetmatch.search.models import export_folder
from assetmatch.search.protocols import Floats
from assetmatch.search.unit import unit
from assetmatch.workspace.errors import Unavailable

MODEL_FILE, TOKENIZER_FILE = "model.onnx", "tokenizer.json"
_MAX_TOKENS = 128
_TOKENS_A_BATCH = 512


class Session:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        # Inputs are small, so whole batches side by side use the cores better than threads within one.
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        self._model = onnxruntime.InferenceSession(folder / MODEL_FILE, options, ["CPUExecutionProvider"])
        self._inputs = [entry.name for entry in self._model.get_inputs()]
        self._pool = ThreadPoolExecutor(os.cpu_count())

    def run(self, texts: Sequence[str] | Sequence[tuple[str, str]]) -> Floats:
        encoded = [self._tokenizer.encode(*([text] if isinstance(text, str) else text)) for text in texts]
        by_length = defaultdict(list)
        for row, encoding in enumerate(encoded):
            by_length[len(encoding)].append(row)
        batches = [
            rows[start : start + _TOKENS_A_BATCH // length]
            for length, rows in by_length.items()
            for start in range(0, len(rows), _TOKENS_A_BATCH // length)
        ]

        def forward(rows: list[int]) -> Floats:
            feeds = {
                "ids": [encoded[row].ids for row in rows],
                "types": [encoded[row].type_ids for row in rows],
            }
            output: Floats = self._model.run(None, {k: np.array(feeds[k], np.int64) for k in self._inputs})[0]
            return output

        outputs = np.concatenate(list(self._pool.map(forward, batches)))
        return outputs[np.argsort([row for rows in batches for row in rows])]


def _open(kind: str, name: str) -> Session:
    folder = export_folder(kind, name)
    try:
        if not folder.exists():
            _export(kind, name, folder)
        return Session(folder)
    except Unavailable:
        raise
    except Exception as error:  # onnxruntime and tokenizers share no narrower base class
        raise Unavailable(
            "model_unavailable", f"The {kind} {name} would not load ({error}). Delete {folder} to renew it."
        ) from error


def _export(kind: str, name: str, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"), tempfile.TemporaryDirectory(dir=folder.parent) as holder:
        if folder.exists():
            return
        aside = Path(holder, "model")
        aside.mkdir()
        command = [sys.executable, "-P", "-m", "assetmatch.search.export", kind, name, str(aside)]
        child = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
        if child.returncode:
            lines = child.stderr.strip().splitlines() or [f"exit {child.returncode}"]
            cause = next((line for line in reversed(lines) if re.match(r"[\w.]+Error: ", line)), lines[-1])
            raise Unavailable("model_unavailable", f"The {kind} {name} could not be had ({cause[:200]}).")
        aside.rename(folder)


class OnnxEncoder:
    def __init__(self, name: str) -> None:
        self._session = _open("encoder", name)

    def encode(self, texts: Sequence[str]) -> Floats:
        return unit(self._session.run(texts))


class OnnxReranker:
    def __init__(self, name: str) -> None:
        self._session = _open("reranker", name)

    def score(self, query: str, documents: Sequence[str]) -> Floats:
        return self._session.run([(query, document) for document in documents])[:, 0]
