"""The order of plans. Relevance and business priority are never blended: priority only breaks near-ties."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from assetmatch.catalogs.model import Table
from assetmatch.vocab.facets import Facet, facet_key
from assetmatch.workspace.config.matching import RankingSettings

Priority = tuple[bool, int, int]


@dataclass(frozen=True, slots=True)
class Contender:
    members: frozenset[int]
    relevance: float
    required: int
    """How many required fields it covers."""
    coverage: float


class Priorities:
    def __init__(self, settings: RankingSettings) -> None:
        def keyed(facet: Facet, ranks: Mapping[str, int]) -> dict[str, int]:
            return {facet_key(facet, value): rank for value, rank in ranks.items()}

        self._types, self._layers = keyed("asset_type", settings.asset_types), keyed("layer", settings.layers)
        self._layered = {facet_key("asset_type", value) for value in settings.layer_only_types}

    def of(self, table: Table) -> Priority:
        kind = facet_key("asset_type", table.asset_type)
        layer = self._layers.get(facet_key("layer", table.layer), 0) if kind in self._layered else 0
        return table.ordered, self._types.get(kind, 0), layer


def natural_bins(scores: Iterable[float], settings: RankingSettings) -> dict[float, int]:
    """Each score's bin, from 0 at the top. A new bin starts only at a gap that stands out from the others."""
    distinct = sorted(set(scores), reverse=True)
    gaps = [higher - lower for higher, lower in pairwise(distinct)]
    noticeable = max(median(gaps) if gaps else 0, settings.min_jnd)
    bins = dict.fromkeys(distinct[:1], 0)
    for (higher, lower), gap in zip(pairwise(distinct), gaps, strict=True):
        bins[lower] = bins[higher] + (gap > settings.gap_factor * noticeable)
    return bins


def order_plans(
    plans: Sequence[Contender], priority: Mapping[int, Priority], threshold: float, settings: RankingSettings
) -> list[Contender]:
    """Best first.

    A table's relevance is that of the best plan that it is in, and a plan passes when it has `threshold`
    of the best one's relevance. A plan that only adds tables to a better one, or drops some, is not an
    alternative to it, so priority cannot lift it.
    """
    ranked = sorted(
        plans, key=lambda plan: (-plan.relevance, -plan.coverage, len(plan.members), sorted(plan.members))
    )
    relevance = {member: plan.relevance for plan in reversed(ranked) for member in plan.members}
    bins = natural_bins(relevance.values(), settings)
    rivals: list[Contender] = []
    for plan in ranked:
        passes = plan.relevance >= threshold * ranked[0].relevance and plan.required == ranked[0].required
        if passes and not any(
            plan.members <= rival.members or plan.members >= rival.members for rival in rivals
        ):
            rivals.append(plan)
    longest = max((len(plan.members) for plan in rivals), default=0)

    def standing(plan: Contender) -> tuple[int, list[Priority]]:
        worst_first = sorted(priority[member] for member in plan.members)
        # Repeating its best keeps a plan from losing merely by being shorter.
        worst_first += worst_first[-1:] * (longest - len(worst_first))
        return -max(bins[relevance[member]] for member in plan.members), worst_first

    return [*sorted(rivals, key=standing, reverse=True), *(plan for plan in ranked if plan not in rivals)]
