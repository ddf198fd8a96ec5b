"""Finding the nodes of releases, in four tiers. A node keeps its best tier's score, and scores never add."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct

from assetmatch.semantic.ontology.nodes import KINDS, Dimension, Join, Named
from assetmatch.semantic.release import Release
from assetmatch.vocab.function_words import GRAMMAR
from assetmatch.vocab.normalise import HAN, normalise

Tier = Literal["exact", "substring", "text", "vector"]
_EXACT = (1.0, 0.97, 0.93)
_LEAST_SHARE = 0.5
_LEAST_COSINE = 0.55
_SYNONYM = 0.49


class Entry(Struct, frozen=True):
    """What search knows of a node."""

    model: str
    kind: str
    code: str
    name: str
    aliases: tuple[str, ...]
    description: str
    values: tuple[str, ...]

    @property
    def meanings(self) -> list[str]:
        """The texts that are encoded."""
        return [self.name or self.code.replace("_", " "), *self.aliases, *filter(None, [self.description])]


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
    """For `rejected`, metrics that do exist, nearest first. None of them is the one asked for."""
    warnings: tuple[str, ...] = ()


def entries_of(release: Release) -> list[Entry]:
    return [
        Entry(
            *(release.model.code, KINDS[type(node)], node.code, node.name, node.aliases, node.description),
            values=_enum_words(release, node),
        )
        for node in release.nodes
        if not isinstance(node, Join)
    ]


def score_nodes(release: Release, text: str) -> Iterator[Hit]:
    """By words alone."""
    return score_entries(((entry, 0) for entry in entries_of(release)), text)


def score_entries(entries: Iterable[tuple[Entry, float]], text: str) -> Iterator[Hit]:
    """Each entry comes with its cosine to `text`, or 0."""
    wanted, terms = _spaced(text), _terms(text)
    for entry, cosine in entries:
        spellings = [*filter(None, (entry.code, entry.name, *entry.aliases))]
        share = len(terms & _terms(" ".join([*spellings, entry.description, *entry.values]))) / max(
            len(terms), 1
        )
        tiers: dict[Tier, float] = {
            "exact": _exact(entry, text),
            "substring": max(_overlap(_spaced(one), wanted) for one in spellings),
            "text": 0.5 + 0.19 * share if share >= _LEAST_SHARE else 0,
            "vector": 0.3 + 0.19 * min(cosine, 1) if cosine >= _LEAST_COSINE else 0,
        }
        tier = max(tiers, key=tiers.__getitem__)
        if tiers[tier]:
            name, score = entry.name or entry.code, round(tiers[tier], 3)
            yield Hit(entry.model, entry.kind, entry.code, name, entry.description, score, tier)


def with_synonyms(hits: Sequence[Hit], model: str, nodes: Sequence[Named]) -> list[Hit]:
    """A node that is named by a synonym has the very meaning, so none that is only near it stays."""
    if not nodes:
        return list(hits)
    kept = {(hit.kind, hit.code): hit for hit in hits if hit.tier != "vector"}
    for node in nodes:
        kind, name = KINDS[type(node)], node.name or node.code
        hit = Hit(model, kind, node.code, name, node.description, _SYNONYM, "vector")
        kept.setdefault((kind, node.code), hit)
    return list(kept.values())


def is_ambiguous(hits: Sequence[Hit]) -> bool:
    """Several nodes answer to the very words, and none has them as its code."""
    exact = {(hit.kind, hit.code) for hit in hits if hit.tier == "exact"}
    return len(exact) > 1 and hits[0].score < _EXACT[0]


def _enum_words(release: Release, node: Named) -> tuple[str, ...]:
    enum = release.field(node.entity, node.field).enum if isinstance(node, Dimension) else {}
    return tuple(word for value, words in enum.items() for word in (value, *words))


def _exact(entry: Entry, text: str) -> float:
    names = ([entry.code], [entry.name], entry.aliases)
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
