"""Encoding a catalog's worth of texts, wherever that is quickest."""

from collections.abc import Iterator, Sequence
from functools import partial

from assetmatch.search.gpu import gpu_encoder
from assetmatch.search.models import load_encoder
from assetmatch.search.protocols import Floats
from assetmatch.workspace.cluster import spread
from assetmatch.workspace.config import Config

WORTH_A_GPU = 10_000
"""A laptop encodes this many labels in about the time that torch takes to start."""
WORTH_A_CLUSTER = 2_000
"""One core encodes this many in about the time that a worker takes to load the model."""


def encode_chunks(config: Config, chunks: Sequence[Sequence[str]]) -> Iterator[Floats]:
    """Each chunk's vectors, in order, as soon as they are ready."""
    if config.scale.dask_url_env and sum(map(len, chunks)) >= WORTH_A_CLUSTER:
        yield from spread(config.scale, partial(_encode, config), chunks)
        return
    many = config.stages.encoder == "onnx" and sum(map(len, chunks)) >= WORTH_A_GPU
    gpu = gpu_encoder(config.models.encoder) if many else None
    for chunk in chunks:
        vectors = gpu(chunk) if gpu else None
        if vectors is None:
            gpu, vectors = None, _encode(config, chunk)
        yield vectors


def _encode(config: Config, texts: Sequence[str]) -> Floats:
    return load_encoder(config).encode(texts)
