"""Shows that bulk encoding uses the GPU by itself, how much quicker it is, and that it agrees with the CPU.

python -m tools.gpu_check [--untrained]
"""

import argparse
import random
import string
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from assetmatch.search.bulk import encode_chunks
from assetmatch.search.onnx import OnnxEncoder
from assetmatch.search.unit import unit
from assetmatch.workspace.config import Config
from assetmatch.workspace.config.matching import ModelSettings

_CHUNKS, _CHUNK = 24, 2048


def untrained(folder: Path, words: list[str], layers: int = 12) -> str:
    """A model of the default encoder's shape, for a machine that cannot download it."""
    from transformers import BertConfig, BertModel, BertTokenizer

    pieces = dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words])
    BertTokenizer(vocab={piece: id for id, piece in enumerate(pieces)}).save_pretrained(folder)
    shape = BertConfig(
        vocab_size=len(pieces), hidden_size=384, num_hidden_layers=layers, intermediate_size=1536
    )
    BertModel(shape).save_pretrained(folder)
    return str(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--untrained", action="store_true", help="Download nothing.")
    draw = random.Random(0)
    words = ["".join(draw.choices(string.ascii_lowercase, k=4)) for _ in range(5000)]
    chunks = [[" ".join(draw.choices(words, k=4)) for _ in range(_CHUNK)] for _ in range(_CHUNKS)]
    with tempfile.TemporaryDirectory() as folder:
        name = untrained(Path(folder), words) if parser.parse_args().untrained else Config().models.encoder
        import torch

        if not torch.cuda.is_available():
            sys.exit("torch finds no GPU here.")
        cpu, started = OnnxEncoder(name), time.perf_counter()
        expected = cpu.encode(chunks[0])
        on_cpu = time.perf_counter() - started
        times, found = [time.perf_counter()], []
        for vectors in encode_chunks(Config(models=ModelSettings(encoder=name)), chunks):
            found.append(vectors)
            times.append(time.perf_counter())
    centre = expected.mean(axis=0)
    cosines = (unit(expected - centre) * unit(found[0] - centre)).sum(axis=1)
    print(f"{torch.cuda.get_device_name()}: {torch.cuda.max_memory_allocated() >> 20} MB used")
    print(f"labels a second: CPU {_CHUNK / on_cpu:,.0f}, GPU {_CHUNK / np.median(np.diff(times)):,.0f}")
    print(f"centred cosine with the CPU's vectors: mean {cosines.mean():.4f}, lowest {cosines.min():.4f}")
    if not torch.cuda.max_memory_allocated() or cosines.min() < 0.98:
        sys.exit("The GPU was not used, or it disagrees.")


if __name__ == "__main__":
    main()
