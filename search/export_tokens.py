"""Writing a tokenizer in the form that loads quickest.

`tokenizers` takes 400 MB to hold a vocabulary of 250,000 pieces, and `sentencepiece` a seventh of that.
"""

import base64
import hashlib
from pathlib import Path
from typing import Any

import msgspec
from sentencepiece import SentencePieceProcessor, sentencepiece_model_pb2
from tokenizers import Tokenizer

from assetmatch.search.tokens import FRAMES_FILE, PIECES_SUFFIX, TOKENIZER_FILE, Frame

_PROBES = [
    "最近7日各城市的下单人数（含退款），按ＧＭＶ排序",
    "  Which  sellers shipped\tlate in May?\n",
    "dwd_Order_Detail.userId café Ünïcode 3.5% 𠮷",
]


def write_tokenizer(original: Tokenizer, folder: Path) -> None:
    tokenizer = Tokenizer.from_str(original.to_str())
    tokenizer.no_padding()
    tokenizer.no_truncation()
    frames = _frame(tokenizer.encode("a")), _frame(tokenizer.encode("a", "a"))
    (folder / FRAMES_FILE).write_bytes(msgspec.json.encode(frames))
    pieces = _as_pieces(msgspec.json.decode(tokenizer.to_str()))
    expected = [tokenizer.encode(text, add_special_tokens=False).ids for text in _PROBES]
    if pieces and SentencePieceProcessor(model_proto=pieces).encode(_PROBES) == expected:
        (folder / f"{hashlib.sha256(pieces).hexdigest()[:16]}{PIECES_SUFFIX}").write_bytes(pieces)
    else:
        tokenizer.save(str(folder / TOKENIZER_FILE), pretty=False)


def _frame(encoding: Any) -> Frame:
    places = zip(encoding.ids, encoding.type_ids, encoding.sequence_ids, strict=True)
    frame: Frame = []
    for token, kind, text in places:
        if text is None or (~text, kind) not in frame:
            frame.append((token if text is None else ~text, kind))
    return frame


def _as_pieces(tokenizer: dict[str, Any]) -> bytes | None:
    """The same vocabulary, with the same ids, as a sentencepiece model; None if it is of another kind."""
    model, normaliser = tokenizer["model"], tokenizer["normalizer"] or {}
    steps = normaliser.get("normalizers", [normaliser])
    table = next((step["precompiled_charsmap"] for step in steps if step.get("type") == "Precompiled"), None)
    added = tokenizer["added_tokens"]
    if model["type"] != "Unigram" or model["byte_fallback"] or not table:
        return None
    if not all(token["special"] and token["id"] < len(model["vocab"]) for token in added):
        return None
    proto = sentencepiece_model_pb2.ModelProto()  # type: ignore[attr-defined]
    proto.normalizer_spec.precompiled_charsmap = base64.b64decode(table)
    for piece, score in model["vocab"]:
        proto.pieces.add(piece=piece, score=score)
    for token in added:
        proto.pieces[token["id"]].type = proto.SentencePiece.CONTROL
    proto.pieces[model["unk_id"]].type = proto.SentencePiece.UNKNOWN
    return bytes(proto.SerializeToString())
