"""A choice written out as a plan, with its gaps, its assumptions and how the request was read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import fmean

from assetmatch.matcher.binding.assumptions import assumptions_of
from assetmatch.matcher.binding.basis_refusal import refuse_unconfirmed_bases
from assetmatch.matcher.binding.choice import Choice
from assetmatch.matcher.binding.gaps import TOO_COARSE, GapFinder
from assetmatch.matcher.binding.labels import Labels
from assetmatch.matcher.binding.plan_fields import fields_of
from assetmatch.matcher.binding.queries import QueryBuilder
from assetmatch.matcher.binding.reading import reading_of
from assetmatch.matcher.binding.scope import Node
from assetmatch.matcher.binding.unplaced import unplaced_words
from assetmatch.matcher.results import Gap, Join, Plan
from assetmatch.semantic.compiler.sql import compile_query
from assetmatch.vocab.normalise import Language


@dataclass(frozen=True, slots=True)
class Wording:
    language: Language
    dialect: str


@dataclass(frozen=True, slots=True)
class Explained:
    plan: Plan
    gaps: tuple[Gap, ...]
    unplaced: tuple[str, ...]
    reading: str
    too_coarse: tuple[str, ...]
    """The words whose stored totals are for other days, or cannot be added up."""
    worths: tuple[float, ...]
    """How well each column fits, from 0 to 1. A date is left out, since every table has one."""

    @property
    def worth(self) -> float:
        return fmean(self.worths or [0])

    @property
    def served_worth(self) -> float:
        return fmean([worth for worth in self.worths if worth] or [0])


def explained(
    choice: Choice, others: Sequence[Choice], labels: Labels, wording: Wording, named: tuple[str, ...]
) -> Explained:
    """Builds a choice's query and explains it. `others` are its rivals, best first.

    The choice loses any amount whose basis its column does not confirm.
    """
    language = wording.language
    refuse_unconfirmed_bases(choice, language)
    built = QueryBuilder(choice, labels, named).build()
    tables = {node.table.id: node.table for node in built.trace.nodes}
    gaps = GapFinder(choice, others, labels, language).gaps()
    unplaced = unplaced_words(choice, built.trace, labels)
    plan = Plan(
        tables=tuple(tables),
        titles=tuple(table.label for table in tables.values()),
        score=0,
        coverage=_coverage(choice),
        fields=fields_of(choice, built.trace, language),
        missing=tuple(gap.wanted for gap in gaps),
        joins=tuple(dict.fromkeys(_joins(built.trace.nodes))),
        sql=compile_query(built.query, wording.dialect),
        assumptions=assumptions_of(choice, others, built, unplaced, language),
        query=built.query,
    )
    too_coarse = tuple(ask.words for ask, (_, miss) in choice.refused.items() if miss.why in TOO_COARSE)
    return Explained(plan, gaps, unplaced, reading_of(choice, built, language), too_coarse, _worths(choice))


def _coverage(choice: Choice) -> float:
    """The share of the report's columns that are served."""
    columns = choice.wants.columns
    return round(len(choice.served_columns) / len(columns), 4) if columns else 1


def _worths(choice: Choice) -> tuple[float, ...]:
    columns = choice.wants.columns
    telling = [want for want in columns if not want.item.period] or columns
    return tuple(min(choice.worth(want.expression), 1) for want in telling)


def _joins(nodes: list[Node]) -> Iterator[Join]:
    for node in nodes:
        if node.parent and node.link:
            is_inferred = node.link.evidence.source not in ("declared", "corrected")
            yield Join(node.parent.table.id, node.table.id, node.join_keys, is_inferred, node.is_child)
