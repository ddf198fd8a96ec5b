"""All that the review loop may do.

An action makes a new `Attempt`, and an attempt holds nothing but how to search. Thresholds live in the frozen
config, and filters and required fields in the frozen requirement, so no action can reach them.
"""

from dataclasses import dataclass, replace
from typing import ClassVar, assert_never

from assetmatch.intake.model import Filter, Requirement
from assetmatch.matcher.evidence.recall import Channels

DEEPEST_RECALL, DEEPEST_RERANK = 200, 10
_MOST_TERMS, _LONGEST_TERM = 12, 40


@dataclass(frozen=True, slots=True)
class Attempt:
    recall_depth: int
    rerank_depth: int
    channels: Channels = Channels()  # noqa: RUF009 (a tuple)
    terms: tuple[str, ...] = ()
    relaxed: tuple[Filter, ...] = ()
    reread: bool = False
    details: bool = False
    """Tables of stored totals are passed over."""
    joined: tuple[str, ...] = ()
    """Any recalled table that leads to one of these is tried as a root too."""
    any_area: bool = False
    """Tables of other databases than the scorer's are tried on equal terms."""

    @property
    def for_retrieval(self) -> "Attempt":
        """Without what only binding reads, so that a round which changes no more recalls nothing anew."""
        return replace(self, details=False, joined=(), any_area=False)

    def filters(self, requirement: Requirement) -> tuple[Filter, ...]:
        return tuple(f for f in requirement.filters if not (f.inferred and f in self.relaxed))


@dataclass(frozen=True, slots=True)
class ChangeTerms:
    name: ClassVar[str] = "change_terms"
    terms: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class WidenRecall:
    name: ClassVar[str] = "widen_recall"
    depth: int
    channels: Channels


@dataclass(frozen=True, slots=True)
class Rerank:
    name: ClassVar[str] = "rerank"
    depth: int


@dataclass(frozen=True, slots=True)
class RelaxFilter:
    name: ClassVar[str] = "relax_filter"
    filters: tuple[Filter, ...]


@dataclass(frozen=True, slots=True)
class Reread:
    name: ClassVar[str] = "reread"


@dataclass(frozen=True, slots=True)
class LowerLayer:
    name: ClassVar[str] = "lower_layer"


@dataclass(frozen=True, slots=True)
class FindJoin:
    name: ClassVar[str] = "find_join"
    tables: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class OtherArea:
    name: ClassVar[str] = "other_area"


@dataclass(frozen=True, slots=True)
class Stop:
    name: ClassVar[str] = "stop"


Action = ChangeTerms | WidenRecall | Rerank | RelaxFilter | Reread | LowerLayer | FindJoin | OtherArea | Stop


def apply(attempt: Attempt, action: Action) -> Attempt:
    match action:
        case ChangeTerms(terms):
            merged = dict.fromkeys([*attempt.terms, *(term[:_LONGEST_TERM] for term in terms)])
            return replace(attempt, terms=tuple(merged)[:_MOST_TERMS])
        case WidenRecall(depth, channels):
            depth = min(max(depth, attempt.recall_depth), DEEPEST_RECALL)
            return replace(attempt, recall_depth=depth, channels=channels)
        case Rerank(depth):
            return replace(attempt, rerank_depth=min(max(depth, 0), DEEPEST_RERANK))
        case RelaxFilter(filters):
            return replace(attempt, relaxed=(*attempt.relaxed, *(f for f in filters if f.inferred)))
        case Reread():
            return replace(attempt, reread=True)
        case LowerLayer():
            return replace(attempt, details=True)
        case FindJoin(tables):
            return replace(attempt, joined=tables[:_MOST_TERMS])
        case OtherArea():
            return replace(attempt, any_area=True)
        case Stop():
            return attempt
        case _:
            assert_never(action)
