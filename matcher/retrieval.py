"""One retrieval: from a requirement to likely sets of tables."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from assetmatch.catalogs.model import have_namesakes
from assetmatch.intake.model import Requirement, Wanted
from assetmatch.matcher.binding.labels import Labels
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
from assetmatch.matcher.reading.opinion import Opinion, corrected, opinion_of, worth_reading
from assetmatch.matcher.reading.passages import passages
from assetmatch.matcher.review.actions import Attempt
from assetmatch.matcher.scorer import TableScores, score_tables
from assetmatch.search.protocols import Reader, Reranker
from assetmatch.workspace.degraded import NOT_RERANKED
from assetmatch.workspace.errors import Unavailable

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
    opinion: Opinion | None
    """The cross-encoder's, which the scores and plans already take in."""
    degraded: tuple[str, ...]
    needed: Array
    """For each recalled table, the chance that the plan has it."""


class Retriever:
    def __init__(
        self,
        index: Index,
        priorities: Priorities,
        reranker: Callable[[], Reranker | Reader] | None,
        strict_history: bool,
    ) -> None:
        self.index = index
        self._gatherer = Gatherer(index, strict_history)
        self.prover, self.joiner = self._gatherer.prover, Joiner(index)
        self.history, self.labels = self._gatherer.history, Labels(index)
        self.reranker, self.versions = reranker, Versions(index, priorities)
        # A later round may differ only in its reranking, and fitting reads one retrieval many times.
        self._score, self._opinion = lru_cache(maxsize=8)(self._scored), lru_cache(maxsize=8)(self._read)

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
            texts = [text for request in requests for text in (*request.texts, *self._bound_words(request))]
            self.index.vectors.of(texts)

    def _bound_words(self, request: Request) -> list[str]:
        return [
            term.text for part in request.parts for term in self.labels.reader.in_order(part) if not term.kind
        ]

    def retrieve(self, request: Request, attempt: Attempt, delisted: bool, rerank_weight: float) -> Retrieval:
        """The request has a term, and the filters leave a table."""
        evidence, scores = self._score(request, replace(attempt, rerank_depth=0), delisted)
        degraded: tuple[str, ...] = ()
        try:
            opinion = self._opinion(request, attempt, delisted)
        except Unavailable as error:
            opinion, degraded = None, (NOT_RERANKED(cause=error.message),)
        scores = corrected(scores, opinion, rerank_weight) if opinion else scores
        rows, requirement = evidence.rows.tolist(), request.requirement
        plans, cover = _ranked(self.versions.tied(scores.plans, rows, request)), None
        if requirement.wanted:
            cover = Cover(requirement, rows, self.prover, self.joiner, attempt.reread)
            plans = _ranked(self.versions.modelled(cover.plans(plans, scores.tables), rows, request))
        needed = np.zeros(len(rows))
        for members, chance in plans.items():
            needed[list(members)] += chance
        return Retrieval(evidence, scores, plans, cover, opinion, degraded, needed)

    def _read(self, request: Request, attempt: Attempt, delisted: bool) -> Opinion | None:
        if not (self.reranker and attempt.rerank_depth):
            return None
        evidence, scores = self._score(request, replace(attempt, rerank_depth=0), delisted)
        shown = passages(self.index, evidence, worth_reading(scores, attempt.rerank_depth))
        return opinion_of(self.reranker(), request, shown)

    def _scored(self, request: Request, attempt: Attempt, delisted: bool) -> tuple[Evidence, TableScores]:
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
        possible = {plan: chance for plan, chance in scores.plans.items() if self._is_sayable(plan, rows)}
        return evidence, self.versions.settled(replace(scores, plans=possible or scores.plans), rows, request)

    def _is_sayable(self, plan: Members, rows: Sequence[int]) -> bool:
        return not have_namesakes(self.index.table(rows[member]) for member in plan)

    def _holders(self, requirement: Requirement, term: str, allowed: Array, attempt: Attempt) -> list[int]:
        """Tables that have a field of this name, found by searching for it alone."""
        wanted = next((each for each in requirement.wanted if each.name == term), Wanted(term))
        request = read_request(Requirement("", term, wanted=(wanted,)), self.index.segmenter)
        if not request.terms:
            return []
        rows = recall(*self._gatherer.pool(request, allowed, attempt.channels), _SEARCHED_A_TERM).rows
        context = self.prover.context(requirement)
        holding = [row for row in rows.tolist() if self.prover.prove(wanted, row, context)]
        return sorted(holding, key=lambda row: not self.index.lookups[row])[:_KEPT_A_TERM]


def _ranked(plans: dict[Members, float]) -> dict[Members, float]:
    total = math.fsum(plans.values())
    return {members: plans[members] / total for members in sorted(plans, key=lambda m: (-plans[m], m))}
