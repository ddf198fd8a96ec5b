"""One retrieval: from a requirement to likely sets of tables."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache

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
from assetmatch.matcher.plans.order import Priorities
from assetmatch.matcher.plans.versions import Versions
from assetmatch.matcher.review.actions import Attempt
from assetmatch.matcher.scorer import TableScores, score_tables
from assetmatch.search.protocols import Reranker
from assetmatch.workspace.errors import Unavailable

_CLOSE_CALL = 0.4
"""A plan is a close second from this share of the first one's chance."""
_NEARLY_THE_SAME = 0.99
_SEARCHED_A_TERM, _KEPT_A_TERM = 60, 4


@dataclass(frozen=True, slots=True)
class Retrieval:
    evidence: Evidence
    scores: TableScores
    plans: dict[Members, float]
    """Likeliest first, with chances that add up to 1."""
    cover: Cover | None
    """What is proved of a list of wanted fields; None for a sentence."""
    degraded: tuple[str, ...] = ()
    cross_scores: dict[Members, float] = field(default_factory=dict)
    """What the cross-encoder has said so far, so that no plan is read twice."""

    def contenders(self, depth: int) -> dict[Members, float]:
        """The plans that are close to the best. The deeper the look, the wider "close" is taken."""
        least = max(self.plans.values()) * _CLOSE_CALL * (2 / max(depth, 2)) ** 2
        return {plan: chance for plan, chance in list(self.plans.items())[:depth] if chance >= least}


class Retriever:
    def __init__(
        self,
        index: Index,
        priorities: Priorities,
        reranker: Callable[[], Reranker] | None,
        strict_history: bool,
    ) -> None:
        self.index = index
        self._gatherer = Gatherer(index, strict_history)
        self.prover, self.joiner = self._gatherer.prover, Joiner(index)
        self.history = self._gatherer.history
        self.reranker, self._versions = reranker, Versions(index, priorities)
        # A later round may differ only in its reranking, and fitting reads one retrieval many times.
        self._score = lru_cache(maxsize=6)(self._scored)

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

    def reranks(self, request: Request) -> bool:
        """The cross-encoder corrects Chinese requests. On English ones it was measured to do harm."""
        return self.reranker is not None and any(not term.word.text.isascii() for term in request.terms)

    def retrieve(self, request: Request, attempt: Attempt, delisted: bool, rerank_weight: float) -> Retrieval:
        """The request has a term, and the filters leave a table."""
        found = self._score(request, replace(attempt, rerank_depth=0), delisted)
        close = found.contenders(attempt.rerank_depth) if self.reranks(request) else {}
        # An exact tie is left for business priority to break.
        if len(set(close.values())) < 2:
            return found
        try:
            logits = self._cross_scores(found, list(close))
        except Unavailable as error:
            return replace(found, degraded=(f"{error.message} Close calls were not reranked.",))
        # The close plans' chance is shared out again among themselves.
        weights = np.array([*close.values()]) * np.exp(rerank_weight * (logits - logits.max()))
        shares = (weights * sum(close.values()) / weights.sum()).tolist()
        return replace(found, plans=_ranked(found.plans | dict(zip(close, shares, strict=True))))

    def _scored(self, request: Request, attempt: Attempt, delisted: bool) -> Retrieval:
        requirement = request.requirement
        allowed = self.index.allowed(attempt.filters(requirement), delisted)
        sought = [row for term in attempt.terms for row in self._holders(requirement, term, allowed, attempt)]
        evidence = self._gatherer.gather(request, allowed, attempt.channels, attempt.recall_depth, sought)
        scores = score_tables(evidence.grid)
        if self.history and not self.history.named.all() and evidence.precedent < _NEARLY_THE_SAME:
            # History can only speak for the tables that it names, so it must not outvote the others.
            plain = self._gatherer.without_history().gather(
                request, allowed, attempt.channels, attempt.recall_depth, sought
            )
            unaided = score_tables(plain.grid)
            best = plain.rows[list(next(iter(unaided.plans)))]
            if unaided.lacks_subject < 0.5 and not self.history.named[best].all():
                evidence, scores = plain, unaided
        rows = evidence.rows.tolist()
        plans, cover = _ranked(self._versions.settled(scores.plans, rows, request)), None
        if requirement.wanted:
            cover = Cover(requirement, rows, self.prover, self.joiner, attempt.reread)
            plans = _ranked(cover.plans(plans, scores.tables))
        return Retrieval(evidence, scores, plans, cover)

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

    def _cross_scores(self, found: Retrieval, plans: list[Members]) -> Array:
        """Over whole tables the cross-encoder ranks badly, so it reads only names and matched fields."""
        assert self.reranker
        new = [plan for plan in plans if plan not in found.cross_scores]
        if members := sorted({member for plan in new for member in plan}):
            texts = {}
            for member, matched in zip(members, hits(self.index, found.evidence, members), strict=True):
                table = self.index.table(int(found.evidence.rows[member]))
                labels = [hit.label for hit in matched if hit.field] + [
                    each.label for each in table.fields[:3]
                ]
                texts[member] = f"{table.label}: {', '.join(list(dict.fromkeys(labels))[:4])}".replace(
                    "_", " "
                )
            documents = ["; ".join(texts[member] for member in plan) for plan in new]
            logits = self.reranker().score(" ".join(found.evidence.request.parts), documents)
            found.cross_scores.update(zip(new, logits.tolist(), strict=True))
        return np.array([found.cross_scores[plan] for plan in plans])


def _ranked(plans: dict[Members, float]) -> dict[Members, float]:
    total = math.fsum(plans.values())
    return {members: plans[members] / total for members in sorted(plans, key=lambda m: (-plans[m], m))}
