"""What the cross-encoder says of a few tables, and how that corrects the scorer.

The two are fitted apart. They err differently, so their log-odds are added.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from assetmatch.matcher.evidence.request import Request
from assetmatch.matcher.index.ragged import Array, reduce_by
from assetmatch.matcher.reading.page import FIELD, MOST_TABLES, TABLE, lay_out
from assetmatch.matcher.reading.passages import Passage
from assetmatch.matcher.scorer import TableScores, logit, sigmoid, softmax
from assetmatch.search.protocols import Reader, Reranker

_LENIENCE = 0.15
"""Both models know that most tables are not needed, which would otherwise count twice."""
_SUREST = 6.0
_UNTUNED = 0.3
"""A cross-encoder that was fitted on prose says little of names, so its logits are shrunk."""
_FIELDS_IN_PROSE = 4
_TOKENS_A_TABLE = 17
_WORTH_READING = 0.004
_TRUST_IN_GAPS, _USUAL_GAPS = 0.3, np.log([0.88, 0.05, 0.07])
_TRUST_IN_FIELDS = 0.45


@dataclass(frozen=True, slots=True)
class Opinion:
    tables: dict[int, float]
    """A logit for each table that was read, by its position among the recalled ones."""
    fields: dict[tuple[int, int], float] = field(default_factory=dict)
    gaps: tuple[float, ...] = (0, 0, 0)
    """Log-odds, against the usual, for no gap, a missing field and a missing subject."""


def worth_reading(scores: TableScores, depth: int) -> list[int]:
    """The best plan's tables, and up to `depth` rivals. There is always one."""
    best, chances = max(scores.plans, key=scores.plans.__getitem__), scores.tables / 10
    for plan, chance in scores.plans.items():
        chances[[*plan]] += chance
    others = [member for member in np.argsort(-chances, kind="stable").tolist() if member not in best]
    likely = int(np.count_nonzero(chances[others] >= _WORTH_READING))
    return [*best, *others[: min(depth, max(likely, 1))]][:MOST_TABLES]


def opinion_of(model: Reranker | Reader, request: Request, shown: Sequence[Passage]) -> Opinion:
    if not isinstance(model, Reader):
        texts = [
            f"{each.head.text}: {', '.join(piece.text for piece in each.fields[:_FIELDS_IN_PROSE])}"
            for each in shown
        ]
        scores = model.score(" ".join(request.parts), texts)
        scaled = (_UNTUNED * (scores - scores.mean())).tolist()
        return Opinion({each.member: score for each, score in zip(shown, scaled, strict=True)})
    page = lay_out(request, shown, _TOKENS_A_TABLE * (len(shown) + 2), model.tokens)
    totals = reduce_by(np.add, model.read(page.ids, page.token_marks), page.pieces, len(page.places))
    logits = np.clip(totals / np.bincount(page.pieces)[:, None], -_SUREST, _SUREST).tolist()
    pieces = list(zip(page.places.tolist(), logits, strict=True))
    return Opinion(
        tables={member: row[0] for (kind, member, _), row in pieces if kind == TABLE},
        fields={(member, at): row[1] for (kind, member, at), row in pieces if kind == FIELD},
        gaps=tuple(logits[0][2:] - _USUAL_GAPS),
    )


def corrected(scores: TableScores, opinion: Opinion, weight: float) -> TableScores:
    """Of a table that it has not read, it is taken to say a fainter form of what the scorer does."""
    own = logit(scores.tables)
    said = np.maximum(own / 2, -4)
    said[list(opinion.tables)] = np.array([*opinion.tables.values()]) + _LENIENCE
    said *= weight
    plans = softmax(np.array([np.log(chance) + said[[*plan]].sum() for plan, chance in scores.plans.items()]))
    lacking = scores.lacks_field, scores.lacks_subject
    gaps = np.log(np.maximum([1 - sum(lacking), *lacking], 1e-9)) + _TRUST_IN_GAPS * np.array(opinion.gaps)
    _, lacks_field, lacks_subject = softmax(gaps).tolist()
    return replace(
        scores,
        plans=dict(sorted(zip(scores.plans, plans.tolist(), strict=True), key=lambda entry: -entry[1])),
        tables=sigmoid(own + said),
        lacks_field=lacks_field,
        lacks_subject=lacks_subject,
    )


def corrected_fields(chances: Array, places: Sequence[tuple[int, int]], opinion: Opinion) -> Array:
    """A field that was not on the page keeps its chance."""
    own = logit(chances)
    said = np.array([opinion.fields.get(place, usual) for place, usual in zip(places, own, strict=True)])
    return sigmoid(own + _TRUST_IN_FIELDS * (said - own))
