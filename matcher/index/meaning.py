"""Vectors for texts, centred and remembered."""

from collections.abc import Iterable, Sequence

import numpy as np

from assetmatch.matcher.index.ragged import Array
from assetmatch.search.protocols import Encoder, Floats
from assetmatch.search.unit import unit

KINDS_OF_FIELD = [
    *[
        "name",
        "id",
        "date",
        "year",
        "city",
        "country",
        "address",
        "type",
        "status",
        "price",
        "quantity",
        "age",
        "gender",
    ],
    *["description", "rank", "company"],
]
_KINDS_OF_WORD = [
    *[
        "John Smith",
        "张伟",
        "London",
        "浙江省",
        "United States",
        "Microsoft Corp",
        "科技股份",
        "2015",
        "March",
        "100",
        "female",
    ],
    *[
        "older",
        "expensive",
        "tall",
        "popular",
        "recent",
        "largest",
        "average",
        "how many",
        "show me",
        "want to know",
    ],
    *[
        "belongs to",
        "located in",
        "participate",
        "buy",
        "red",
        "English",
        "people",
        "the movie title",
        "那个",
        "一下",
        "情况",
    ],
]
ANCHORS = [*KINDS_OF_FIELD, *_KINDS_OF_WORD]
"""A text's likeness to each tells what kind of thing it is, in terms that hold for any encoder."""

_REMEMBERED = 60_000
_CHUNK = 1024


def in_chunks(texts: Iterable[str]) -> list[list[str]]:
    """Texts of one length are encoded together."""
    ordered = sorted(texts, key=lambda text: (len(text), text))
    return [ordered[start : start + _CHUNK] for start in range(0, len(ordered), _CHUNK)]


class Meaning:
    """All of an encoder's vectors lean one way. With that taken out, unrelated words are near zero."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        anchors = encoder.encode(ANCHORS)
        self._centre = anchors.mean(axis=0)
        self.anchors = unit(anchors - self._centre)
        self._known: dict[str, Floats] = {}

    def centred(self, raw: Floats) -> Array:
        """Rounded as stored vectors are, so that a text is the same whether read or worked out."""
        return unit(raw - self._centre).astype(np.float16)

    def forget_if_full(self) -> None:
        if len(self._known) > _REMEMBERED:
            self._known = {}

    def __call__(self, texts: Sequence[str]) -> Floats:
        known = self._known
        for chunk in in_chunks({text for text in texts if text not in known}):
            known.update(zip(chunk, self.centred(self._encoder.encode(chunk)), strict=True))
        return np.array([known[text] for text in texts], np.float32).reshape(len(texts), len(self._centre))
