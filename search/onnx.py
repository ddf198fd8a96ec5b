"""The tuned path: models run as int8 ONNX, on every core."""

import os
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
import onnxruntime

from assetmatch.search.exported import sound_export
from assetmatch.search.models import export_folder
from assetmatch.search.protocols import Floats, Ints
from assetmatch.search.tokens import Tokens
from assetmatch.search.tuning import tuning_of
from assetmatch.search.unit import unit
from assetmatch.workspace.errors import Unavailable

MODEL_FILE = "model.onnx"
_TOKENS_A_BATCH = 512


class Session:
    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        # Inputs are small, so whole batches side by side use the cores better than threads within one.
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        # The export has done that.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        self.tokens = Tokens(folder)
        self._model = onnxruntime.InferenceSession(folder / MODEL_FILE, options, ["CPUExecutionProvider"])
        self._inputs = [entry.name for entry in self._model.get_inputs()]

    def forward(self, **feeds: Floats | Ints) -> Floats:
        output: Floats = self._model.run(None, {name: feeds[name] for name in self._inputs})[0]
        return output

    def run(self, texts: Sequence[str] | Sequence[tuple[str, str]]) -> Floats:
        parts = ([text] if isinstance(text, str) else text for text in texts)
        inputs = [self.tokens.framed(*map(self.tokens.ids, each)) for each in parts]
        by_length = defaultdict(list)
        for row, (ids, _) in enumerate(inputs):
            by_length[len(ids)].append(row)
        batches = [
            rows[start : start + _TOKENS_A_BATCH // length]
            for length, rows in by_length.items()
            for start in range(0, len(rows), _TOKENS_A_BATCH // length)
        ]

        def forward(rows: list[int]) -> Floats:
            # One row alone is summed in another order, and so rounded differently, than among others.
            padded = rows * 2 if len(rows) == 1 else rows
            ids, types = np.array([inputs[row] for row in padded], np.int64).swapaxes(0, 1).copy()
            return self.forward(ids=ids, types=types)[: len(rows)]

        each = _pool(os.getpid()).map if len(batches) > 1 else map
        outputs = np.concatenate(list(each(forward, batches)))
        return outputs[np.argsort([row for rows in batches for row in rows])]


@cache
def _pool(process: int) -> ThreadPoolExecutor:
    """One for each process, since threads do not survive a fork."""
    return ThreadPoolExecutor(os.cpu_count())


def _open(kind: str, name: str) -> Session:
    try:
        return Session(sound_export(kind, name))
    except Unavailable:
        raise
    except Exception as error:  # onnxruntime and the tokenizers share no narrower base class
        way_on = "Check the disk" if isinstance(error, OSError) else f"Delete {export_folder(kind, name)}"
        raise Unavailable(
            "model_unavailable", f"The {kind} {name} would not load ({error}). {way_on}, and try again."
        ) from error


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


class OnnxReader:
    def __init__(self, name: str) -> None:
        self._session = _open("reranker", name)
        self.tokens = lru_cache(maxsize=1 << 15)(self._session.tokens.ids)

    def read(self, ids: Ints, marks: Floats) -> Floats:
        logits: Floats = self._session.forward(ids=ids[None], marks=marks[None])[0]
        return logits


def open_reranker(name: str) -> OnnxReader | OnnxReranker:
    return OnnxReader(name) if tuning_of(name) else OnnxReranker(name)
