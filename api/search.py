"""Searching the catalog by hand, and the filters that a caller states."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from assetmatch.intake.model import Filter
from assetmatch.matcher.index.stored import Opened, open_index
from assetmatch.matcher.lookup import Found, look_up
from assetmatch.matcher.replica import lookup as in_replica
from assetmatch.matcher.replica.copies import facet_values
from assetmatch.matcher.replica.searcher import searcher_for
from assetmatch.vocab.facets import facet_key
from assetmatch.workspace.errors import BadInput, did_you_mean
from assetmatch.workspace.folder import Workspace

_LONGEST_QUERY = 200


@dataclass(frozen=True)
class Searched:
    tables: list[Found]
    degraded: tuple[str, ...]


def search_catalog(
    workspace: Workspace,
    query: str,
    filters: Sequence[Filter] = (),
    limit: int = 20,
    delisted: bool = False,
    *,
    index: Callable[[], Opened] | None = None,
) -> Searched:
    """In the replica, if there is one. Else in the index, which a caller who keeps it loaded can give."""
    query = _checked(query)
    if not workspace.config.scale.replica_url_env:
        opened = index() if index else open_index(workspace)
        return Searched(search(opened, query, filters, limit, delisted), opened.degraded)
    searcher = searcher_for(workspace)
    _check_values(searcher.copy.facets, filters)
    return Searched(
        in_replica.look_up(workspace.config, searcher, query, filters, limit, delisted), searcher.degraded
    )


def search(
    opened: Opened, query: str, filters: Sequence[Filter] = (), limit: int = 20, delisted: bool = False
) -> list[Found]:
    check_filters(opened, filters)
    return look_up(opened.index, _checked(query), filters, limit, delisted)


def facets(opened: Opened) -> dict[str, list[str]]:
    """The values that the catalog has for each filter."""
    return facet_values(opened.index)


def check_filters(opened: Opened, filters: Sequence[Filter]) -> None:
    if filters:
        _check_values(facets(opened), filters)


def _check_values(facets: Mapping[str, list[str]], filters: Sequence[Filter]) -> None:
    """A mistyped value would pass for a catalog that cannot serve the requirement."""
    for filter in filters:
        if (known := facets.get(filter.facet)) is None:
            continue
        for value in filter.values:
            if (key := facet_key(filter.facet, value)) not in known:
                hint = did_you_mean(key, known) or f" It has: {', '.join(known) or 'none'}."
                raise BadInput("unknown_value", f"No table has the {filter.facet} '{value}'.{hint}", known)


def _checked(query: str) -> str:
    if not 0 < len(query := query.strip()) <= _LONGEST_QUERY:
        message = f"Give a name or some words to search for, of up to {_LONGEST_QUERY} characters."
        raise BadInput("bad_query", message)
    return query
