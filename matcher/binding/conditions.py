"""A condition of the spec, as tests on a scope's rows."""

from collections.abc import Container
from dataclasses import replace
from itertools import product

from assetmatch.intake.spec.calendar import Window
from assetmatch.intake.spec.emptiness import emptiness_in
from assetmatch.intake.spec.model import Condition
from assetmatch.intake.spec.wordings import pattern, wording
from assetmatch.matcher.binding.absence import AbsenceBinder
from assetmatch.matcher.binding.bound import Limit, Limits, doubt
from assetmatch.matcher.binding.columns import ColumnFinder
from assetmatch.matcher.binding.condition_words import word_list
from assetmatch.matcher.binding.descriptions import Describer
from assetmatch.matcher.binding.fit_score import LEAST_FIT, Fit
from assetmatch.matcher.binding.labels import Labels
from assetmatch.matcher.binding.passing_values import PassingValues
from assetmatch.matcher.binding.predicates import compared, compared_with, negated_if
from assetmatch.matcher.binding.scope import Place, Scope
from assetmatch.matcher.binding.terms import Terms
from assetmatch.matcher.binding.times import events_in
from assetmatch.matcher.binding.value_columns import holds_values
from assetmatch.matcher.binding.value_conditions import ValueBinder
from assetmatch.semantic.compiler import query as sql

_MONEY = r"[$¥€£]|元|块|万|亿|usd|dollars?"
_OPPOSITE = r"(?:un|non)(\w+ed|paid|sold|sent|read)"
_A_LIST = r"[,/]|\b(?:or|and)\b"
_OPPOSITES = {"open": "closed", "inactive": "active", "outstanding": "paid", "在职": "离职"}
_OPPOSITES |= dict.fromkeys(("employed", "work", "working"), "left terminated")
_NAMES_A_CATEGORY = 0.72
_SAME_TABLE_BONUS, _BY_EVENT = 0.1, 0.8


def is_numeric(condition: Condition) -> bool:
    """It compares with a number, as "over 100 orders" does."""
    return bool(condition.values) and not isinstance(condition.values[0], str)


def is_money_unit(unit: str) -> bool:
    return bool(pattern(_MONEY).fullmatch(unit))


