"""The groups that a report of totals needs, though they were not asked for."""

from collections.abc import Iterator
from typing import NamedTuple

from assetmatch.matcher.binding.bound_fact import Fact
from assetmatch.matcher.binding.predicates import decoded
from assetmatch.matcher.binding.query_context import QueryContext
from assetmatch.matcher.binding.scope import Node, Place, place_of
from assetmatch.matcher.binding.terms import TermReader
from assetmatch.matcher.binding.wants import Ask
from assetmatch.semantic.compiler import query as sql


class UnaskedGroup(NamedTuple):
    value: sql.Value
    name: str = ""
    """Of its column in the report. One without a name is hidden."""


def unasked_groups(
    context: QueryContext, fact: Fact, groups: list[Ask], measures: list[Ask]
) -> list[UnaskedGroup]:
    """Those without which rows that mean different things would be added together."""
    places = [place for ask in groups for place in context.choice.binding(ask).places]
    has_share = any(item.derived == "share" for item in context.choice.wants.spec.items)
    return [
        *_stored_span(fact.scope.root, measures, places),
        *_listed_values(fact, are_all_compared=has_share and not groups),
        *_keys_of_people(places, context.labels.reader),
    ]


def _stored_span(root: Node, measures: list[Ask], grouped: list[Place]) -> Iterator[UnaskedGroup]:
    """With no window to choose one, the totals for 1, 7 and 30 days each keep a row."""
    column = root.structure.window_column
    if not column or any(ask.window for ask in measures):
        return
    place = place_of(root, column)
    if place not in grouped:
        yield UnaskedGroup(sql.Column(root.alias, column), place.label.shown)


def _listed_values(fact: Fact, *, are_all_compared: bool) -> Iterator[UnaskedGroup]:
    """The values that a condition lists each have a row, as in 微信和支付宝各多少."""
    limits = fact.limits if are_all_compared else fact.apart
    for limit in limits:
        if isinstance(limit.test, sql.Among):
            place = limit.places[0]
            yield UnaskedGroup(decoded(place), place.label.shown)


def _keys_of_people(grouped: list[Place], reader: TermReader) -> Iterator[UnaskedGroup]:
    """Two people may have one name, so a report by name is also by their key."""
    named = dict.fromkeys(place.node for place in grouped if place.label.kind == "name" and place.node.parent)
    for node in named:
        key = node.structure.key
        if not node.words.is_of_people or len(key) != 1 or node.structure.validity:
            continue
        places = [place for place in grouped if place.node is node]
        has_key = any(place.label.column.name in key for place in places)
        if not has_key and any(_is_of_the_person(place, reader) for place in places):
            yield UnaskedGroup(sql.Column(node.alias, key[0]))


def _is_of_the_person(place: Place, reader: TermReader) -> bool:
    """As "customer last name" is, and "city name" is not."""
    return all(
        term.kind
        or not term.is_specific
        or term.text in ("first", "last")
        or term in place.node.words.about
        or reader.is_person(term)
        for term in place.label.spellings[0]
    )
