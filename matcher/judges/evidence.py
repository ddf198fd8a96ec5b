"""The default judge, which needs no LLM: it reads the fitted scorer's chances."""

from collections.abc import Sequence
from functools import cache

from assetmatch.catalogs.model import Table
from assetmatch.intake.model import Requirement
from assetmatch.matcher.judges.protocol import Review, Verdict
from assetmatch.matcher.results import CANDIDATES, Candidate, Label
from assetmatch.matcher.thresholds import WEIGHTS, Thresholds
from assetmatch.matcher.wording import language_for, listing, say
from assetmatch.search.models import recipe
from assetmatch.vocab.normalise import Language
from assetmatch.vocab.vocabulary import SHIPPED, vocabulary_digest
from assetmatch.workspace.config import Config
from assetmatch.workspace.store import digest, file_digest

RULES = 3
"""Raise it with any change to evidence, proofs or plans that can move a verdict. That voids calibrations."""


@cache
def _weights() -> str:
    return digest([file_digest(path) for path in sorted(WEIGHTS.glob("*.onnx"))], vocabulary_digest(SHIPPED))


def label_of(candidate: Candidate, planned: int, thresholds: Thresholds) -> Label:
    """`planned` is how many tables the likeliest plan has."""
    if candidate.planned:
        return "relevant" if planned == 1 else "partial"
    if candidate.alone >= thresholds.relevant:
        return "relevant"
    return "partial" if candidate.score - candidate.alone >= thresholds.partial else "irrelevant"


class EvidenceJudge:
    depth = CANDIDATES

    def __init__(self, config: Config, thresholds: Thresholds) -> None:
        self._thresholds = thresholds
        models = recipe(config, "encoder"), recipe(config, "reranker")
        self.fingerprint = digest(RULES, _weights(), models, self._thresholds)

    def review(self, requirement: Requirement, candidates: Sequence[tuple[Candidate, Table]]) -> Review:
        language = language_for(requirement)
        planned = sum(candidate.planned for candidate, _ in candidates)
        # To be sure of a plan is also to be sure that no table is wrongly left out of it.
        unrivalled = 1 - max((each.score for each, _ in candidates if not each.planned), default=0)
        verdicts, said = [], []
        for candidate, _ in candidates:
            label = label_of(candidate, planned, self._thresholds)
            reason = _reason(candidate, label, planned, language)
            needed = candidate.score * (unrivalled if candidate.planned else 1)
            verdicts.append(Verdict(label, reason, 1 - needed if label == "irrelevant" else needed))
            if label != "irrelevant":
                said.append(f"{candidate.table}: {label} ({candidate.score:.2f}). {reason}")
        return Review(tuple(verdicts), "\n".join(said) or say(language, "none_useful"))


def _reason(candidate: Candidate, label: Label, planned: int, language: Language) -> str:
    shown = [
        hit.label if hit.words.lower() == hit.label.lower() else f"{hit.words}→{hit.label}"
        for hit in candidate.hits
    ]
    if not shown and label != "relevant":
        return say(language, "bridge" if label == "partial" else "unrelated")
    key = label if label != "irrelevant" else "outdone" if planned else "off_subject"
    return say(language, key, hits=listing(language, shown) or say(language, "by_meaning"))
