import numpy as np

from assetmatch.search.protocols import Floats


def unit(vectors: Floats) -> Floats:
    """Each row scaled to a length of 1."""
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9), np.float32)
