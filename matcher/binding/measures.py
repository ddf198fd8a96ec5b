"""Words that ask for a total, as an aggregate over the root's rows.

This module chooses the readings to try, and applies a remark to them. `measure_columns` aggregates columns,
`counts` counts rows and distinct values, and `measure_limits` says which rows either is over.
"""

from collections.abc import Iterator
from dataclasses import replace

from assetmatch.intake.spec.comparisons import find_comparisons
from assetmatch.intake.spec.items import aggregation_in
from assetmatch.intake.spec.model import Aggregation
from assetmatch.intake.spec.wordings import pattern, tidy, wording
from assetmatch.matcher.binding.basis import basis_of, held_by, without_basis
from assetmatch.matcher.binding.bound import Binding, Function, doubt
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.conditions import ConditionBinder
from assetmatch.matcher.binding.counts import CountMeasures
from assetmatch.matcher.binding.fit_kinds import is_number
from assetmatch.matcher.binding.fit_score import GOOD_FIT
from assetmatch.matcher.binding.labels import likeness_to
from assetmatch.matcher.binding.marked import is_as_marked
from assetmatch.matcher.binding.measure_columns import ColumnMeasures
from assetmatch.matcher.binding.measure_limits import MeasureLimiter, limited
from assetmatch.matcher.binding.scope import Place, Scope
from assetmatch.matcher.binding.stored import is_stored
from assetmatch.matcher.binding.terms import SAME, Term
from assetmatch.matcher.binding.wants import Ask, Wants
from assetmatch.semantic.compiler import query as sql

_FUNCTIONS: dict[Aggregation | None, Function] = {"avg": "avg", "max": "max", "min": "min"}
_CLAUSE_FIRST = r"(?P<clause>.+)的(?P<measure>.+)"
_CLAUSE_LAST = r"(?P<measure>.+?) (?:with|whose|where|that|which|who) (?P<clause>.+)"
_AROUND_A_DEFINITION = r"^按|去重$|即算$|^sum of "

_MOST_BINDINGS = 4
_SETTLED = 0.8
"""Over this, a measure's name is enough, and its remark is not tried in its place."""
_SAYS_THE_AGGREGATION = 0.75

# What is left of a score after each doubt.
_BY_CLAUSE, _BY_REMARK = 0.95, 0.85
_STORED_THOUGH_DEFINED = 0.7
_REFUNDS_NOT_FOUND = 0.3


def says_aggregation(place: Place, whole: str, inner: str, finder: ColumnFinder) -> bool:
    """Whether the column's name has a word that `whole` adds to `inner`, as 平均停留时长 has 平均."""
    added = [term for term in finder.reader.read(whole) if term.text not in inner.lower()]
    return any(
        likeness_to(place.node.words, term, place.label.terms) >= _SAYS_THE_AGGREGATION for term in added
    )


