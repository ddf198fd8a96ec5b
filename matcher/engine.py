"""An index, a matcher and a judge, ready to answer requirements one after another."""

import os
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from itertools import islice

from assetmatch.intake.model import Requirement
from assetmatch.intake.spec.reader import as_typed
from assetmatch.matcher.index.loaded import Index
from assetmatch.matcher.judges.evidence import EvidenceJudge
from assetmatch.matcher.judges.protocol import Judge
from assetmatch.matcher.match import Matcher
from assetmatch.matcher.plans.order import Priorities
from assetmatch.matcher.retrieval import Retriever
from assetmatch.matcher.review.actions import Attempt
from assetmatch.matcher.review.loop import Outcome, review
from assetmatch.matcher.thresholds import Thresholds
from assetmatch.search.models import load_reranker
from assetmatch.workspace.config import Config
from assetmatch.workspace.folder import Progress, no_progress
from assetmatch.workspace.turns import give_way

_ENCODED_TOGETHER = 64
_WORTH_THREADS = 32
_SECONDS_BETWEEN_LOOKS = 0.1
_MOST_THREADS = 3
"""The models run outside the interpreter's lock, and take about two thirds of a requirement's time."""


def retriever_for(index: Index, config: Config, strict_history: bool = False) -> Retriever:
    return Retriever(
        index,
        Priorities(config.ranking),
        partial(load_reranker, config) if config.models.reranker else None,
        strict_history,
    )


def prepared(
    matcher: Matcher, requirements: Sequence[Requirement], task: str, progress: Progress = no_progress
) -> Iterator[Requirement]:
    """Each in turn, with the vectors of the next few worked out together."""
    retriever = matcher.retriever
    for done, requirement in enumerate(requirements):
        progress(task, done, len(requirements))
        if done % _ENCODED_TOGETHER == 0:
            ahead = map(as_typed, requirements[done : done + _ENCODED_TOGETHER])
            retriever.prepare(retriever.request(each, matcher.first_attempt) for each in ahead)
        yield requirement


class Engine:
    """With no judge, answers are plain retrievals."""

    def __init__(
        self,
        retriever: Retriever,
        config: Config,
        thresholds: Thresholds,
        judge: Judge | None,
        delisted: bool = False,
    ) -> None:
        self.matcher, self.judge = Matcher(retriever, config, thresholds, delisted), judge

    def answer(self, requirement: Requirement, attempt: Attempt | None = None) -> Outcome:
        return review(self.matcher, self.judge, requirement, attempt or self.matcher.first_attempt)

    def answers(
        self, requirements: Sequence[Requirement], progress: Progress = no_progress
    ) -> Iterator[Outcome]:
        # Another judge may not be safe in threads, or may call a service that limits its callers.
        is_local = self.judge is None or type(self.judge) is EvidenceJudge
        if is_local and len(requirements) >= _WORTH_THREADS:
            return self._side_by_side(requirements, progress)
        return map(self.answer, prepared(self.matcher, requirements, "Matching", progress))

    def _side_by_side(self, requirements: Sequence[Requirement], progress: Progress) -> Iterator[Outcome]:
        pool = ThreadPoolExecutor(min((os.cpu_count() or 1) + 1, _MOST_THREADS))
        try:
            starting = (pool.submit(self.answer, each) for each in prepared(self.matcher, requirements, ""))
            started = deque(islice(starting, _WORTH_THREADS))
            for done in range(len(requirements)):
                progress("Matching", done, len(requirements))
                while not wait([started[0]], _SECONDS_BETWEEN_LOOKS).done:
                    give_way()
                yield started.popleft().result()
                started.extend(islice(starting, 1))
        finally:
            pool.shutdown(cancel_futures=True)
