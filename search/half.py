"""Vectors to half precision and back. faiss gives the same bits as numpy, eight times as fast."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from assetmatch.search.protocols import Floats

Halves = NDArray[np.float16]


def halved(vectors: Floats) -> Halves:
    halves: Halves = _coder(vectors.shape[1]).compute_codes(vectors).view(np.float16)
    return halves


def widened(halves: Halves) -> Floats:
    vectors: Floats = _coder(halves.shape[1]).decode(halves.view(np.uint8))
    return vectors


def _coder(size: int) -> Any:
    import faiss

    # The setting is each thread's own. More would gain nothing, and their waiting would take a core.
    faiss.omp_set_num_threads(1)
    return faiss.ScalarQuantizer(size, faiss.ScalarQuantizer.QT_fp16)
