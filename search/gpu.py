"""Using a GPU if there is one. Finding out imports no torch, which takes seconds."""

import shutil
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib.metadata import version

from assetmatch.search.protocols import Floats
from assetmatch.workspace.errors import Unavailable


def gpu_encoder(name: str) -> Callable[[Sequence[str]], Floats | None] | None:
    """The int8 encoder's twin on an NVIDIA GPU; None if torch has no GPU to use.

    The twin returns None when it fails, as on a GPU that other work has filled. The CPU can then go on.
    """
    if not shutil.which("nvidia-smi") or version("torch").endswith("+cpu"):
        return None
    import torch

    if not torch.cuda.is_available():
        return None
    from assetmatch.search.pytorch import RoundedEncoder

    load = cache(partial(RoundedEncoder, name, "cuda"))

    def encode(texts: Sequence[str]) -> Floats | None:
        try:
            return load().encode(texts)
        except (RuntimeError, Unavailable):
            return None

    return encode
