"""The default vector index: exact search in faiss."""

from pathlib import Path
from typing import Any, Self

import faiss
import numpy as np

from assetmatch.search.half import widened
from assetmatch.search.protocols import Floats, Ints

_FILE = "vectors.faiss"


class FaissIndex:
    def __init__(self, index: Any) -> None:
        self._index = index
        codes = faiss.rev_swig_ptr(index.codes.data(), index.codes.size())
        self._halves = codes.view(np.float16).reshape(index.ntotal, index.d)

    @classmethod
    def build(cls, vectors: Floats, folder: Path) -> None:
        # Half precision halves the memory that a search reads, which is what limits its speed.
        kind = faiss.ScalarQuantizer.QT_fp16
        index = faiss.IndexScalarQuantizer(vectors.shape[1], kind, faiss.METRIC_INNER_PRODUCT)
        index.add(vectors)
        # Through bytes, since faiss cannot open a path with Chinese in it on Windows.
        faiss.serialize_index(index).tofile(folder / _FILE)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(faiss.deserialize_index(np.fromfile(folder / _FILE, np.uint8)))

    def nearest(self, query: Floats, count: int) -> tuple[Floats, Ints]:
        # One query gains nothing from threads, and their waiting takes a core from the encoder.
        faiss.omp_set_num_threads(1)
        cosines, rows = self._index.search(query[None], min(count, self._index.ntotal))
        return cosines[0], rows[0]

    def vectors(self, rows: Ints) -> Floats:
        return widened(self._halves[rows])
