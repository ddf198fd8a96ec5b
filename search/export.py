"""Exports a model to int8 ONNX. It runs as a child process, so that commands never import torch.

python -m assetmatch.search.export encoder|reranker MODEL FOLDER
"""

import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
import torch
from sentence_transformers import CrossEncoder, SentenceTransformer
from transformers import AutoTokenizer

from assetmatch.search.export_tokens import write_tokenizer
from assetmatch.search.hub import load_pretrained
from assetmatch.search.onnx import MODEL_FILE, Session
from assetmatch.search.quantise import quantise
from assetmatch.search.tuned import merged
from assetmatch.search.tuning import tuning_of
from assetmatch.search.unit import unit

_PROBES = [
    "支付金额",
    "order count",
    "customer",
    "最近7日各城市的下单人数",
    "Which sellers shipped late in May?",
]
_PAIRS = [(query, text) for query in _PROBES[-2:] for text in _PROBES]
_SAMPLE = {"ids": torch.ones((2, 7), dtype=torch.long), "types": torch.zeros((2, 7), dtype=torch.long)}
_LEAST_AGREEMENT = 0.97
_EAGER = {"attn_implementation": "eager"}


class _Traced(torch.nn.Module):
    """Takes no attention mask: texts are batched by length, so there is never padding."""

    def __init__(self, model: Any, output: str) -> None:
        super().__init__()
        self.model, self.output = model, output

    def forward(self, ids: torch.Tensor, types: torch.Tensor) -> Any:
        features = {"input_ids": ids, "token_type_ids": types, "attention_mask": torch.ones_like(ids)}
        result = self.model(**features) if self.output == "logits" else self.model(features)
        return result[self.output]


def _write(model: torch.nn.Module, sample: dict[str, torch.Tensor], tokenizer: Any, folder: Path) -> None:
    path = folder / "plain.onnx"
    torch.onnx.export(
        model.eval(),
        tuple(sample.values()),
        str(path),
        input_names=list(sample),
        output_names=["output"],
        dynamic_axes={name: {0: "texts", 1: "tokens"} for name in sample},
        opset_version=17,
        dynamo=False,
    )
    graph = onnx.load(path)
    quantise(graph)
    onnx.save(graph, path)
    _optimise(path, folder / MODEL_FILE)
    path.unlink()
    write_tokenizer(tokenizer.backend_tokenizer, folder)


def _optimise(plain: Path, path: Path) -> None:
    """Fuses the graph now, not at each start. The weights get a file of their own, which onnxruntime maps
    into memory, so that only the rows of the vocabulary that are used are read.
    """
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_EXTENDED
    options.optimized_model_filepath = str(path)
    options.add_session_config_entry("session.optimized_model_external_initializers_file_name", "weights.bin")
    onnxruntime.InferenceSession(plain, options, ["CPUExecutionProvider"])


def export_encoder(name: str, folder: Path) -> float:
    """Returns the lowest cosine between the export's vectors and the original's."""
    model = load_pretrained(SentenceTransformer, name, device="cpu", model_kwargs=_EAGER)
    expected = np.asarray(model.encode(_PROBES, normalize_embeddings=True))
    _write(_Traced(model, "sentence_embedding"), _SAMPLE, model.tokenizer, folder)
    return float((unit(Session(folder).run(_PROBES)) * expected).sum(axis=1).min())


def export_reranker(name: str, folder: Path) -> float:
    """Returns the correlation between the export's scores and the original's."""
    model = load_pretrained(CrossEncoder, name, device="cpu", model_kwargs=_EAGER)
    expected = model.predict(_PAIRS, activation_fn=torch.nn.Identity())
    _write(_Traced(model.model, "logits"), _SAMPLE, model.tokenizer, folder)
    return float(np.corrcoef(Session(folder).run(_PAIRS)[:, 0], expected)[0, 1])


def export_reader(name: str, folder: Path) -> float:
    """Returns the correlation between the export's logits and the tuned model's."""
    model, tokenizer = merged(name), load_pretrained(AutoTokenizer.from_pretrained, name)
    ids = torch.tensor([tokenizer(_PROBES[-1], " ".join(_PROBES))["input_ids"]])
    marks = torch.eye(ids.shape[1], model.marks.in_features)[None]
    expected = model(ids, marks).detach().numpy()
    _write(model, {"ids": ids, "marks": marks}, tokenizer, folder)
    found = Session(folder).forward(ids=ids.numpy(), marks=marks.numpy())
    return float(np.corrcoef(found.ravel(), expected.ravel())[0, 1])


if __name__ == "__main__":
    kind, name, folder = sys.argv[1:]
    export = export_encoder if kind == "encoder" else export_reader if tuning_of(name) else export_reranker
    agreement = export(name, Path(folder))
    if not agreement >= _LEAST_AGREEMENT:
        sys.exit(f"its int8 export agrees with it only to {agreement:.3f}")
    print(f"agreement {agreement:.4f}")
