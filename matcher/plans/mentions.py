"""The fields that a sentence asks for, which no list names."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from assetmatch.catalogs.model import Field
from assetmatch.matcher.evidence.fields import field_grid
from assetmatch.matcher.evidence.labels import CLOSENESS, CONTAINED, FIT
from assetmatch.matcher.evidence.request import Request
from assetmatch.matcher.evidence.tables import Evidence
from assetmatch.matcher.evidence.words import SPELLING
from assetmatch.matcher.fields.prover import Prover
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.reading.opinion import corrected_fields
from assetmatch.matcher.retrieval import Retrieval
from assetmatch.matcher.scorer import score_fields

_MATCHES = 0.55


@dataclass(frozen=True, slots=True)
class Mention:
    name: str
    member: int
    position: int
    why: str
    """A key of the wording."""


@dataclass(frozen=True, slots=True)
class NearMiss:
    name: str
    member: int
    field: Field


def mentions(
    index: Index, prover: Prover, retrieval: Retrieval, members: Sequence[int], threshold: float
) -> tuple[list[Mention], list[NearMiss]]:
    evidence = retrieval.evidence
    places, grid = field_grid(index, evidence, members)
    if not places:
        return [], []
    chances, request = score_fields(grid), evidence.request
    if retrieval.opinion:
        chances = corrected_fields(chances, places, retrieval.opinion)
    spelled = evidence.grid.cells[:, list(members)].reshape(len(request.terms), len(members), -1)
    size = evidence.labels.cells.shape[-1]
    # Whether the plan's tables have each term at all, in letters and not merely in meaning.
    held = (
        np.max([spelled[..., at * size : at * size + SPELLING + 1] for at in range(3)], axis=(0, 2, 3)) > 0.5
    )
    found, misses = [], []
    for item in np.flatnonzero(chances >= min(threshold, max(chances.max(), threshold / 2))):
        member, position = places[item]
        row = int(evidence.rows[member])
        field = index.table(row).fields[position]
        span = _span(request, grid.cells[:, item])
        if span is None:
            found.append((len(request.terms), Mention(field.label, member, position, "implied")))
        elif name := _contradiction(prover, index, request, span, field, held):
            misses.append(NearMiss(name, member, field))
        else:
            found.append((span[0], Mention(request.written(*span), member, position, "matched")))
    return [mention for _, mention in sorted(found, key=lambda entry: entry[0])], misses


def missing_names(evidence: Evidence, members: Sequence[int], chances: Array) -> list[str]:
    """The stretches of the sentence that most seem to name what is lacking, and that the plan does not
    have.
    """
    request, fit = evidence.request, evidence.labels.of_tables(members).cells[..., FIT].max(axis=0, initial=0)
    chances = chances * [0.01 + term.is_plain for term in request.terms] * (1.001 - fit) ** 2
    lacking = chances >= min(0.5, 0.6 * float(chances.max()))
    spans: list[list[int]] = []
    for at in np.flatnonzero(lacking).tolist():
        if spans and spans[-1][1] == at - 1 and _adjacent(request, at - 1):
            spans[-1][1] = at
        else:
            spans.append([at, at])
    return list(dict.fromkeys(request.written(*span) for span in spans))


def _adjacent(request: Request, at: int) -> bool:
    """Nothing but a space stands between this term and the next."""
    if at < 0 or at + 1 >= len(request.terms):
        return False
    one, other = request.terms[at : at + 2]
    return one.part == other.part and not request.parts[one.part][one.word.end : other.word.start].strip()


def _span(request: Request, cells: Array) -> tuple[int, int] | None:
    """The run of terms that names a field."""
    matches = (cells[:, CLOSENESS] >= _MATCHES) | (cells[:, CONTAINED] > 0.9)
    if not matches.any():
        return None
    first = last = int(np.argmax((cells[:, FIT] + cells[:, CLOSENESS]) * matches))
    while _adjacent(request, first - 1) and matches[first - 1]:
        first -= 1
    while _adjacent(request, last) and matches[last + 1]:
        last += 1
    return first, last


def _contradiction(
    prover: Prover, index: Index, request: Request, span: tuple[int, int], field: Field, held: Array
) -> str | None:
    """The sentence's own name for it, if that has a qualifier which the plan lacks, and the field another."""
    first = span[0] - _adjacent(request, span[0] - 1)
    comparer, segmenter = prover.comparer, index.segmenter
    written = request.written(first, span[1])
    ours, theirs = comparer.names.read(written), comparer.names.read(field.label)
    if not (ours.parts and theirs.parts and comparer.same_head(ours, theirs)):
        return None
    unheld = {
        term.word.text
        for term, is_held in zip(request.terms[first : span[1] + 1], held[first:], strict=False)
        if term.is_plain and not (is_held or term.quoted or term.capitalised)
    }
    said = comparer.names.parts(" ".join(request.parts))
    others = [part for part in comparer.unmatched(theirs.qualifiers, said) if segmenter.knows(part.text)]
    for part in comparer.unmatched(ours.qualifiers, theirs.qualifiers):
        lacking = segmenter.knows(part.text) and any(part.text in text for text in unheld)
        if any(lacking or segmenter.contrast(part.key, other.key) for other in others):
            return written
    return None