class ConditionBinder:
    """Binds a condition of any kind to one scope."""

    def __init__(self, scope: Scope, finder: ColumnFinder, labels: Labels) -> None:
        self._scope, self._finder, self._reader = scope, finder, finder.reader
        self.describer = Describer(scope, finder)
        self._values = ValueBinder(scope, finder, labels, self.describer)
        self._passing = PassingValues(scope, finder, self._values)
        self._absence = AbsenceBinder(scope, finder, self.describer)

    def bind(self, condition: Condition, dating: Container[str] = ()) -> Limits | None:
        """The condition's limits, or None if it has no column here. `dating` words chose the time."""
        if emptiness := self._emptiness(condition):
            return emptiness
        if condition.operator and condition.window:
            return self._time_in_window(condition, condition.window)
        if condition.other:
            return self._two_columns(condition)
        if is_numeric(condition):
            return self._number_on_each_row(condition)
        if condition.operator:
            return self._values.bind(condition)
        if absent := self._absence.bind(condition):
            return absent
        limits = self._description(condition, dating)
        return limits if condition.implied or _places_the_denial(condition, limits) else None

    def states_in(self, terms: Terms, condition: Condition) -> tuple[list[Limit], Terms]:
        """Takes words such as "failed" for values of a status column whose values the catalog does not list.

        Returns the limits, and the other words.
        """
        states = [term for term in terms if self._reader.is_a_state(term)]
        if not states or wording("negation").search(condition.subject):
            return [], terms
        fits = self._finder.fits(
            self._reader.read("status"),
            self._scope.headers,
            lambda column: column.type == "text" and not column.codes,
        )
        if not fits or not fits[0].is_exact:
            return [], terms
        if not pattern(_A_LIST).search(condition.subject):
            states = states[:1]
        values = tuple(term.text for term in states)
        stated = Condition(condition.text, "", "=", values, negated=condition.negated)
        limit = self._values.limit(stated, fits[0].place, is_sure=False)
        return [limit], tuple(term for term in terms if term not in states)

    def _emptiness(self, condition: Condition) -> Limits | None:
        """A text of no characters is empty too, unless the request speaks of nulls."""
        said = emptiness_in(condition.text)
        fits = self._serving(said.subject) if said else []
        if not (said and fits):
            return None
        # Where there is an operator, the reader has taken in the "not" already.
        is_filled = condition.negated if condition.operator else condition.negated != said.is_denied
        place, nothing = fits[0].place, sql.Constant("")
        test = negated_if(is_filled, sql.IsNull(place.column))
        if place.label.column.type == "text" and "null" not in condition.text.lower():
            is_empty = sql.AnyOf((test, sql.Compare("=", place.column, nothing)))
            test = sql.Compare("<>", place.column, nothing) if is_filled else is_empty
        return _single_limit(condition, test, (place,), is_sure=fits[0].is_exact)

    def _time_in_window(self, condition: Condition, window: Window) -> Limits | None:
        """A time against some days, as in 到期日早于今天."""
        events = events_in(self._reader.read(condition.subject), self._scope, self._finder)
        time = self._scope.time(events[0].place) if events else None
        if not time:
            return None
        test = negated_if(condition.negated, sql.Within(time, window))
        return _single_limit(condition, test, (events[0].place,), is_sure=events[0].is_exact)

    def _two_columns(self, condition: Condition) -> Limits | None:
        """Two columns of the same role against each other, as in "shipped after the required date"."""
        lefts = self._serving(condition.subject) + self._times_named(condition.text.split(condition.other)[0])
        rights = self._serving(condition.other) + self._times_named(condition.other)
        pairs = [
            (left, right)
            for role in ("measure", "time", "key")
            for left, right in product(_best_two(lefts, role), _best_two(rights, role))
            if left.place != right.place
        ]
        if not pairs:
            return None
        left, right = max(pairs, key=lambda pair: _pair_score(*pair))
        test = compared_with(left.place.column, right.place.column, condition)
        is_sure = left.is_exact and right.is_exact
        return _single_limit(condition, test, (left.place, right.place), is_sure=is_sure)

    def _serving(self, words: str) -> list[Fit]:
        fits = self._finder.fits(self._reader.read(words), self._scope.nodes)
        return [fit for fit in fits if fit.score >= LEAST_FIT]

    def _times_named(self, words: str) -> list[Fit]:
        """The times of the events that the words speak of, as "shipped" does."""
        events = events_in(self._reader.read(words), self._scope, self._finder)
        return [Fit(one.place, _BY_EVENT * one.score, (), is_exact=False) for one in events]

    def _number_on_each_row(self, condition: Condition) -> Limits | None:
        """A column against a number, as in "worth more than $150"."""
        unit = "amount" if is_money_unit(condition.unit) else condition.unit
        fits = self._finder.fits(
            self._reader.read(f"{condition.subject} {unit}"),
            self._scope.nodes,
            lambda column: column.type == "number" and column.role != "key",
        )
        if not fits or fits[0].score < LEAST_FIT:
            return None
        place = fits[0].place
        return _single_limit(condition, compared(place.column, condition), (place,), is_sure=fits[0].is_exact)

    def _description(self, condition: Condition, dating: Container[str]) -> Limits:
        """Words with no operator, such as 上海已发货的. Each step takes some of them, and leaves the rest."""
        text, negated = condition.subject, condition.negated
        categories, terms = self._categories_in(self._reader.in_order(text), condition)
        if not negated and not wording("negation").search(text):
            terms = tuple(term for term in terms if term.text not in dating)
        described = self.describer.limits(text, terms, negated=negated, implied=condition.implied)
        known, left = self._passing.known(described.left, condition)
        states, left = ([], left) if categories else self.states_in(left, condition)
        opposites, left = self._opposites_in(left, condition)
        names, left = self._passing.before_a_noun(left, terms, condition)
        return Limits((*categories, *described.found, *known, *states, *opposites, *names), left)

    def _opposites_in(self, terms: Terms, condition: Condition) -> tuple[list[Limit], Terms]:
        """Takes words such as "unresolved" for the opposite of a code, a flag or a milestone."""
        limits: list[Limit] = []
        left = []
        for term in terms:
            denied = pattern(_OPPOSITE).fullmatch(term.text)
            opposite = denied[1] if denied else _OPPOSITES.get(term.text, "")
            found = self.describer.limits(opposite, negated=not condition.negated).found if opposite else ()
            limits += [replace(one, words=term.written) for one in found]
            left += [] if found else [term]
        return limits, tuple(left)

    def _categories_in(self, terms: Terms, condition: Condition) -> tuple[list[Limit], Terms]:
        """Takes words such as "kind sale" or "source pos": a column and its value, with no word between."""
        limits: list[Limit] = []
        if condition.implied or not condition.subject.isascii():
            return limits, terms
        at = 0
        while at < len(terms) - 1:
            if found := self._leading_category(terms[at:], condition):
                limit, rest = found
                limits.append(limit)
                terms = (*terms[:at], *rest)
            else:
                at += 1
        return limits, terms

    def _leading_category(self, terms: Terms, condition: Condition) -> tuple[Limit, Terms] | None:
        """The limit for a category and its values, if the terms begin so, and the terms after them."""
        text = condition.subject
        category = self._category_column(text, terms)
        if not category:
            return None
        place, size = category
        listed = wording("value_list").match(text, terms[size].at)
        if not listed:
            return None
        values = tuple(word for word in listed[0].replace(",", " ").split() if word not in ("and", "or"))
        if not values or self._is_a_column_name(terms[: size + 1]):
            return None
        stated = Condition(text, "", "=", values, negated=condition.negated)
        rest = tuple(term for term in terms if term.at >= listed.end())
        return self._values.limit(stated, place, is_sure=False), rest

    def _category_column(self, text: str, terms: Terms) -> tuple[Place, int] | None:
        """The category that the first few terms name, and how many they are. A word must follow at once."""
        categories = set(map(self._reader.key, word_list("categories")))
        for size in (3, 2, 1):
            if size >= len(terms):
                continue
            last, following = terms[size - 1], terms[size]
            if last.key not in categories or text[last.at + len(last.written) : following.at].strip(" :"):
                continue
            fits = self._finder.fits(terms[:size], self._scope.nodes, holds_values)
            if fits and fits[0].score > _NAMES_A_CATEGORY and fits[0].place.label.column.role != "key":
                return fits[0].place, size
        return None

    def _is_a_column_name(self, terms: Terms) -> bool:
        fits = self._finder.fits(terms, self._scope.nodes)
        return bool(fits) and fits[0].is_exact


def _places_the_denial(condition: Condition, limits: Limits) -> bool:
    """What follows a word of negation is tested, or is at least left over. A table's name is neither."""
    denial = wording("negation").search(condition.subject)
    if not denial:
        return True
    denied = condition.subject[denial.start() :]
    is_tested = any(one.words in denied or denial[0] in one.words for one in limits.found)
    return not condition.window and (is_tested or any(term.at >= denial.start() for term in limits.left))


def _single_limit(
    condition: Condition, test: sql.Test, places: tuple[Place, ...], *, is_sure: bool
) -> Limits:
    """The test as the condition's only limit, with a doubt if its columns are a guess."""
    if is_sure:
        return Limits((Limit(condition.text, test, places),))
    label = f" {condition.operator} ".join(place.label.shown for place in places)
    return Limits(
        (Limit(condition.text, test, places, (doubt(condition.text, "limit_guessed", label=label),)),)
    )


def _best_two(fits: list[Fit], role: str) -> list[Fit]:
    return [fit for fit in fits if fit.place.label.column.role == role][:2]


def _pair_score(left: Fit, right: Fit) -> float:
    return left.score + right.score + _SAME_TABLE_BONUS * (left.place.node is right.place.node)
