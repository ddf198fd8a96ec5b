"""Which column dates the event that some words speak of."""

from collections.abc import Iterator
from typing import NamedTuple

from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.columns import COVERED, ColumnFinder, likeness_to
from assetmatch.matcher.binding.labels import Terms
from assetmatch.matcher.binding.scope import FACTS, Place, Scope


class Event(NamedTuple):
    place: Place
    score: float
    terms: Terms
    """The words that name it."""
    is_default: bool
    is_exact: bool


def default_time(scope: Scope) -> Place | None:
    """The root's own or, for a line of an order, the order's."""
    for node in scope.headers:
        structure = node.structure
        is_snapshot = structure.kind in ("snapshots", "windows") and structure.time in (
            "",
            structure.snapshot,
        )
        name = structure.snapshot if is_snapshot else structure.time
        if name in node.words.by_name and scope.time(place := Place(node, node.words.by_name[name])):
            return place
    return None


def time_places(scope: Scope) -> Iterator[Place]:
    for node in scope.nodes:
        structure = node.structure
        validity = (structure.validity.start, structure.validity.end) if structure.validity else ()
        for label in node.words.labels:
            name = label.column.name
            is_kept_for_reading = (
                name in (*validity, structure.partition, structure.snapshot) and name != structure.time
            )
            if (
                label.column.role == "time"
                and not is_kept_for_reading
                and scope.time(place := Place(node, label))
            ):
                yield place


def events_in(terms: Terms, scope: Scope, finder: ColumnFinder) -> list[Event]:
    """Best first. A table's own time goes by the table's name too: 下单 is the 创建时间 of 订单表."""
    terms = tuple(term for term in terms if not term.kind)
    default, headers, found = default_time(scope), scope.headers, []
    for place in time_places(scope) if terms else ():
        words, label = place.node.words, place.label
        subject = {term.key for term in words.about}
        names = [[t for t in one if not t.kind and t.key not in subject] for one in label.spellings]
        is_own_time = label.column.name == words.structure.time
        if is_own_time and (words.structure.kind in FACTS or place.node is scope.root):
            names += [list(one) for one in words.subjects if place.node is scope.root or place == default]
        best = Event(place, 0, (), place == default, False)
        for rank, name in ((rank, name) for rank, name in enumerate(names) if name):
            matched = {term: value for term in terms if (value := likeness_to(words, term, name)) >= 0.7}
            said = [max((words.alike(term).get(own.text, 0) for term in matched), default=0) for own in name]
            weights = [1 if own.is_specific else 0.4 for own in name]
            precision = sum(w * value for w, value in zip(weights, said, strict=True)) / sum(weights)
            score = (
                precision * (0.8 + 0.1 * min(len(matched), 3)) * (0.75 if rank >= len(label.spellings) else 1)
            )
            if (
                not is_own_time
                and precision < 0.9
                and all(finder.context(scope.root, term)[0] > 0.85 for term in matched)
            ):
                score = 0
            if place.node is not scope.root and default and default.node is scope.root:
                score *= (
                    0.8
                    if any(finder.context(place.node, term)[0] >= COVERED for term in terms)
                    or precision > 0.95
                    else 0.6
                )
            if place.node not in headers:
                score *= 0.8 if any(finder.context(place.node, term)[0] >= COVERED for term in terms) else 0.5
            if score > best.score:
                best = best._replace(
                    score=score,
                    terms=tuple(matched),
                    is_exact=min(said) > 0.95 and rank < len(label.spellings),
                )
        if best.score * place.node.nearness >= 0.3:
            found.append(best._replace(score=best.score * place.node.nearness + 0.02 * best.is_default))
    return sorted(found, key=lambda event: -event.score)


def is_an_event(place: Place) -> bool:
    """It could date a report, as a birthday or the time of the last edit could not."""
    return not pattern(r"updat|modif|birth|修改|更新|生日|出生").search(
        f"{place.label.column.name} {place.label.text}"
    )


def is_always_there(place: Place) -> bool:
    """Every row has the time of its own event."""
    return place.label.column.name == place.node.structure.time
