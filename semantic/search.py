"""Finding the nodes of releases, in four tiers. A node keeps its best tier's score, and scores never add."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from assetmatch.semantic.ontology.nodes import KINDS, Dimension, Join, Named, spellings
from assetmatch.semantic.release import Release
from assetmatch.vocab.function_words import GRAMMAR
from assetmatch.vocab.normalise import HAN, normalise

Tier = Literal["exact", "substring", "text", "vector"]
_EXACT = (1.0, 0.97, 0.93)
_LEAST_SHARE = 0.5
_LEAST_COSINE = 0.55


class Hit(Struct, frozen=True):
    model: str
    kind: str
    code: str
    name: str
    description: str
    score: float
    tier: Tier


class Found(Struct, frozen=True):
    status: Literal["found", "ambiguous", "rejected", "unavailable"]
    """`ambiguous`: choose by code. `rejected`: not covered. `unavailable`: the search itself failed."""
    hits: tuple[Hit, ...]
    start: str | None
    end: str | None
    """The time window that was taken out of the text."""
    suggestions: tuple[str, ...] = ()
    """For `rejected`, metrics that do exist. None of them is the one asked for."""
    warnings: tuple[str, ...] = ()


def searchable(release: Release) -> list[Named]:
    return [node for node in release.nodes if not isinstance(node, Join)]


def text_of(release: Release, node: Named) -> str:
    enum = release.field(node.entity, node.field).enum if isinstance(node, Dimension) else {}
    values = (word for value, words in enum.items() for word in (value, *words))
    return " ".join([*spellings(node), node.description, *values])


def score_nodes(release: Release, text: str, cosines: Sequence[float] = ()) -> Iterator[Hit]:
    """`cosines` has one for each searchable node, or is empty."""
    wanted, terms = _spaced(text), _terms(text)
    for number, node in enumerate(searchable(release)):
        share = len(terms & _terms(text_of(release, node))) / max(len(terms), 1)
        cosine = cosines[number] if cosines else 0
        tiers: dict[Tier, float] = {
            "exact": _exact(node, text),
            "substring": max(_overlap(_spaced(one), wanted) for one in spellings(node)),
            "text": 0.5 + 0.19 * share if share >= _LEAST_SHARE else 0,
            "vector": 0.3 + 0.19 * min(cosine, 1) if cosine >= _LEAST_COSINE else 0,
        }
        tier = max(tiers, key=tiers.__getitem__)
        if tiers[tier]:
            name, kind = node.name or node.code, KINDS[type(node)]
            yield Hit(
                release.model.code, kind, node.code, name, node.description, round(tiers[tier], 3), tier
            )


def is_ambiguous(hits: Sequence[Hit]) -> bool:
    """Several nodes answer to the very words, and none has them as its code."""
    exact = {(hit.kind, hit.code) for hit in hits if hit.tier == "exact"}
    return len(exact) > 1 and hits[0].score < _EXACT[0]


def _exact(node: Named, text: str) -> float:
    names = ([node.code], [node.name], node.aliases)
    scores = (
        score for score, some in zip(_EXACT, names, strict=True) if normalise(text) in map(normalise, some)
    )
    return next(scores, 0) if text else 0


def _overlap(name: str, wanted: str) -> float:
    """One inside the other: from a word's start in English, and anywhere in Chinese."""
    short, long = sorted((name, wanted), key=len)
    if len(short) < (2 if HAN.search(short) else 3) or not re.search(rf"(?<![a-z]){re.escape(short)}", long):
        return 0
    return 0.7 + 0.19 * len(short) / len(long)


def _spaced(text: str) -> str:
    return normalise(text.replace("_", " "))


def _terms(text: str) -> set[str]:
    """Stems, and pairs of Chinese characters, which need no dictionary."""
    from assetmatch.vocab.segment import stem

    terms = set()
    for run in re.findall(r"[\u3400-\u9fff]+|[^\W\u3400-\u9fff]+", _spaced(text)):
        pieces = [run[at : at + 2] for at in range(max(len(run) - 1, 1))] if HAN.match(run) else [run]
        terms |= {stem(piece) for piece in pieces if piece not in GRAMMAR}
    return terms
