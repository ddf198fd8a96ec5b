"""Why a round fell short, and what to do about it.

`DIAGNOSES` lists them in the order that they are tried.
"""

from collections.abc import Callable
from dataclasses import dataclass

from assetmatch.intake.model import Requirement
from assetmatch.matcher.fields.prover import other_names
from assetmatch.matcher.match import Match
from assetmatch.matcher.reading.opinion import worth_reading
from assetmatch.matcher.review.actions import (
    DEEPEST_RERANK,
    Action,
    Attempt,
    ChangeTerms,
    FindJoin,
    LowerLayer,
    OtherArea,
    RelaxFilter,
    Rerank,
    Reread,
    WidenRecall,
)
from assetmatch.matcher.review.verdicts import Judged
from assetmatch.matcher.wording import listing, say
from assetmatch.vocab.facets import PERIODS

Remedy = tuple[Action, str]

_MORE_RIVALS = 5


@dataclass(frozen=True, slots=True)
class Round:
    requirement: Requirement
    attempt: Attempt
    match: Match
    judged: Judged

    @property
    def missing(self) -> tuple[str, ...]:
        return tuple(gap.wanted for gap in self.match.result.gaps)

    @property
    def lacks_a_listed_column(self) -> bool:
        """In running words a gap is more often a misreading, which no further search mends."""
        return bool(self.missing and self.match.answer and self.match.answer.is_listed)

    def say(self, key: str, **values: object) -> str:
        return say(self.match.result.language, key, **values)

    def listing(self, items: tuple[str, ...]) -> str:
        return listing(self.match.result.language, items)


def filters_too_strict(round: Round) -> Remedy | None:
    if guessed := tuple(filter for filter in round.attempt.filters(round.requirement) if filter.inferred):
        values = tuple(value for filter in guessed for value in filter.values)
        if round.match.result.language == "zh":
            values = tuple(PERIODS.get(value, [value])[0] for value in values)
        facets = round.listing(values)
        return RelaxFilter(guessed), round.say("relax_filter", facet=facets)
    return None


def wrong_grain(round: Round) -> Remedy | None:
    """A stored total has the right name, but for other days or at a grain that cannot be added up."""
    refused = round.match.answer.too_coarse if round.match.answer else ()
    return (LowerLayer(), round.say("lower_layer", terms=round.listing(refused))) if refused else None


def wrong_area(round: Round) -> Remedy | None:
    """A small database with the right words can outscore the one that has all the report's columns."""
    answer = round.match.answer
    if not (round.lacks_a_listed_column and answer and answer.has_other_areas):
        return None
    return OtherArea(), round.say("other_area", terms=round.listing(round.missing))


def no_join(round: Round) -> Remedy | None:
    """A column or a condition is not within reach of the root, but may be of a table that links to it."""
    result = round.match.result
    elsewhere = [gap.nearest.rpartition(".")[0] for gap in result.gaps if gap.in_catalog and gap.nearest]
    if not (result.plans and (elsewhere or round.lacks_a_listed_column)):
        return None
    tables = tuple(dict.fromkeys([*elsewhere, *result.plans[0].tables]))
    return FindJoin(tables), round.say("find_join", terms=round.listing(round.missing))


def fields_misread(round: Round) -> Remedy | None:
    if any(other_names(wanted) for wanted in round.requirement.wanted if wanted.name in round.missing):
        return Reread(), round.say("reread")
    return None


def fields_elsewhere(round: Round) -> Remedy | None:
    """A field can lie in a table that the requirement as a whole does not recall."""
    unseen = round.lacks_a_listed_column and round.match.allowed > round.attempt.recall_depth
    if terms := (*round.judged.review.terms, *(round.missing if unseen else ())):
        return ChangeTerms(terms), round.say("change_terms", terms=round.listing(terms))
    return None


def weak_recall(round: Round) -> Remedy | None:
    """Before anything is called missing. Where few words match, meaning counts for more than spelling."""
    depth, channels = round.attempt.recall_depth, round.attempt.channels
    is_lacking = round.lacks_a_listed_column or round.judged.result.status == "unsupported"
    if not (round.match.retrieval and is_lacking and round.match.allowed > depth):
        return None
    if round.match.retrieval.evidence.grid.terms[:, 1].mean() < 0.6:
        channels = channels._replace(bm25=channels.bm25 / 2, vector=channels.vector * 2)
    return WidenRecall(2 * depth, channels), round.say("widen_recall", depth=depth)


def close_plans(round: Round) -> Remedy | None:
    """The cross-encoder has read only the likeliest few tables, and the right one may be just past them."""
    depth, found = min(round.attempt.rerank_depth + _MORE_RIVALS, DEEPEST_RERANK), round.match.retrieval
    if round.missing or not (found and found.opinion):
        return None
    has_more = len(worth_reading(found.scores, depth)) > len(found.opinion.tables)
    return (Rerank(depth), round.say("rerank", depth=depth)) if has_more else None


DIAGNOSES: tuple[Callable[[Round], Remedy | None], ...] = (
    filters_too_strict,
    wrong_grain,
    wrong_area,
    no_join,
    fields_misread,
    close_plans,
    fields_elsewhere,
    weak_recall,
)
