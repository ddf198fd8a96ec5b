"""What a user should know about a catalog that was read without error."""

from collections import Counter
from collections.abc import Iterator, Sequence

from assetmatch.catalogs.model import Table
from assetmatch.vocab.facets import Facet, facet_key
from assetmatch.workspace.config.matching import RankingSettings


def review(tables: Sequence[Table], ranking: RankingSettings) -> Iterator[str]:
    yield from _unranked("asset_type", [table.asset_type for table in tables], ranking.asset_types)
    yield from _unranked("layer", [table.layer for table in tables], ranking.layers)
    if bare := [table.id for table in tables if not table.fields]:
        yield f"No fields are listed for {some(bare)}, so only names and descriptions can match."
    if folded := [f"{table.id} ({len(table.shards):,})" for table in tables if table.shards]:
        yield f"Shards were folded into one entry each: {some(folded)}."


def _unranked(facet: Facet, values: list[str], priorities: dict[str, int]) -> Iterator[str]:
    known = {facet_key(facet, value) for value in priorities}
    counts = Counter(filter(None, values))
    unknown = [
        f"'{value}' ({count:,})"
        for value, count in counts.most_common()
        if facet_key(facet, value) not in known
    ]
    if unknown:
        yield (
            f"The ranking does not know the {facet.replace('_', ' ')} {some(unknown, 20)}, and gives "
            f"such tables the lowest priority. Add each under ranking.{facet}s in assetmatch.yaml."
        )


def some(names: Sequence[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")
