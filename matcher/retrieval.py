"""One retrieval: from a requirement to likely sets of tables."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from assetmatch.intake.model import Requirement, Wanted
from assetmatch.matcher.evidence.hits import hits
from assetmatch.matcher.evidence.recall import recall
from assetmatch.matcher.evidence.request import Request, read_request, with_conditions
from assetmatch.matcher.evidence.tables import Evidence, Gatherer
from assetmatch.matcher.fields.prover import other_names
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.index.ragged import Array
from assetmatch.matcher.plans.cover import Cover, Members
from assetmatch.matcher.plans.joins import Joiner
from assetmatch.matcher.review.actions import Attempt
from assetmatch.matcher.scorer import TableScores, score_tables
from assetmatch.search.protocols import Reranker
from assetmatch.workspace.errors import Unavailable

_CLOSE_CALL = 0.4
"""A plan is a close second from this share of the first one's chance."""
_SEARCHED_A_TERM, _KEPT_A_TERM = 60, 4


@dataclass(frozen=True, slots=True)
class Retrieval:
    evidence: Evidence
    scores: TableScores
    plans: dict[Members, float]
    """Likeliest first, with chances that add up to 1."""
    cover: Cover | None
    """What is proved of a list of wanted fields; None for a sentence."""
    contested: int
    """How many plans were close enough for the cross-encoder to compare."""
    degraded: tuple[str, ...]


class Retriever:
    def __init__(self, index: Index, reranker: Callable[[], Reranker] | None, strict_history: bool) -> None:
        self.index = index
        self._gatherer = Gatherer(index, strict_history)
        self.prover, self.joiner = self._gatherer.prover, Joiner(index)
        self.history = self._gatherer.history
        self._reranker = reranker
        self._remembered: dict[object, Retrieval] | None = None

    def request(self, requirement: Requirement, attempt: Attempt) -> Request:
        requirement = with_conditions(requirement)
        names = {wanted.name for wanted in requirement.wanted}
        extra = [term for term in attempt.terms if term not in names]
        if attempt.reread:
            extra += [name for wanted in requirement.wanted for name in other_names(wanted)]
        return read_request(requirement, self.index.segmenter, extra)

    def prepare(self, requests: Iterable[Request]) -> None:
        """Encodes for many requests at once, which is quicker and gives the same vectors."""
        if self.index.vectors:
            self.index.vectors.of.forget_if_full()
            self.index.vectors.of([text for request in requests for text in request.texts])

    @contextmanager
    def remembering(self) -> Iterator[None]:
        """Within the block, a retrieval is done once however many thresholds it is read with."""
        self._remembered = {}
        try:
            yield
        finally:
            self._remembered = None

    def retrieve(self, request: Request, allowed: Array, attempt: Attempt, rerank_weight: float) -> Retrieval:
        known = {} if self._remembered is None else self._remembered
        if (key := (request.requirement, attempt, rerank_weight)) not in known:
            known[key] = self._retrieve(request, allowed, attempt, rerank_weight)
        return known[key]

    def _retrieve(
        self, request: Request, allowed: Array, attempt: Attempt, rerank_weight: float
    ) -> Retrieval:
        requirement = request.requirement
        sought = [row for term in attempt.terms for row in self._holders(requirement, term, allowed, attempt)]
        evidence = self._gatherer.gather(request, allowed, attempt.channels, attempt.recall_depth, sought)
        scores, rows = score_tables(evidence.grid), evidence.rows.tolist()
        plans, cover = self._without_copies(scores.plans, rows), None
        if requirement.wanted:
            cover = Cover(requirement, rows, self.prover, self.joiner, attempt.reread)
            plans = cover.plans(plans, scores.tables)
        plans = _ranked(plans)
        close = [m for m, chance in plans.items() if chance >= _CLOSE_CALL * max(plans.values())]
        contested = len(close) if self._reranker else 0
        close, degraded = close[: min(contested, attempt.rerank_depth)], []
        if len(close) > 1:
            try:
                plans = _ranked(
                    plans
                    | self._rerank(evidence, {members: plans[members] for members in close}, rerank_weight)
                )
            except Unavailable as error:
                degraded.append(f"{error.message} Close calls were not reranked.")
        return Retrieval(evidence, scores, plans, cover, contested, tuple(degraded))

    def _without_copies(self, plans: dict[Members, float], rows: list[int]) -> dict[Members, float]:
        """A backup's chance goes to the table that it is a copy of."""
        result: dict[Members, float] = {}
        for members, chance in plans.items():
            originals = (self.index.rows.get(self.index.table(rows[member]).copy_of) for member in members)
            real = {rows.index(row) if row in rows else m for m, row in zip(members, originals, strict=True)}
            result[tuple(sorted(real))] = result.get(tuple(sorted(real)), 0) + chance
        return _ranked(result)

    def _holders(self, requirement: Requirement, term: str, allowed: Array, attempt: Attempt) -> list[int]:
        """Tables that have a field of this name, found by searching for it alone."""
        wanted = next((each for each in requirement.wanted if each.name == term), Wanted(term))
        request = read_request(Requirement("", term, wanted=(wanted,)), self.index.segmenter)
        if not request.terms:
            return []
        rows, _ = recall(*self._gatherer.pool(request, allowed, attempt.channels), _SEARCHED_A_TERM)
        context = self.prover.context(requirement)
        holding = [row for row in rows.tolist() if self.prover.prove(wanted, row, context)]
        return sorted(holding, key=lambda row: not self.index.lookups[row])[:_KEPT_A_TERM]

    def _rerank(self, evidence: Evidence, close: dict[Members, float], weight: float) -> dict[Members, float]:
        """Shares the chance of the close plans out again.

        Over whole tables the cross-encoder ranks badly, so it reads only their names and matched fields.
        """
        assert self._reranker
        members = sorted({member for plan in close for member in plan})
        texts = {}
        for member, found in zip(members, hits(self.index, evidence, members), strict=True):
            table = self.index.table(int(evidence.rows[member]))
            labels = [hit.label for hit in found if hit.field] + [field.label for field in table.fields[:3]]
            texts[member] = f"{table.label}: {', '.join(list(dict.fromkeys(labels))[:4])}".replace("_", " ")
        documents = ["; ".join(texts[member] for member in plan) for plan in close]
        logits = self._reranker().score(" ".join(evidence.request.parts), documents)
        weights = np.array([*close.values()]) * np.exp(weight * (logits - logits.max()))
        return dict(zip(close, (weights * sum(close.values()) / weights.sum()).tolist(), strict=True))


def _ranked(plans: dict[Members, float]) -> dict[Members, float]:
    total = math.fsum(plans.values())
    return {members: plans[members] / total for members in sorted(plans, key=lambda m: (-plans[m], m))}
