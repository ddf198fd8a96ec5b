"""An index's vectors. Words and main names are encoded; other labels and whole tables are sums of those."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from assetmatch.matcher.index import layout as files
from assetmatch.matcher.index.layout import Layout
from assetmatch.matcher.index.ragged import Array, Ragged
from assetmatch.search.half import Halves, halved, widened
from assetmatch.search.protocols import Floats
from assetmatch.search.unit import unit
from assetmatch.workspace.config import Config
from assetmatch.workspace.plugins import load_plugin

_BY_ROLE = np.array([3, 1, 0.5, 0.5], np.float32)
_BLOCK = 4096
"""Rows summed at once, so that memory is not taken for every label in single precision."""


def write_vectors(
    folder: Path, layout: Layout, encoded: Array, words: Floats, names: Halves, kinds: Floats, config: Config
) -> None:
    """`names` are the vectors of the labels `encoded`. It fills in each label's likeness to the `kinds`."""
    count = len(layout.label_words)
    summed = np.setdiff1d(np.arange(count), encoded, assume_unique=True)
    parts = layout.label_words.matrix(len(words), layout.word_weight[layout.label_words.values])[summed]
    weights = _BY_ROLE[layout.slot_role] * layout.label_weight[layout.slot_label]
    slots = Ragged(layout.slot_offsets, layout.slot_label).matrix(count, weights).tocsc()

    def write_labels() -> Floats:
        """Returns what the summed ones add to each table."""
        labels, lengths = np.empty((count, words.shape[1]), np.float16), np.empty(len(summed), np.float32)
        labels[encoded] = names
        for block in _blocks(len(summed), _BLOCK):
            sums = parts[block] @ words
            lengths[block] = np.maximum(np.sqrt(np.einsum("ij,ij->i", sums, sums)), 1e-9)
            sums /= lengths[block, None]
            labels[summed[block]], layout.label_kinds[summed[block]] = halved(sums), sums @ kinds.T
        np.save(folder / files.LABEL_VECTORS, labels)
        added: Floats = slots[:, summed].multiply(1 / lengths).tocsr() @ parts @ words
        return added

    with ThreadPoolExecutor(1) as beside:
        of_summed = beside.submit(write_labels)
        tables, by_name = np.zeros((slots.shape[0], words.shape[1]), np.float32), slots[:, encoded]
        for block in _blocks(len(encoded), max(len(encoded) // 4, _BLOCK)):
            vectors = widened(names[block])
            layout.label_kinds[encoded[block]] = vectors @ kinds.T
            tables += by_name[:, block].tocsr() @ vectors
        tables += of_summed.result()
    for name, rows in ((files.WORD_VECTORS, words), (files.TABLE_VECTORS, unit(tables))):
        (folder / name).mkdir()
        load_plugin("vector_index", config.stages.vector_index).build(rows, folder / name)


def _blocks(count: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, count)) for start in range(0, count, size)]
