"""An index's vectors. Words and main names are encoded; other labels and whole tables are sums of those."""

from pathlib import Path
from typing import Any

import numpy as np

from assetmatch.matcher.index import layout as files
from assetmatch.matcher.index.layout import Layout
from assetmatch.matcher.index.ragged import Array, Ragged
from assetmatch.search.protocols import Floats
from assetmatch.search.unit import unit
from assetmatch.workspace.config import Config
from assetmatch.workspace.plugins import load_plugin

_BY_ROLE = np.array([3, 1, 0.5, 0.5], np.float32)
_BLOCK = 4096
"""Rows summed at once, so that memory is not taken for every label in single precision."""


def write_vectors(
    folder: Path, layout: Layout, encoded: Array, words: Floats, names: Array, kinds: Floats, config: Config
) -> None:
    """`names` are the vectors of the labels `encoded`. It fills in each label's likeness to the `kinds`."""
    count = len(layout.label_words)
    summed = np.setdiff1d(np.arange(count), encoded, assume_unique=True)
    parts = layout.label_words.matrix(len(words), layout.word_weight[layout.label_words.values])[summed]
    labels = np.empty((count, words.shape[1]), np.float16)
    labels[encoded] = names
    lengths = np.empty(len(summed), np.float32)
    for block in _blocks(len(summed)):
        sums = parts[block] @ words
        lengths[block] = np.maximum(np.sqrt(np.einsum("ij,ij->i", sums, sums)), 1e-9)
        sums /= lengths[block, None]
        labels[summed[block]], layout.label_kinds[summed[block]] = sums, sums @ kinds.T
    np.save(folder / files.LABEL_VECTORS, labels)
    del labels

    weights = _BY_ROLE[layout.slot_role] * layout.label_weight[layout.slot_label]
    slots = Ragged(layout.slot_offsets, layout.slot_label).matrix(count, weights).tocsc()
    tables = slots[:, summed].multiply(1 / lengths).tocsr() @ parts @ words
    by_name = slots[:, encoded]
    for block in _blocks(len(encoded), 16 * _BLOCK):
        vectors = names[block].astype(np.float32)
        layout.label_kinds[encoded[block]] = vectors @ kinds.T
        tables += by_name[:, block].tocsr() @ vectors
    for name, rows in ((files.WORD_VECTORS, words), (files.TABLE_VECTORS, unit(tables))):
        (folder / name).mkdir()
        load_plugin("vector_index", config.stages.vector_index).build(rows, folder / name)


def _blocks(count: int, size: int = _BLOCK) -> list[Any]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
