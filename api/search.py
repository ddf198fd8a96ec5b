"""Searching the catalog by hand, and the filters that a caller states."""

from collections.abc import Sequence

from assetmatch.intake.model import Filter
from assetmatch.matcher.index.stored import Opened, open_index
from assetmatch.matcher.lookup import Found, look_up
from assetmatch.vocab.facets import facet_key
from assetmatch.workspace.errors import BadInput, did_you_mean

__all__ = ["check_filters", "facets", "open_index", "search"]

_LONGEST_QUERY = 200


def search(
    opened: Opened, query: str, filters: Sequence[Filter] = (), limit: int = 20, delisted: bool = False
) -> list[Found]:
    if not 0 < len(query.strip()) <= _LONGEST_QUERY:
        raise BadInput(
            "bad_query", f"Give a name or some words to search for, of up to {_LONGEST_QUERY} characters."
        )
    check_filters(opened, filters)
    return look_up(opened.index, query.strip(), filters, limit, delisted)


def facets(opened: Opened) -> dict[str, list[str]]:
    """The values that the catalog has for each filter."""
    return {facet: sorted(set(values) - {""}) for facet, values in opened.index.layout.table_facets.items()}


def check_filters(opened: Opened, filters: Sequence[Filter]) -> None:
    """A mistyped value would pass for a catalog that cannot serve the requirement."""
    for filter in filters:
        known = facets(opened).get(filter.facet)
        if known is None:
            continue
        for value in filter.values:
            if (key := facet_key(filter.facet, value)) not in known:
                hint = did_you_mean(key, known) or f" It has: {', '.join(known) or 'none'}."
                raise BadInput("unknown_value", f"No table has the {filter.facet} '{value}'.{hint}", known)
