"""Text to a model's token ids."""

import threading
from collections.abc import Callable
from pathlib import Path

import msgspec

FRAMES_FILE, TOKENIZER_FILE, PIECES_SUFFIX = "frames.json", "tokenizer.json", ".pieces"
MAX_TOKENS = 128

Frame = list[tuple[int, int]]
"""A model's input as (token, type) pairs, where -1 stands for the first text and -2 for the second."""

_loading = threading.Lock()
_loaded: dict[str, Callable[[str], list[int]]] = {}


class Tokens:
    def __init__(self, folder: Path) -> None:
        self._frames = msgspec.json.decode((folder / FRAMES_FILE).read_bytes(), type=tuple[Frame, Frame])
        pieces = next(folder.glob(f"*{PIECES_SUFFIX}"), None)
        self.ids: Callable[[str], list[int]] = _by_pieces(pieces) if pieces else _by_tokenizers(folder)
        """A text's ids, whole and without special tokens."""

    def framed(self, *texts: list[int]) -> tuple[list[int], list[int]]:
        """The ids and the types that the model takes for one text or a pair, cut to fit."""
        frame = self._frames[len(texts) - 1]
        texts = _fitted(texts, MAX_TOKENS - len(frame) + len(texts))
        ids: list[int] = []
        types: list[int] = []
        for token, kind in frame:
            part = texts[~token] if token < 0 else [token]
            ids += part
            types += [kind] * len(part)
        return ids, types


def _fitted(texts: tuple[list[int], ...], room: int) -> tuple[list[int], ...]:
    """The longer text of a pair gives way first."""
    if len(texts) == 1:
        return (texts[0][:room],)
    first, second = texts
    first = first[: max(room - len(second), (room + (len(first) > len(second))) // 2)]
    return first, second[: room - len(first)]


def _by_pieces(path: Path) -> Callable[[str], list[int]]:
    """The file is named by its content, so models with one vocabulary share one copy of it."""
    from sentencepiece import SentencePieceProcessor

    with _loading:
        if path.name not in _loaded:
            _loaded[path.name] = SentencePieceProcessor(model_proto=path.read_bytes()).encode
        return _loaded[path.name]


def _by_tokenizers(folder: Path) -> Callable[[str], list[int]]:
    from tokenizers import Tokenizer

    tokenizer = Tokenizer.from_file(str(folder / TOKENIZER_FILE))
    return lambda text: list(tokenizer.encode(text, add_special_tokens=False).ids)
