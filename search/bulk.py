"""Encoding a catalog's worth of texts, wherever that is quickest."""

from collections.abc import Iterator, Sequence

from assetmatch.search.gpu import gpu_encoder
from assetmatch.search.models import load_encoder
from assetmatch.search.protocols import Floats
from assetmatch.workspace.config import Config

WORTH_A_GPU = 10_000
"""A laptop encodes this many labels in about the time that torch takes to start."""


def encode_chunks(config: Config, chunks: Sequence[Sequence[str]]) -> Iterator[Floats]:
    """Each chunk's vectors, in order, as soon as they are ready."""
    many = config.stages.encoder == "onnx" and sum(map(len, chunks)) >= WORTH_A_GPU
    gpu = gpu_encoder(config.models.encoder) if many else None
    for chunk in chunks:
        vectors = gpu(chunk) if gpu else None
        if vectors is None:
            gpu, vectors = None, load_encoder(config).encode(chunk)
        yield vectors
