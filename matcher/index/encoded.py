"""Vectors kept between builds, a file for each chunk as it is encoded. No text is then encoded twice,
however the catalog changes and wherever a build was stopped.
"""

from collections.abc import Sequence
from itertools import count
from pathlib import Path

import msgspec
import numpy as np

from assetmatch.matcher.index.ledger import UNREADABLE, as_array, save_arrays
from assetmatch.matcher.index.meaning import Meaning, in_chunks
from assetmatch.matcher.index.ragged import Array
from assetmatch.search.bulk import encode_chunks
from assetmatch.workspace.config import Config
from assetmatch.workspace.folder import Progress
from assetmatch.workspace.store import digest


def kept_vectors(
    texts: Sequence[str], folder: Path, meaning: Meaning, config: Config, progress: Progress
) -> Array:
    """In half precision. `folder` is named after the encoder."""
    # The last row takes those that are not wanted.
    vectors = np.empty((len(texts) + 1, meaning.anchors.shape[1]), np.float16)
    missing: dict[str, int] = {}
    firsts = np.array(list(map(missing.setdefault, texts, count())), np.int64)

    def take(chunk: Sequence[str], found: Array) -> bool:
        rows = np.array([missing.pop(text, -1) for text in chunk])
        vectors[rows] = found
        return bool(rows.max() >= 0)

    for path in sorted(folder.glob("[!.]*.npz")):
        try:
            with np.load(path) as kept:
                in_use = take(msgspec.msgpack.decode(kept["texts"].data), kept["vectors"])
        except UNREADABLE:
            in_use = False
        if not in_use:
            path.unlink(missing_ok=True)
    chunks, total = in_chunks(missing), len(missing)
    if chunks:
        progress("Encoding labels", 0, total)
        for chunk, raw in zip(chunks, encode_chunks(config, chunks), strict=True):
            found = meaning.centred(raw)
            save_arrays(folder / f"{digest(chunk)[:16]}.npz", {"texts": as_array(chunk), "vectors": found})
            take(chunk, found)
            progress("Encoding labels", total - len(missing), total)
    again = np.flatnonzero(firsts != np.arange(len(texts)))
    vectors[again] = vectors[firsts[again]]
    return vectors[:-1]