class MeasureBinder:
    """Binds the measures of one request in one scope."""

    def __init__(self, scope: Scope, finder: ColumnFinder, conditions: ConditionBinder, wants: Wants) -> None:
        self._finder, self._reader, self._root = finder, finder.reader, scope.root
        self._limiter = MeasureLimiter(conditions, wants.spec)
        self._columns = ColumnMeasures(scope, finder, self._limiter, wants)
        self._counts = CountMeasures(scope, finder, self._limiter, self._columns, wants.spec)

    def bindings(self, ask: Ask) -> list[Binding]:
        """The few best ways to get the measure, best first."""
        if ask.counted_periods:
            return self._counts.periods(ask.counted_periods)
        found = list(self._by_name(ask))
        if not any(one.score > GOOD_FIT for one in found) or find_comparisons(ask.words):
            found += self._by_clause(ask)
        if ask.remark and not any(one.score > _SETTLED and not one.doubts for one in found):
            found += self._by_remark(ask)
        found = [one for one in found if is_as_marked(ask, one, self._reader)]
        found.sort(key=lambda one: -one.score)
        return [self._with_remark(one, ask) for one in found[:_MOST_BINDINGS]]

    def _by_name(self, ask: Ask) -> Iterator[Binding]:
        """Each reading of the words as one name."""
        whole = without_basis(ask.words)
        inner = without_basis(ask.of) if ask.aggregation else whole
        function = _FUNCTIONS.get(ask.aggregation)
        if ask.aggregation and not self._names_the_rows(inner):
            yield from self._stored_aggregates(ask, whole, inner, function)
        if ask.aggregation != "distinct" and (function or not self._names_the_rows(inner)):
            yield from self._columns.of_one_column(ask, inner, function)
            yield from self._columns.price_times_quantity(ask, inner, function)
        if function in ("min", "max"):
            yield from self._columns.extreme_time(inner, function)
        elif not function:
            yield from self._as_a_count(ask, inner)

    def _stored_aggregates(
        self, ask: Ask, whole: str, inner: str, function: Function | None
    ) -> Iterator[Binding]:
        """The aggregation may be a part of a column's own name, as in `avg_duration`."""
        for binding in self._columns.of_one_column(ask, whole, None):
            if not function or says_aggregation(binding.places[0], whole, inner, self._finder):
                yield binding

    def _as_a_count(self, ask: Ask, words: str) -> Iterator[Binding]:
        kind = self._root.structure.kind
        if kind == "summary" or not is_stored(self._root.words):
            yield from self._counts.counts(ask, words)
        elif kind == "windows":
            yield from self._counts.people_with_any(ask, words)

    def _names_the_rows(self, words: str) -> bool:
        """The "orders" of "total orders" are counted, though `order_total` has the same words."""
        terms, root = self._reader.read(words), self._root.words
        if not terms or not terms[-1].is_plural or terms[-1].kind or is_stored(root):
            return False
        are_described = all(self._says_what_became_of_them(term) for term in terms[:-1])
        return are_described and likeness_to(root, terms[-1], root.heads) >= SAME

    def _says_what_became_of_them(self, term: Term) -> bool:
        """As "open" and "filed" do. "Claims paid" may be an amount."""
        is_a_deed = term.is_participle and not wording("money_verb").fullmatch(term.text)
        return is_a_deed or term.text == "new" or (self._reader.is_a_state(term) and not term.is_participle)

    def _by_clause(self, ask: Ask) -> Iterator[Binding]:
        """Reads the words as a measure and a condition: 评价为“好评”的条数, "tickets with priority high"."""
        parts = pattern(_CLAUSE_FIRST).fullmatch(ask.words) or pattern(_CLAUSE_LAST).fullmatch(ask.words)
        if not parts:
            return
        limits = self._limiter.in_clause(parts["clause"])
        if not limits:
            return
        aggregation, of = aggregation_in(parts["measure"])
        for binding in self._by_name(replace(ask, words=parts["measure"], aggregation=aggregation, of=of)):
            yield limited(replace(binding, score=_BY_CLAUSE * binding.score), limits)

    def _by_remark(self, ask: Ask) -> Iterator[Binding]:
        """Reads each clause of the remark as the measure's name: 按用户去重 is 用户数."""
        for clause in ask.remark.split("; "):
            words = tidy(pattern(_AROUND_A_DEFINITION).sub("", clause))
            if clause.endswith("去重"):
                words += "数"
            guess = doubt(ask.words, "by_remark", remark=clause)
            for binding in self._by_name(replace(ask, words=words, aggregation=None, remark="", defined="")):
                yield replace(binding, score=_BY_REMARK * binding.score, doubts=(*binding.doubts, guess))

    def _with_remark(self, binding: Binding, ask: Ask) -> Binding:
        """A definition in words may say which rows count, and whether refunds are taken off."""
        if not ask.remark or not binding.function:
            return binding
        basis = basis_of(ask.remark)
        if ask.defined and not basis:
            if is_stored(self._root.words):
                binding = replace(binding, score=_STORED_THOUGH_DEFINED * binding.score)
            binding = self._limiter.as_defined(binding, ask.remark)
        if basis.get("refunds") == "net":
            net = self._net_of_refunds(binding)
            if not net:
                return replace(binding, score=_REFUNDS_NOT_FOUND * binding.score)
            binding = net
        return _with_remark_assumed(binding, ask)

    def _net_of_refunds(self, binding: Binding) -> Binding | None:
        """The binding less the root's refunds, unless it is so already. None if no column has them."""
        column = binding.places[0].label.column
        if not binding.value or basis_of(f"{column.title}; {column.description}").get("refunds") == "net":
            return binding
        fits = self._finder.fits(self._reader.read("refund amount"), [self._root], is_number)
        if not fits or fits[0].lost or fits[0].place in binding.places:
            return None
        refunds = fits[0].place
        value = sql.Arithmetic("-", binding.value, sql.Call("coalesce", (refunds.column, sql.Constant(0))))
        return replace(binding, value=value, places=(*binding.places, refunds), why="formula")


def _with_remark_assumed(binding: Binding, ask: Ask) -> Binding:
    """Adds the assumption that the remark is met, unless the column's own comment says that it is."""
    asked, held = basis_of(ask.remark), held_by(binding.places[0].label.column)
    is_confirmed = asked and asked.items() <= held.items() and not ask.defined
    guess = doubt(ask.words, "by_remark", remark=ask.remark)
    if is_confirmed or guess in binding.doubts:
        return binding
    return replace(binding, doubts=(*binding.doubts, guess))
