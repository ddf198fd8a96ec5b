"""A measure that is a count: 下单人数, "number of paid orders". Its other words limit the rows."""

from collections.abc import Iterator
from dataclasses import replace

from assetmatch.intake.spec.calendar import Unit
from assetmatch.intake.spec.model import Spec
from assetmatch.intake.spec.wordings import pattern
from assetmatch.matcher.binding.bound import Binding, Doubt, Limit, Limits, doubt
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.count_targets import LINES, Count, CountTargets, CountWords
from assetmatch.matcher.binding.fit_score import GOOD_FIT
from assetmatch.matcher.binding.labels import likeness_to
from assetmatch.matcher.binding.measure_columns import ColumnMeasures
from assetmatch.matcher.binding.measure_limits import MeasureLimiter, limited
from assetmatch.matcher.binding.scope import FACTS, Scope
from assetmatch.matcher.binding.terms import COUNTS, Term, Terms
from assetmatch.matcher.binding.units import duration_asked, is_a_quantity
from assetmatch.matcher.binding.wants import Ask
from assetmatch.semantic.compiler import query as sql

_DONE_WITH_UNITS = ("sold", "bought", "ordered", "shipped", "returned")
_NEW = r"^(?:新|new )"
_NEVER_UNITS = f"{LINES}|orders|tickets"

_NAMES_THE_TABLE = 0.9
"""A word with this likeness to a table's name is no limit on its rows."""
_NAMES_THE_EVENT = 0.75
_LEAST_FOR_A_PLACED_WORD = 0.7

# How sure it is that the words ask for a count at all.
_BARE_PLURAL, _MAY_BE_UNITS, _PIECES = 0.85, 0.7, 0.6

# What is left of a score after each doubt.
_UNITS_FOR_A_PLURAL = 0.98
_FROM_STORED_TOTALS = 0.8
_UNPLACED_BUT_NEAR, _UNPLACED = 0.45, 0.38
_OF_A_LATER_EVENT = 0.55
_OF_A_PARENT = 0.8


