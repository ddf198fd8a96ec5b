"""Which column dates the event that some words speak of."""

from collections.abc import Iterator
from typing import NamedTuple

from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.labels import likeness_to
from assetmatch.matcher.binding.scope import FACTS, Node, Place, Scope
from assetmatch.matcher.binding.terms import COVERED, SAME, Term, Terms

_LEAST_SCORE = 0.3
_LEAST_LIKENESS = 0.7
"""From here a word of the request is taken for a word of a column's name."""
_WHOLLY_SAID, _NEARLY_SAID = 0.95, 0.9
"""How much of a column's name the request says."""
_NAMES_THE_ROOT = 0.85
_VAGUE_WORD_WEIGHT = 0.4
_BY_TABLE_NAME, _BY_COMMENT = 0.75, 0.55
_DEFAULT_BONUS = 0.02
_NO_EVENT = r"updat|modif|birth|修改|更新|生日|出生"


class Event(NamedTuple):
    """A time column, and how well some words name it."""

    place: Place
    score: float
    terms: Terms
    """The words that name it."""
    is_default: bool
    is_exact: bool


class _Name(NamedTuple):
    """Words that a time column goes by."""

    terms: Terms
    is_of_table: bool


def default_time(scope: Scope) -> Place | None:
    """The column that dates the rows: the root's own or, for a line of an order, the order's."""
    for node in scope.headers:
        label = node.words.by_name.get(_dating_column(node))
        if label and scope.time(place := Place(node, label)):
            return place
    return None


def _dating_column(node: Node) -> str:
    """The name of a table's own time column. Snapshots that have none are dated by the snapshot."""
    structure = node.structure
    if structure.kind in ("snapshots", "windows") and not structure.time:
        return structure.snapshot
    return structure.time


def time_places(scope: Scope) -> Iterator[Place]:
    """The scope's time columns, but for those that only say which version or partition a row is in."""
    for node in scope.nodes:
        structure = node.structure
        validity = (structure.validity.start, structure.validity.end) if structure.validity else ()
        bookkeeping = {*validity, structure.partition, structure.snapshot} - {structure.time}
        for label in node.words.labels:
            if label.column.role != "time" or label.column.name in bookkeeping:
                continue
            place = Place(node, label)
            if scope.time(place):
                yield place


def events_in(terms: Terms, scope: Scope, finder: ColumnFinder) -> list[Event]:
    """The time columns that the words may name, best first."""
    terms = tuple(term for term in terms if not term.kind)
    if not terms:
        return []
    scorer = _EventScorer(terms, scope, finder)
    events = filter(None, map(scorer.event_at, time_places(scope)))
    return sorted(events, key=lambda event: -event.score)


def is_an_event(place: Place) -> bool:
    """It could date a report, as a birthday or the time of the last edit could not."""
    return not pattern(_NO_EVENT).search(f"{place.label.column.name} {place.label.text}")


def is_always_there(place: Place) -> bool:
    """It is the time of its table's own event, which every row has."""
    return place.label.column.name == place.node.structure.time


class _EventScorer:
    """Scores time columns against one phrase."""

    def __init__(self, terms: Terms, scope: Scope, finder: ColumnFinder) -> None:
        self._terms, self._root, self._finder = terms, scope.root, finder
        self._default, self._headers = default_time(scope), scope.headers

    def event_at(self, place: Place) -> Event | None:
        """The column under whichever of its names the words fit best, if they fit one well enough."""
        events = [event for name in self._names(place) if (event := self._under_name(place, name))]
        best = max(events, key=lambda event: event.score, default=None) or self._as_described(place)
        if not best:
            return None
        score = best.score * place.node.nearness
        if score < _LEAST_SCORE:
            return None
        return best._replace(score=score + _DEFAULT_BONUS * best.is_default)

    def _as_described(self, place: Place) -> Event | None:
        """Its comment may name the event that its name does not: "the date that the claim was settled"."""
        words, label = place.node.words, place.label
        verbs = (term for term in self._terms if term.is_participle and term.is_specific)
        is_said = any(likeness_to(words, term, label.description) >= SAME for term in verbs)
        if not is_said or place.node is not self._root:
            return None
        # It takes no words, since it may date other endings too, and "settled" must then limit the rows.
        return Event(place, _BY_COMMENT, (), place == self._default, is_exact=False)

    def _names(self, place: Place) -> Iterator[_Name]:
        """Its spellings, less the words of its table's name, and then perhaps the table's own names."""
        words = place.node.words
        for spelling in place.label.spellings:
            if own := tuple(term for term in spelling if not term.kind and term.key not in words.about_keys):
                yield _Name(own, is_of_table=False)
        if self._goes_by_table_name(place):
            yield from (_Name(name, is_of_table=True) for name in words.subjects if name)

    def _goes_by_table_name(self, place: Place) -> bool:
        """A table's own time goes by the table's name too: 下单 is the 创建时间 of 订单表."""
        if not is_always_there(place):
            return False
        return place.node is self._root or (place.node.structure.kind in FACTS and place == self._default)

    def _under_name(self, place: Place, name: _Name) -> Event | None:
        """Scores one name: mostly by how much of it is said, and a little by how many words say it."""
        words = place.node.words
        matched = dict.fromkeys(
            term for term in self._terms if likeness_to(words, term, name.terms) >= _LEAST_LIKENESS
        )
        if not matched:
            return None
        said = [max(words.alike(term).get(own.text, 0) for term in matched) for own in name.terms]
        weights = [1 if own.is_specific else _VAGUE_WORD_WEIGHT for own in name.terms]
        precision = sum(weight * value for weight, value in zip(weights, said, strict=True)) / sum(weights)
        if precision < _NEARLY_SAID and not is_always_there(place) and all(map(self._names_root, matched)):
            return None
        score = precision * (0.8 + 0.1 * min(len(matched), 3))
        if name.is_of_table:
            score *= _BY_TABLE_NAME
        score = self._discounted(score, place.node, precision)
        is_exact = min(said) > _WHOLLY_SAID and not name.is_of_table
        return Event(place, score, tuple(matched), place == self._default, is_exact)

    def _names_root(self, term: Term) -> bool:
        return self._finder.context(self._root, term).own > _NAMES_THE_ROOT

    def _discounted(self, score: float, node: Node, precision: float) -> float:
        """Another table's time is less likely to be meant, and less still if that table is not named."""
        if node is self._root:
            return score
        is_named = any(self._finder.context(node, term).own >= COVERED for term in self._terms)
        if self._default and self._default.node is self._root:
            score *= 0.8 if is_named or precision > _WHOLLY_SAID else 0.6
        if node not in self._headers:
            score *= 0.8 if is_named else 0.5
        return score