class CountMeasures:
    """Binds measures to counts over one scope."""

    def __init__(
        self, scope: Scope, finder: ColumnFinder, limiter: MeasureLimiter, columns: ColumnMeasures, spec: Spec
    ) -> None:
        self._scope, self._finder, self._limiter, self._columns = scope, finder, limiter, columns
        self._reader, self._root = finder.reader, scope.root
        self._targets = CountTargets(scope, finder)
        self._subject = " ".join(
            [*spec.subject, spec.event, spec.time, *(one.text for one in spec.conditions)]
        )

    def counts(self, ask: Ask, words: str) -> Iterator[Binding]:
        """Each count that the words may mean, if they ask for one."""
        terms = tuple(map(self._as_a_noun, self._reader.read(words)))
        asked = CountWords(
            terms=tuple(term for term in terms if not term.kind and not term.is_empty),
            head=next((term for term in reversed(terms) if term.kind), None),
        )
        is_plural = not asked.head and words.isascii() and any(term.is_plural for term in terms)
        is_said_to_count = asked.kind in COUNTS if asked.head else ask.aggregation in ("count", "distinct")
        if not (is_plural or is_said_to_count) or any(is_a_quantity(term.text) for term in asked.terms):
            return
        if is_plural and _may_be_units(ask, words, terms):
            yield from self._units(ask, terms)
            certainty = _MAY_BE_UNITS
        elif asked.kind == "pieces":
            certainty = _PIECES
        else:
            certainty = 1.0 if asked.head or ask.role == "measure" else _BARE_PLURAL
        for count in self._countable(asked):
            yield self._with_other_words(ask, words, asked, count, certainty)

    def _countable(self, asked: CountWords) -> Iterator[Count]:
        """A number of days or of hours is no number of things."""
        unit = duration_asked(asked.head.written) if asked.head else ""
        if unit == "days" and any(term.is_specific for term in asked.terms):
            yield from self._targets.periods("day")
        elif not unit:
            yield from self._targets.distinct(asked)
            yield from self._targets.rows(asked)

    def periods(self, unit: Unit) -> list[Binding]:
        return [count.binding for count in self._targets.periods(unit)]

    def _as_a_noun(self, term: Term) -> Term:
        """The "copies" of a table of book copies are its rows, and no word of kind."""
        is_its_rows = term.is_plural and any(term.key == head.key for head in self._root.words.heads)
        return term._replace(kind="") if is_its_rows else term

    def people_with_any(self, ask: Ask, words: str) -> Iterator[Binding]:
        """In a table of each user's totals for some spans, 支付人数 counts those whose total is not 0."""
        terms = self._reader.read(words)
        if len(terms) < 2 or terms[-1].kind != "people":
            return
        total = self._stored_total(ask, event="".join(term.written for term in terms[:-1]))
        if not (total and total.value):
            return
        has_any = Limit(words, sql.Compare(">", total.value, sql.Constant(0)), total.places)
        for count in self._targets.distinct(CountWords((), terms[-1])):
            people = count.binding
            guess = self._guess(ask, "count_guessed", people)
            score = _FROM_STORED_TOTALS * people.score
            yield replace(people, score=score, must_total=True, limits=(has_any,), doubts=(guess,))

    def _stored_total(self, ask: Ask, event: str) -> Binding | None:
        """How often the event happened to each row, or else for how much."""
        for kind in ("次数", "金额"):
            for total in self._columns.of_one_column(ask, f"{event} {kind}", None):
                if total.score > GOOD_FIT:
                    return total
        return None

    def _units(self, ask: Ask, terms: Terms) -> Iterator[Binding]:
        """Reads "tracks sold" as "units sold"."""
        verb = next(term.text for term in terms if term.is_participle)
        for units in self._columns.of_one_column(ask, f"units {verb}", None):
            guess = self._guess(ask, "column_guessed", units)
            yield replace(units, score=_UNITS_FOR_A_PLURAL * units.score, doubts=(*units.doubts, guess))

    def _with_other_words(
        self, ask: Ask, words: str, asked: CountWords, count: Count, certainty: float
    ) -> Binding:
        """The count, limited by the words that do not name what it counts, and scored by how they fit."""
        binding = count.binding
        others = tuple(term for term in asked.terms if term not in count.counted)
        qualifiers = tuple(term for term in others if self._names_a_header(term) < _NAMES_THE_TABLE)
        limits = self._limiter.in_name(ask, words, qualifiers)
        weakest = min((self._word_fit(term, limits) for term in others if term not in limits.left), default=1)

        score = certainty * binding.score * weakest
        score *= self._unplaced_factor(
            limits.left, names_its_rows=bool(count.counted) or asked.kind == "times"
        )
        if is_of_some := self._is_of_a_later_event(count, others):
            score *= _OF_A_LATER_EVENT
        if _is_of_a_parent(count, limits.found):
            score *= _OF_A_PARENT

        is_sure = count.is_sure and certainty == 1 and not limits.left and weakest > _NAMES_THE_TABLE
        # Those who are in some events need not be new.
        may_not_be_new = binding.function == "count_distinct" and pattern(_NEW).search(words)
        is_sure = is_sure and not (is_of_some or may_not_be_new)
        guess = self._guess(ask, "count_guessed" if binding.value else "rows_guessed", binding)
        binding = replace(binding, score=score, must_total=True, doubts=() if is_sure else (guess,))
        return limited(binding, limits.found)

    def _names_a_header(self, term: Term) -> float:
        """How well a word names the root, or an event that the root's rows are a part of."""
        return max(self._finder.context(node, term).own for node in self._scope.headers)

    def _word_fit(self, term: Term, limits: Limits) -> float:
        """1 for a word that became a limit or needs no place, and otherwise how well it names a table."""
        if term.is_soft or any(term.written in limit.words for limit in limits.found):
            return 1
        return max(self._names_a_header(term), _LEAST_FOR_A_PLACED_WORD)

    def _unplaced_factor(self, left: Terms, *, names_its_rows: bool) -> float:
        """What words with no place cost. A lone character is free, as is the verb in "tickets opened"."""
        unplaced = [term for term in left if len(term.text) > 1 or term.text.isdigit()]
        if names_its_rows and self._root.structure.kind in FACTS:
            unplaced = [term for term in unplaced if not term.is_participle]
        if not unplaced:
            return 1
        is_near = all(not term.text.isascii() and self._root.words.alike(term) for term in unplaced)
        return _UNPLACED_BUT_NEAR if is_near else _UNPLACED

    def _is_of_a_later_event(self, count: Count, others: Terms) -> bool:
        """The orders in a table of payments are only the paid ones, which a bare 订单数 does not say."""
        root, order = self._root.words, self._reader.key("订单")
        counted = count.binding.places[0].label.terms if count.binding.value else count.counted
        if all(term.key != order for term in counted):
            return False
        events = [term for term in root.about if term.is_specific and self._reader.follows_an_order(term)]
        said = (*others, *self._reader.read(self._subject))
        return bool(events) and all(likeness_to(root, term, events) < _NAMES_THE_EVENT for term in said)

    def _guess(self, ask: Ask, why: str, binding: Binding) -> Doubt:
        return doubt(ask.words, why, label=binding.places[0].label.shown, table=self._root.words.table.label)


def _may_be_units(ask: Ask, words: str, terms: Terms) -> bool:
    """A plural like "tracks sold" may ask for a quantity, unless it is of documents or different things."""
    if ask.aggregation == "distinct" or "different" in ask.remark:
        return False
    return any(term.text in _DONE_WITH_UNITS for term in terms) and not pattern(_NEVER_UNITS).search(words)


def _is_of_a_parent(count: Count, limits: tuple[Limit, ...]) -> bool:
    """Nothing names these rows, and every limit is on a joined table, whose rows may be the ones meant."""
    if count.binding.value or count.counted or not limits:
        return False
    return all(limit.places[0].node.parent for limit in limits)
